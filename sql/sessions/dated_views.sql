-- Each view with its period: how many whole timeouts have passed since the earliest time there is.
select *, (epoch_us(ts) + (1::bigint << 62)) // {{ timeout }} as period from views

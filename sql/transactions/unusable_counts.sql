-- The rows of an event table that cannot be mined, by cause.
select outcome, count(*) as lines from usable_rows where outcome is not null group by outcome

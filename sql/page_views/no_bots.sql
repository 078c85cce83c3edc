-- Stands for the suspected machines when the analyst keeps them.
select null::ubigint as visitor, null::varchar as reason where false

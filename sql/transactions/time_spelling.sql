-- What the times reveal of their spelling: a first or second number that must be a day, an example
-- that could be read both ways, the largest number, and whether all look like 20240131.
with parts as (
    select
        time,
        try_cast(time as double) as number,
        regexp_extract(time, '^\s*(\d\d?)[-/. ](\d\d?)[-/. ]\d\d', ['first', 'second']) as date
    from spelled_times
),

numbers as (
    select
        time,
        number,
        try_cast(date.first as integer) as first,
        try_cast(date.second as integer) as second
    from parts
)

select
    coalesce(max(first) > 12 or bool_and(first = second), false) as day_first,
    coalesce(max(second) > 12, false) as month_first,
    min(time) filter (where first is not null and first <> second) as example,
    max(abs(number)) as largest,
    bool_and(number between 19700101 and 20991231 and try_strptime(time, '%Y%m%d') is not null)
        as compact
from numbers

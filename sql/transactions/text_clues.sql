-- What one shard's times reveal of their spelling.
with parts as (
    select
        time,
        try_cast(replace(time, ',', '.') as double) as number,
        case
            when number is null
                then regexp_extract(time, '^\s*(\d\d?)[-/. ](\d\d?)[-/. ]\d\d', ['first', 'second'])
        end as date
    from spelled_times
)

select
    max(try_cast(date.first as integer)) as highest_first,
    max(try_cast(date.second as integer)) as highest_second,
    min(time) filter (where date.first <> '') as any_date,
    min(time) filter (where try_cast(date.first as integer) <> try_cast(date.second as integer))
        as two_way_date,
    min(number) filter (where isfinite(number)) as smallest,
    max(abs(number)) filter (where isfinite(number)) as largest,
    bool_and(case
        when number between 19700101 and 20991231 then try_strptime(time, '%Y%m%d') is not null
        else false
    end) as compact
from parts

-- What one shard's numeric times reveal, in the form of text_clues.
select
    null::integer as highest_first,
    null::integer as highest_second,
    null::varchar as any_date,
    null::varchar as two_way_date,
    min(time::double) filter (where isfinite(time::double)) as smallest,
    max(abs(time::double)) filter (where isfinite(time::double)) as largest,
    bool_and(case
        when
            time between 19700101 and 20991231
            then try_strptime(time::varchar, '%Y%m%d') is not null
        when time is not null then false
    end) as compact
from cells

-- For each pair and each bound, a bitmap of the transactions whose delay reaches that bound.
{% from 'shared/planner.sql' import streamed %}
with earlier as (
    select * from first_times where item_no in (select needed_pairs.x from needed_pairs)
),

later as (
    select * from first_times where item_no in (select needed_pairs.y from needed_pairs)
),

delays as (
    select
        earlier.place >> 6 as slot,
        1::ubigint << (earlier.place & 63)::ubigint as place_bit,
        earlier.item_no * {{ items }}::bigint + later.item_no as part,
        later.first_time - earlier.first_time as delay
    from earlier
    inner join later on earlier.place = later.place
    where delay >= {{ bounds[0] }}
)

select
    {% for bound in bounds %}
    bit_or(if(delays.delay >= {{ bound }}, delays.place_bit, 0::ubigint)) as word_{{ loop.index0 }},
    {% endfor %}
    delays.part,
    delays.slot
from {{ streamed('delays') }}
inner join needed_pairs on delays.part = needed_pairs.part
group by all

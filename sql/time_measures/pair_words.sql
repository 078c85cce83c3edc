-- For each pair and each bound, a bitmap of the transactions whose delay reaches that bound.
with delays as (
    select
        earlier.place,
        (earlier.item_no::bigint << 32) + later.item_no as part,
        later.first_time - earlier.first_time as delay
    from first_times as earlier
    inner join first_times as later on earlier.place = later.place
)

select
    {% for bound in bounds %}
    bit_or((delay >= {{ bound }})::ubigint << (place & 63)::ubigint) as word_{{ loop.index0 }},
    {% endfor %}
    part,
    place >> 6 as slot
from delays
where delay >= {{ bounds[0] }} and part in (select needed_pairs.part from needed_pairs)
group by all

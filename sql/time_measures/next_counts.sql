-- For each pair: how often y comes at or after x, and how often it is the very next new page.
with neighbours as (
    select
        item_no * {{ items }}::bigint
        + lead(item_no) over (partition by place order by first_time, item_no)
            as part
    from first_times
    where item_no in (
        select items.item_no
        from items
        where
            not starts_with(items.name, 'keyword:')
            and items.name not in (select unwanted_pages.page from unwanted_pages)
    )
)

select part, sum(bit_count(word_{{ forward_word }}))::bigint as forward, 0::bigint as direct
from part_words
group by part
union all
select part, 0, count(*)
from neighbours
where part in (select needed_pairs.part from needed_pairs)
group by part

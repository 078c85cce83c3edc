-- The words of the links of one depth: the parent link's AND the last part's.
-- word_0 holds every bit of the other words, so a row without it is empty.
{% from 'shared/planner.sql' import streamed %}
with new_links as not materialized (
    select link, parent, part from links where depth = {{ depth }}
),

last_words as (
    select *
    from part_words
    where
        slot % {{ slices }} between {{ taken.start }} and {{ taken.stop - 1 }}
        and part in (select new_links.part from new_links)
)

{% if depth == 1 %}
select
    {% for word in range(words) %}
    last_words.word_{{ word }},
    {% endfor %}
    last_words.slot,
    new_links.link
from last_words
inner join new_links on last_words.part = new_links.part
{% else %},

inherited as (
    select link_words.* replace (new_links.link as link), new_links.part
    from {{ streamed('link_words') }}
    inner join new_links on link_words.link = new_links.parent
)

select
    {% for word in range(words) %}
    inherited.word_{{ word }} & last_words.word_{{ word }} as word_{{ word }},
    {% endfor %}
    inherited.slot,
    inherited.link
from {{ streamed('inherited') }}
inner join last_words on inherited.part = last_words.part and inherited.slot = last_words.slot
where (inherited.word_0 & last_words.word_0) <> 0
{% endif %}

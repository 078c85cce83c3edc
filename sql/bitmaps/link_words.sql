-- The words of the links of one depth: the parent link's AND the last part's.
-- word_0 holds every bit of the other words, so a row without it is empty.
{% if depth == 1 %}
select
    {% for word in range(words) %}
    part_words.word_{{ word }},
    {% endfor %}
    links.link,
    part_words.slot
from part_words
inner join links on part_words.part = links.part
where
    links.depth = 1
    and part_words.slot % {{ slices }} between {{ taken.start }} and {{ taken.stop - 1 }}
{% else %}
with inherited as (
    select link_words.* replace (links.link as link), links.part
    from link_words
    inner join links on link_words.link = links.parent
    where links.depth = {{ depth }}
)

select
    {% for word in range(words) %}
    inherited.word_{{ word }} & part_words.word_{{ word }} as word_{{ word }},
    {% endfor %}
    inherited.link,
    inherited.slot
from inherited
left join part_words on inherited.part = part_words.part and inherited.slot = part_words.slot
where (inherited.word_0 & coalesce(part_words.word_0, 0)) <> 0
{% endif %}

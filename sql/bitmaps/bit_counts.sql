-- The number of transactions behind each link, in one slice of one shard.
select
    {% for word in range(words) %}
    sum(bit_count(word_{{ word }}))::bigint as count_{{ word }},
    {% endfor %}
    link
from slice_words
group by link

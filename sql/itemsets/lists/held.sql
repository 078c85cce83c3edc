-- For the parent of each follower: its baskets, each with the followers that it holds.
{% from 'shared/planner.sql' import halves, streamed %}
with pairs as (
    select prefix, first_no, basket, weight, unnest(item_nos) as item_no
    from {{ halves('members', 'first_no') }}
    where
        ({{ slices }} = 1 or hash(prefix, first_no) % {{ slices }} = {{ slice }})
        and xor(prefix, hash(first_no)) in (select followers.parent from followers)
),

coded as (
    select
        *,
        {% if size > 2 %}
        xor(xor(prefix, hash(first_no)), hash(item_no)) as code
        {% else %}
        first_no * {{ items }}::bigint + item_no as code
        {% endif %}
    from pairs
    where first_no < item_no
)

select coded.*, followers.item_bit
from {{ streamed('coded') }}
inner join followers on coded.code = followers.code

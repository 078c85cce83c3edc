-- Each itemset before it is split, with the items that are free to move to the consequent.
-- An item that --antecedent rules out starts in the consequent.
-- `ceiling` is the highest count of an antecedent that still meets the confidence.
{% if antecedent or consequent %}
with sides as (
    select
        item_no,
        regexp_matches(name, {{ antecedent or '' }}) as may_lead,
        regexp_matches(name, {{ consequent or '' }}) as may_follow
    from items
),

members as (
    select itemset, size, count, unnest(item_nos) as item_no from itemsets
),

placed as (
    select
        members.itemset,
        members.size,
        members.count,
        bit_xor(if(sides.may_lead, 0::ubigint, hash(members.item_no))) as consequent,
        count_if(not sides.may_lead)::integer as consequent_size,
        list(members.item_no) filter (where sides.may_lead and sides.may_follow) as movable
    from members
    inner join sides on members.item_no = sides.item_no
    group by all
    having bool_and(sides.may_lead or sides.may_follow)
)
{% else %}
with placed as (
    select itemset, size, count, 0::ubigint as consequent, 0 as consequent_size, item_nos as movable
    from itemsets
)
{% endif %}

select
    xor(itemset, consequent) as antecedent,
    size,
    count,
    least(count::hugeint * {{ denominator }} // {{ numerator }}, {{ transactions }})::bigint
        as ceiling,
    consequent,
    consequent_size,
    movable,
    0 as moved
from placed
where size > 1 and consequent_size <= {{ max_consequent }}

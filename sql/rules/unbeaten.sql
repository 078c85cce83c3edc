-- The contenders that lose confidence without any one item of their antecedent.
{% from 'shared/planner.sql' import streamed %}
with one_less as (
    select contenders.*, xor(contenders.antecedent, hash(unnest(itemsets.item_nos))) as smaller
    from contenders
    inner join itemsets on contenders.antecedent = itemsets.itemset
),

beaten as (
    select distinct xor(one_less.antecedent, hash(one_less.consequent)) as rule
    from {{ streamed('one_less') }}
    inner join itemsets as antecedents on one_less.smaller = antecedents.itemset
    inner join itemsets as wholes on xor(one_less.smaller, one_less.consequent) = wholes.itemset
    where wholes.count * one_less.antecedent_count >= one_less.count * antecedents.count
)

select contenders.*
from contenders
anti join beaten on xor(contenders.antecedent, hash(contenders.consequent)) = beaten.rule

-- The splits that meet the confidence. Most redundant rules show here already: they are at least as
-- confident without the antecedent's last item, its most common one.
{% from 'shared/planner.sql' import streamed %}
select
    antecedents.itemset as antecedent,
    splits.consequent,
    splits.size::tinyint as size,
    splits.consequent_size::tinyint as consequent_size,
    splits.count,
    antecedents.count as antecedent_count,
    antecedents.size > 1
    and shorter.count * antecedents.count >= splits.count * antecedents.parent_count as is_beaten,
    splits.ceiling,
    case
        when splits.consequent_size < {{ max_consequent }} then splits.movable[splits.moved + 1:]
    end as movable
from {{ streamed('splits') }}
inner join itemsets as antecedents on splits.antecedent = antecedents.itemset
left join itemsets as shorter on xor(antecedents.parent, splits.consequent) = shorter.itemset
where antecedents.count <= splits.ceiling

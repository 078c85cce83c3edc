-- The rules that the report holds: the best ones, then the shortest and strongest of the rest.
with best as (
    select rule_id, row_number() over () as rank
    from (select rule_id from best_rules limit {{ limit // 2 }})
),

chosen as (
    select
        rules.rule_id,
        best.rank,
        len(rules.antecedent) + len(rules.consequent) as size,
        rules.leverage
    from rules
    left join best on rules.rule_id = best.rule_id
    order by best.rank asc nulls last, size asc, rules.leverage desc, rules.rule_id asc
    limit {{ limit }}
)

select
    rules.rule_id::varchar as id,
    rules.antecedent,
    rules.consequent,
    rules.count,
    rules.support,
    rules.confidence,
    rules.lift,
    rules.forward_confidence as forward,
    rules.confidence_ratio as ratio,
    rules.artificial,
    rules.redundant,
    rules.automatic,
    chosen.rank is not null as best
from rules
inner join chosen on rules.rule_id = chosen.rule_id
order by chosen.rank asc nulls last, chosen.size asc, chosen.leverage desc, rules.rule_id asc

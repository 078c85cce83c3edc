-- Whether each rule could be chance: Fisher's exact test, one-sided, with Bonferroni's correction.
-- The tail is summed outwards from the rule's count, for as long as its terms matter.
with run as (
    select * from minedb_runs order by run_id desc limit 1
),

cells as (
    select
        rules.rule_id,
        rules.count::double as both_sides,
        (rules.antecedent_count - rules.count)::double as left_only,
        (rules.consequent_count - rules.count)::double as right_only,
        (run.transactions - rules.antecedent_count - rules.consequent_count + rules.count)::double
            as neither,
        rules.lift > 1 as positive,
        run.rules as tests
    from minedb_measured_rules as rules
    cross join run
),

tails as (
    select
        *,
        lgamma(both_sides + left_only + 1) + lgamma(right_only + neither + 1)
        + lgamma(both_sides + right_only + 1) + lgamma(left_only + neither + 1)
        - lgamma(both_sides + left_only + right_only + neither + 1) as margins,
        ceil(10 + 9 * sqrt(least(both_sides, left_only, right_only, neither) + 1))::bigint as reach,
        case
            when positive then range(least(reach, left_only, right_only)::bigint + 1)
            else range(-1, -least(reach, both_sides, neither)::bigint - 1, -1)
        end as steps
    from cells
),

sums as (
    select
        *,
        coalesce(list_sum(list_transform(steps, lambda step: exp(
            margins - lgamma(both_sides + step + 1) - lgamma(left_only - step + 1)
            - lgamma(right_only - step + 1) - lgamma(neither + step + 1)
        ))), 0) as tail
    from tails
)

select
    rule_id, -- The rule.
    least(case when positive then tail else 1 - tail end, 1) as p_value, -- The chance of a count this high if the sides were independent.
    least(p_value * tests, 1) as adjusted_p_value, -- The same, times the number of rules.
    adjusted_p_value <= 0.05 as significant -- Whether the adjusted value is 0.05 or less.
from sums

-- The rules with one item a side by confidence ratio: Table 3 of the time-rule paper.
-- A band includes its upper end, as the paper's cut-off does.
with bands (band, above, up_to) as (
    values
    ('>0.6', 6, 10), ('0.5-0.6', 5, 6), ('0.4-0.5', 4, 5), ('0.3-0.4', 3, 4), ('0.2-0.3', 2, 3),
    ('<=0.2', -1, 2)
),

simple_rules as (
    select * from minedb_measured_rules where len(antecedent) = 1 and len(consequent) = 1
)

select
    bands.band, -- The range of the confidence ratio.
    count(simple_rules.rule_id) as rules, -- Rules in the band.
    count(*) filter (where simple_rules.artificial) as artificial, -- Those marked artificial.
    count(*) filter (where not simple_rules.artificial) as non_artificial -- The others.
from bands
left join simple_rules
    on
        simple_rules.time_count * 10 > simple_rules.count * bands.above
        and simple_rules.time_count * 10 <= simple_rules.count * bands.up_to
group by bands.band, bands.above
order by bands.above desc

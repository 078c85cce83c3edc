-- The shortest and most common artificial rules in their forward direction, and how many there are.
select
    antecedent, consequent, (select count(*) from rules as marked where marked.artificial) as total
from rules
where artificial and forward_count >= backward_count
order by len(antecedent) + len(consequent) asc, count desc, rule_id asc
limit {{ limit }}

{# A rule's measures, from a relation `counts` that has its counts. #}

{% macro measures() -%}
rule_id, -- Depends only on the two sides, so it is the same in every run.
antecedent, -- The items on the left, sorted.
consequent, -- The items on the right, sorted.
count, -- Transactions that hold both sides.
count / transactions as support, -- Share of transactions that hold both sides.
count / antecedent_count as confidence, -- Share of those with the antecedent that hold the consequent.
count::double * transactions / (antecedent_count::double * consequent_count) as lift, -- Confidence over the consequent's support; 1 means independent.
forward_count / transactions as forward_support, -- Support where the delay is zero or more.
forward_count / antecedent_count as forward_confidence, -- Confidence where the delay is zero or more.
backward_count / transactions as backward_support, -- Support where the delay is negative.
backward_count / antecedent_count as backward_confidence, -- Confidence where the delay is negative.
time_count / transactions as time_support, -- Support where the delay is in the window.
time_count / antecedent_count as time_confidence, -- Confidence where the delay is in the window.
time_count / count as support_ratio, -- Time support over support.
time_count / count as confidence_ratio, -- Time confidence over confidence; equals the support ratio.
artificial, -- One action of the visitor accounts for an item on each side.
redundant, -- A smaller antecedent gives the same consequent at least as confidently.
automatic, -- An item of the rule is in automatic_pages.
antecedent_count, -- Transactions that hold the antecedent.
consequent_count, -- Transactions that hold the consequent.
forward_count, -- Transactions where the delay is zero or more.
backward_count, -- Transactions where the delay is negative.
time_count, -- Transactions where the delay is in the window.
excess / transactions / transactions as leverage, -- Support beyond what independence would give.
case
    when count = antecedent_count then 'infinity'::double
    else antecedent_count::double * (transactions - consequent_count) / transactions / (antecedent_count - count)
end as conviction, -- Misses under independence over actual misses; infinite at confidence 1.
count / (antecedent_count + consequent_count - count) as jaccard, -- Both sides over either side.
(count / antecedent_count + count / consequent_count) / 2 as kulczynski, -- Mean of the confidences in both directions.
case
    when excess = 0 then 0
    else excess / antecedent_count / (transactions - consequent_count)
end as certainty, -- Share of the way from the consequent's support to 1 that the confidence goes.
case
    when excess = 0 then 0
    else excess / greatest(
    count::double * (transactions - antecedent_count), antecedent_count::double * (consequent_count - count)
)
end as zhang -- Zhang's metric, from -1 (they avoid each other) to 1.
{%- endmacro %}

{# Each stored rule with its two sides. `itemsets` and `rules` name the stored tables. #}
{% macro counts(rules, itemsets) -%}
select
    stored.* exclude (antecedent, consequent),
    xor(antecedents.antecedent_key, consequents.consequent_key) as rule_id,
    xor(stored.antecedent, stored.consequent) as itemset,
    antecedents.transactions,
    antecedents.items as antecedent,
    consequents.items as consequent,
    antecedents.count as antecedent_count,
    consequents.count as consequent_count,
    antecedents.overall_count as overall_antecedent_count,
    antecedents.automatic or consequents.automatic as automatic,
    stored.count::double * antecedents.transactions - antecedents.count::double * consequents.count as excess
from {{ rules }} as stored
inner join {{ itemsets }} as antecedents
    on stored.cluster = antecedents.cluster and stored.antecedent = antecedents.itemset
inner join {{ itemsets }} as consequents
    on stored.cluster = consequents.cluster and stored.consequent = consequents.itemset
{%- endmacro %}

{% macro itemset_columns() -%}
items, -- The items, sorted.
size, -- The number of items.
count, -- Transactions that hold all the items.
count / transactions as support, -- Share of transactions that hold all the items.
closed, -- No larger itemset has the same count. NULL at the last size if a limit stopped the search.
maximal -- No larger itemset is frequent. NULL at the last size if a limit stopped the search.
{%- endmacro %}

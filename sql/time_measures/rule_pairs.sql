-- Each rule's pairs of an antecedent item x and a consequent item y.
-- The rule's delay is at least t exactly when time(y) - time(x) >= t for all its pairs.
with leading_items as (
    select
        rules.antecedent,
        rules.consequent,
        rules.count,
        unnest(antecedents.item_nos) as x,
        consequents.item_nos
    from rules
    inner join itemsets as antecedents on rules.antecedent = antecedents.itemset
    inner join itemsets as consequents on rules.consequent = consequents.itemset
),

pairs as (
    select antecedent, consequent, count, x, unnest(item_nos) as y from leading_items
)

select *, x * {{ items }}::bigint + y as part from pairs

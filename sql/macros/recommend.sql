-- recommend(pages, k): the k likeliest next pages, given those seen so far, the latest last.
-- A rule's score is the chance that its consequent is still to come, times the chance that it then
-- comes straight after the antecedent's latest page, times 0.2 for each page seen since that one.
{% from 'shared/stored.sql' import stored %}
with unasked as (
    select automatic_pages.page, automatic_pages.asked_for
    from {{ stored(schema, 'minedb_automatic_pages') }} as automatic_pages
),

given as (
    select unnest(pages::varchar[]) as page, generate_subscripts(pages::varchar[], 1) as place
),

-- The end of a redirect stands for the page that was asked for, and an embedded request for none.
asked as (
    select list(coalesce(unasked.asked_for, given.page) order by given.place desc) as latest_first
    from given
    left join unasked on given.page = unasked.page
    where unasked.page is null or unasked.asked_for is not null
),

trail as materialized (
    select latest_first, list_concat(latest_first, pages::varchar[]) as seen from asked
),

antecedents as (
    select
        itemsets.*,
        list_min(
            list_transform(itemsets.items, lambda page: list_position(trail.latest_first, page))
        )
            as recency,
        trail.latest_first[recency] as latest
    from {{ stored(schema, 'minedb_itemsets') }} as itemsets
    cross join trail
    where
        itemsets.cluster = 0 and itemsets.size <= len(pages::varchar[])
        and case
            when list_contains(trail.seen, itemsets.items[-1])
                then list_has_all(trail.seen, itemsets.items)
        end
),

unseen as materialized (
    select
        itemsets.itemset,
        itemsets.items[1] as item,
        itemsets.consequent_key,
        itemsets.count / itemsets.transactions as support
    from {{ stored(schema, 'minedb_itemsets') }} as itemsets
    cross join trail
    where
        itemsets.cluster = 0
        and itemsets.size = 1
        and not starts_with(itemsets.items[1], 'keyword:')
        and not list_contains(trail.seen, itemsets.items[1])
        and itemsets.items[1] not in (select unasked.page from unasked)
),

offers as (
    select
        unseen.item,
        case
            when rules.forward_count is null then rules.count / (antecedents.count + 5)
            else
                rules.forward_count / (antecedents.count - rules.backward_count + 5)
                * coalesce(pairs.directness, 0.01) * pow(0.2, coalesce(antecedents.recency, 1) - 1)
        end as score,
        'rule' as basis,
        xor(antecedents.antecedent_key, unseen.consequent_key) as rule_id,
        antecedents.items as antecedent
    from {{ stored(schema, 'minedb_rules') }} as rules
    inner join antecedents on rules.antecedent = antecedents.itemset
    inner join unseen on rules.consequent = unseen.itemset
    left join {{ stored(schema, 'minedb_directness') }} as pairs
        on antecedents.latest = pairs.item and unseen.item = pairs.next_item
    where rules.cluster = 0 and rules.forward_count is distinct from 0
    union all
    select item, support, 'popular', null, []
    from unseen
)

select *
from offers
qualify
    row_number() over (
        partition by item order by basis desc, score desc, len(antecedent) asc, rule_id asc
    ) = 1
order by basis desc, score desc, item asc
limit k

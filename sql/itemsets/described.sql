-- The frequent itemsets with their items' names and their flags.
-- The two keys are halves of a rule's id. They depend on nothing but the names.
with keyed_items as (
    select
        list(name order by item_no) as names,
        list((md5_number_lower(name) >> 1)::bigint order by item_no) as antecedent_keys,
        list((md5_number_upper(name) >> 1)::bigint order by item_no) as consequent_keys,
        list(name in (select unwanted_pages.page from unwanted_pages) order by item_no) as unwanted
    from items
),

members as (
    select itemset, count, unnest(item_nos) as item_no from itemsets
),

supersets as (
    select xor(itemset, hash(item_no)) as itemset, max(count) as count
    from members
    group by all
)

select
    {{ cluster }}::integer as cluster,
    {{ transactions }}::bigint as transactions,
    itemsets.itemset,
    itemsets.count,
    list_sort(list_select(keyed_items.names, itemsets.item_nos)) as items,
    itemsets.size,
    list_bit_xor(list_select(keyed_items.antecedent_keys, itemsets.item_nos)) as antecedent_key,
    list_bit_xor(list_select(keyed_items.consequent_keys, itemsets.item_nos)) as consequent_key,
    list_contains(list_select(keyed_items.unwanted, itemsets.item_nos), true) as automatic,
    itemsets.count as overall_count,
    case
        when itemsets.size <> {{ unexplored_size }}
            then coalesce(supersets.count, 0) < itemsets.count
    end as closed,
    case when itemsets.size <> {{ unexplored_size }} then supersets.count is null end as maximal
from itemsets
left join supersets on itemsets.itemset = supersets.itemset
cross join keyed_items

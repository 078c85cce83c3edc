-- The frequent itemsets with their items' names and their flags.
-- The two keys are halves of a rule's id. They depend on nothing but the names.
with members as (
    select itemset, count, unnest(item_nos) as item_no from itemsets
),

keyed_items as (
    select
        item_no,
        name,
        (md5_number_lower(name) >> 1)::bigint as antecedent_key,
        (md5_number_upper(name) >> 1)::bigint as consequent_key,
        name in (select unwanted_pages.page from unwanted_pages) as automatic
    from items
),

named as (
    select
        members.itemset,
        members.count,
        list_sort(list(keyed_items.name)) as items,
        count(*)::integer as size,
        bit_xor(keyed_items.antecedent_key) as antecedent_key,
        bit_xor(keyed_items.consequent_key) as consequent_key,
        bool_or(keyed_items.automatic) as automatic
    from members
    inner join keyed_items on members.item_no = keyed_items.item_no
    group by members.itemset, members.count
),

supersets as (
    select xor(itemset, hash(item_no)) as itemset, max(count) as count
    from members
    group by all
)

select
    {{ cluster }}::integer as cluster,
    {{ transactions }}::bigint as transactions,
    named.*,
    named.count as overall_count,
    case
        when named.size <> {{ unexplored_size }} then supersets.count is distinct from named.count
    end as closed,
    case when named.size <> {{ unexplored_size }} then supersets.count is null end as maximal
from named
left join supersets on named.itemset = supersets.itemset

-- How many rules hold no automatic page.
with members as (
    select itemset, unnest(item_nos) as item_no from itemsets
),

automatic_itemsets as (
    select members.itemset
    from members
    inner join items on members.item_no = items.item_no
    semi join unwanted_pages on items.name = unwanted_pages.page
)

select count(*)
from rules
anti join automatic_itemsets on xor(rules.antecedent, rules.consequent) = automatic_itemsets.itemset

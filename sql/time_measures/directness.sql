-- For each pair of a rule: when the second item follows the first, the chance that it comes next.
-- The added tenth keeps a pair that was never adjacent above zero.
select
    earlier.name as item,
    later.name as next_item,
    (sum(next_counts.direct) + 0.1)::double / (sum(next_counts.forward) + 1) as directness
from next_counts
inner join needed_pairs on next_counts.part = needed_pairs.part
inner join items as earlier on needed_pairs.x = earlier.item_no
inner join items as later on needed_pairs.y = later.item_no
group by earlier.name, later.name

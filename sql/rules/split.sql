-- Moves one more item to the consequent of each confident split. Items move in order, so every
-- split arises once. Moving an item never raises confidence, so no rule is missed.
with moves as (
    select
        confident.*,
        unnest(confident.movable) as item_no,
        generate_subscripts(confident.movable, 1) as place
    from confident
    where confident.size <= {{ max_size }} and confident.consequent_size < {{ max_consequent }}
)

select
    xor(antecedent, hash(item_no)) as antecedent,
    size,
    count,
    ceiling,
    xor(consequent, hash(item_no)) as consequent,
    consequent_size + 1 as consequent_size,
    movable,
    place as moved
from moves

-- The pairs that some rule needs.
select distinct x, y, part from rule_pairs

"""From events to itemsets, rules and their time counts."""

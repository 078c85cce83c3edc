-- The survey's rows for items. Repeats are included, so each is a ceiling on an item's count.
select * from occurrences where item is not null

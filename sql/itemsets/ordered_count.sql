-- How many transactions there are, or NULL if the survey could not tell.
select occurrences from occurrences where item is null

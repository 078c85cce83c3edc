-- The binary matrix: for each transaction, the columns that hold a 1.
with lists as (
    select events.transaction_id, list(matrix_columns.column_no) as ones
    from events
    left join matrix_columns on events.item::varchar = matrix_columns.name
    group by events.transaction_id
),

distinct_lists as (
    select transaction_id, list_sort(list_distinct(ones)) as ones from lists
)

select transaction_id, ones, hash(ones, len(ones)) as row_key from distinct_lists

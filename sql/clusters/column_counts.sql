-- How many transactions of each cluster have a 1 in each column.
with cells as (
    select
        labels.cluster::integer as cluster,
        distinct_rows.weight,
        unnest(distinct_rows.ones) as column_no
    from distinct_rows
    inner join labels on distinct_rows.row_key = labels.row_key
)

select cluster, column_no, sum(weight)::bigint as count from cells group by all

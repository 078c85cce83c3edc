-- Each cluster with the items whose support in it most exceeds their support elsewhere.
with sizes as (
    select
        unnest(range(1, len({{ sizes }}) + 1))::integer as cluster,
        unnest({{ sizes }})::bigint as transactions,
        unnest({{ min_counts }})::bigint as min_count
),

counts as (
    select
        cluster,
        column_no,
        sum(count) as inside,
        sum(sum(count)) over (partition by column_no) as overall
    from column_counts
    group by cluster, column_no
),

contrasts as (
    select
        counts.cluster,
        matrix_columns.name,
        counts.inside / sizes.transactions
        - (counts.overall - counts.inside)
        / greatest({{ sizes | sum }} - sizes.transactions, 1) as contrast
    from counts
    inner join sizes on counts.cluster = sizes.cluster
    inner join matrix_columns on counts.column_no = matrix_columns.column_no
),

tops as (
    select cluster, list(name order by contrast desc, name asc)[:5] as distinctive
    from contrasts
    where contrast > 0
    group by cluster
)

select sizes.*, coalesce(tops.distinctive, []) as distinctive
from sizes
left join tops on sizes.cluster = tops.cluster

-- The numbers of clusters that were tried, with their scores.
select
    unnest({{ tried }})::integer as clusters,
    unnest({{ scores }})::double as score,
    unnest({{ inertias }})::double as inertia,
    unnest({{ tried }}) = {{ chosen }} as chosen

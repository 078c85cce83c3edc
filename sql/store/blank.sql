-- A result table without rows, for a run that has nothing to put in it.
select
{% if table == 'page_views' %}
    0::bigint as session_id, 0::bigint as visitor_id, null::timestamp as ts, '' as page,
    '' as automatic, 0::bigint as action, 0::bigint as line_id
{% elif table == 'shard_lines' %}
    *, '' as file, 0::bigint as line_id from minedb_lines
{% elif table == 'marks' %}
    0::bigint as line_id, '' as outcome, '' as reason
{% elif table == 'automatic_pages' %}
    '' as page, '' as kind, 0::bigint as requests, 0::bigint as automatic_requests,
    0::bigint as after_redirect, 0::bigint as referred_by_trigger, 0::bigint as triggers,
    0::double as mean_delay, 0::bigint as longest_delay, '' as main_trigger
{% elif table == 'baskets' %}
    null as transaction_id, null as item
{% elif table == 'directness' %}
    '' as item, '' as next_item, 0::double as directness
{% elif table == 'clusters' %}
    0 as cluster, 0::bigint as transactions, 0::bigint as min_count, []::varchar[] as distinctive
{% elif table == 'cluster_members' %}
    null as transaction_id, 0 as cluster
{% elif table == 'cluster_scores' %}
    0 as clusters, 0::double as score, 0::double as inertia, false as chosen
{% endif %}
where false

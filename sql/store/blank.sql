-- A result table without rows, for a run that has nothing to put in it.
{% if table == 'page_views' %}
select
    0::bigint as session_id, 0::bigint as visitor_id, null::timestamp as ts, '' as page,
    '' as automatic, 0::bigint as action, 0::bigint as line_id
where false
{% elif table == 'shard_lines' %}
select *, '' as file, 0::bigint as line_id from minedb_lines where false
{% elif table == 'marks' %}
select 0::bigint as line_id, '' as outcome, '' as reason where false
{% elif table == 'automatic_pages' %}
select
    '' as page, '' as kind, 0::bigint as requests, 0::bigint as automatic_requests,
    0::bigint as after_redirect, 0::bigint as referred_by_trigger, 0::bigint as triggers,
    0::double as mean_delay, 0::bigint as longest_delay, '' as main_trigger, '' as asked_for
where false
{% elif table == 'baskets' %}
select null as owner, null as item where false
{% elif table == 'directness' %}
select '' as item, '' as next_item, 0::double as directness where false
{% elif table == 'clusters' %}
select 0 as cluster, 0::bigint as transactions, 0::bigint as min_count, [''] as distinctive
where false
{% elif table == 'cluster_members' %}
select null as transaction_id, 0 as cluster where false
{% elif table == 'cluster_scores' %}
select 0 as clusters, 0::double as score, 0::double as inertia, false as chosen where false
{% endif %}

-- A result table without rows, for a run that has nothing to put in it, or has not finished.
{% if table == 'page_views' %}
select
    0::bigint as session_id, 0::bigint as visitor_id, null::timestamp as ts, '' as page,
    '' as automatic, 0::bigint as action, 0::bigint as line_id
where false
{% elif table == 'itemsets' %}
select
    0 as cluster, 0::bigint as transactions, 0::ubigint as itemset, 0::bigint as count,
    [''] as items, 0 as size, 0::bigint as antecedent_key, 0::bigint as consequent_key,
    false as automatic, 0::bigint as overall_count, false as closed, false as maximal
where error('no run has finished here; run minedb again')
{% elif table == 'rules' %}
select
    0 as cluster, 0::ubigint as antecedent, 0::ubigint as consequent, 0::bigint as count,
    0::bigint as forward_count, 0::bigint as backward_count, 0::bigint as time_count,
    false as artificial, false as redundant
where error('no run has finished here; run minedb again')
{% elif table == 'line_counts' %}
select '' as outcome, '' as reason, 0::bigint as lines where false
{% elif table == 'shard_lines' %}
select *, '' as file, 0::bigint as line_id from minedb_lines where false
{% elif table == 'marks' %}
select 0::bigint as line_id, '' as outcome, '' as reason where false
{% elif table == 'automatic_pages' %}
select
    '' as page, '' as kind, 0::bigint as requests, 0::bigint as automatic_requests,
    0::bigint as after_redirect, 0::bigint as referred_by_trigger, 0::bigint as triggers,
    0::double as mean_delay, 0::smallint as longest_delay, '' as main_trigger, '' as asked_for
where false
{% elif table == 'baskets' %}
select 0::bigint as owner, '' as item where false
{% elif table == 'events' %}
select '' as transaction_id, '' as item, null::timestamp as ts, 0::bigint as action where false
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

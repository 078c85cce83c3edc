-- Deletes the row-level results of the sessions that began before a time.
update {{ schema }}.minedb_runs set has_forgotten = true
where exists (select 1 from {{ schema }}.minedb_page_views as views where views.ts < {{ before }});

{% for table in tables if table in ('minedb_events', 'minedb_cluster_members') %}
delete from {{ schema }}.{{ table }}
where split_part(transaction_id::varchar, ':', 1) in (
    select session_id::varchar from {{ schema }}.minedb_page_views where ts < {{ before }}
);
{% endfor %}

delete from {{ schema }}.minedb_page_views
where session_id in (
    select session_id from {{ schema }}.minedb_page_views where ts < {{ before }}
);

delete from {{ schema }}.minedb_marks
where line_id not in (
    select (piece::bigint << 40) + line from {{ schema }}.minedb_lines
);

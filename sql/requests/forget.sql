-- Deletes requests from before a time, and the rejected lines that lay among them in their files.
-- The digests of the lines stay, so that loading the same files again does not bring them back.
delete from {{ schema }}.minedb_lines
using (
    select
        lines.piece,
        min(lines.line) filter (where lines.reason is null and lines.ts >= {{ before }})
            as first_kept,
        max(lines.line) filter (where lines.reason is null and lines.ts < {{ before }}) as last_gone
    from {{ schema }}.minedb_lines as lines
    group by lines.piece
) as spans
where
    minedb_lines.piece = spans.piece
    and case
        when minedb_lines.reason is null then minedb_lines.ts < {{ before }}
        when minedb_lines.ts is not null then minedb_lines.ts < {{ before }}
        when spans.first_kept is null then true
        else
            spans.last_gone is not null
            and minedb_lines.line < greatest(spans.last_gone, spans.first_kept)
    end;

update {{ schema }}.minedb_runs set preparation = null;

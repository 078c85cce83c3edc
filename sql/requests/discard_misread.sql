-- Removes lines that are about to be parsed again, and all that relies on their earlier reading.
delete from {{ schema }}.minedb_lines
where piece = {{ piece }} and line between {{ first_line }} and {{ first_line + lines - 1 }};

update {{ schema }}.minedb_pieces set reading = {{ reading }} where piece = {{ piece }};

delete from {{ schema }}.minedb_files;

update {{ schema }}.minedb_runs set preparation = null;

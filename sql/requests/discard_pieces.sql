-- Removes pieces with their lines.
delete from {{ schema }}.minedb_lines where piece in {{ pieces }};

delete from {{ schema }}.minedb_pieces where piece in {{ pieces }};

delete from {{ schema }}.minedb_files where piece in {{ pieces }};

update {{ schema }}.minedb_runs set preparation = null;

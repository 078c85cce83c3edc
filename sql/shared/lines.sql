{# All parsed lines with their files: the stored ones, and those in the last run's shards. #}

{% macro all_lines() -%}
select stored.*, pieces.file, (stored.piece::bigint << 40) + stored.line as line_id
from minedb_lines as stored
inner join minedb_pieces as pieces on stored.piece = pieces.piece
union all
select * from minedb_shard_lines
{%- endmacro %}

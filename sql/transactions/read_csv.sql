-- A delimited file's rows as text, so that an id such as 007 stays as it is.
-- A header that stands again, as where files were joined, is no row.
select *
from read_csv( -- noqa: PRS
    {{ path }},
    columns = { {% for column in columns %}{{ column }}: 'varchar', {% endfor %} },
    delim = {{ separator }}, quote = '"', escape = '"',
    header = false, auto_detect = false, null_padding = true, parallel = false
)
where [{% for column in columns %}trim(coalesce({{ column }}, '')), {% endfor %}] <> {{ names }}

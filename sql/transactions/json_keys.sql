-- The keys of a JSON file's first records.
with first_records as (
    select json from read_json_objects({{ path }}, format = 'auto') limit 10000 -- noqa: AM09
)

select distinct unnest(json_keys(json)) as key from first_records order by key

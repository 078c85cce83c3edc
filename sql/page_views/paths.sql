-- Each distinct path, with the page that it stands for and what it is for.
with paths as (
    select distinct path from selected where path is not null
),

bare as (
    select path, regexp_replace(path, '(?i)(;jsessionid=|#).*', '') as page from paths
)

select
    path,
    {% if groups %}
    case
        {% for name, pattern in groups %}
        when regexp_full_match(page, {{ pattern }}) then {{ name }}
        {% endfor %}
        else page
    end as page,
    {% else %}
    page,
    {% endif %}
    regexp_matches(page, {{ assets }}) as is_asset,
    ends_with(page, '/') and page <> '/' as is_directory,
    case
        when page = '/robots.txt' then 'robots'
        when regexp_matches(page, '(?i)/(feeds?|rss2?|atom)(/(rss2?|atom))?(/|\.xml|\.php)?$')
            then 'feed'
        when regexp_matches(page, '(?i)\.(rss|atom)$') then 'feed'
        when regexp_matches(page, '(?i)/(xmlrpc\.php|wlwmanifest\.xml)$') then 'discovery'
        when regexp_matches(page, '(?i)/wp-(login|cron|comments-post)\.php$') then 'wordpress'
        when regexp_matches(page, '(?i)/(log_?in|sign[_-]?in|logon|administrator/index)(\.\w+)?/?$')
            then 'login'
        when regexp_matches(page, '(?i)^/(php-?myadmin|pma/|\.env|\.git/)') then 'probe'
        when regexp_matches(page, '(?i)^/(wp-config|changelog\.txt|(old|test)/wp-)') then 'probe'
    end as purpose
from bare

-- Each word that a visitor searched for, on the site or at a search engine, as an item.
with searches as (
    select
        page_views.session_id,
        page_views.ts,
        unnest([
            regexp_extract(
                selected.query,
                '(?i)(?:^|&)(?:q|s|k|query|search|search_?(?:query|term|text)'
                || '|keywords?|terms?)=([^&]*)',
                1
            ),
            regexp_extract(
                selected.referrer,
                '(?i)^https?://[^/]*\b(?:google|bing|yahoo|duckduckgo|baidu|yandex|ask|aol|ecosia'
                || '|live|msn|sogou|so|naver|qwant|startpage|altavista)\.[^?]*\?(?:.*?&)??'
                || '(?:q|p|query|wd|word|text)=([^&#]*)',
                1
            )
        ]) as search
    from page_views
    inner join selected on page_views.line_id = selected.line_id
),

decoded as (
    select session_id, ts, replace(search, '+', ' ') as search
    from searches
    where search <> ''
),

words as (
    select
        session_id,
        ts,
        'keyword:' || unnest(regexp_extract_all(
            lower(coalesce(try(url_decode(search)), replace(search, '%20', ' '))),
            '(?:[\pL\pM\pN]|%[89a-f][0-9a-f])+'
        )) as item
    from decoded
)

select * from words
{% if exclude %}
where not regexp_matches(item, {{ exclude }})
{% endif %}

-- Each distinct referrer, with its host and the key of its path.
with referrers as (
    select distinct referrer from selected where referrer is not null
)

select
    hash(referrer) as url_key,
    {% if trails %}
    regexp_extract(referrer, '^\w+://(?:www\.)?([^/?#:]*)', 1) as referrer_host,
    {% endif %}
    hash(regexp_extract(referrer, '^(?:\w+://[^/?#]*)?([^?#]*)', 1)) as referrer_key
from referrers

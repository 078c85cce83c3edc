-- Each list once for each of its items. The first lists are whole baskets, and have no prefix.
select
    {% if size > 2 %}prefix{% else %}0::ubigint as prefix{% endif %},
    basket,
    weight,
    item_nos,
    unnest(item_nos) as first_no
from baskets

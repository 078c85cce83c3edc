-- The columns that the analyst named, by their places. The owner is a transaction or a visitor.
select
    #{{ places[0] }} as owner,
    #{{ places[1] }} as item
    {% if places | length > 2 %}, #{{ places[2] }} as time{% endif %}
from source

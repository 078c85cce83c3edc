-- How many good requests each virtual host has. NULL stands for lines that name none.
select host, count(*)
from selected
where
    reason is null and coalesce(status, 200) < 400
    {% if hosts %}and host in {{ hosts }}{% endif %}
group by host

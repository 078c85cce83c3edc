-- One cluster's part of the events.
select *
from every_event
where transaction_id in (
    select cluster_members.transaction_id
    from cluster_members
    where cluster_members.cluster = {{ cluster }}
)

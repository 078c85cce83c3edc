-- Each distinct agent, and whether it says that it is a machine.
with agents as (
    select distinct agent from selected where agent is not null
)

select
    agent,
    regexp_matches(agent, {{ crawlers }})
    or regexp_matches(
        agent,
        '(?i)kube-probe|healthcheck|googlehc|crawler|spider|[a-z]bot/\d|monitor|\+https?://'
        || '|^(wordpress|java|php|perl|ruby|okhttp/\S+ bot|apache\S* .*dummy)\b'
    ) as declared_bot
from agents

"""What the fields of a log mean. nginx variables, W3C fields, JSON keys and column headings all
go through this one table."""

import re
from dataclasses import dataclass

# Where a log has several names of one role, the earlier name wins.
NAMES_BY_ROLE = {
    "client": """remote_addr c_ip client_ip clientip remote_ip client_address remote_address
        remote_host remotehost client ip ip_address ipaddress address""",
    "socket": "client_socket",  # an address that always ends in a port
    "forwarded": """http_cf_connecting_ip cf_connecting_ip http_true_client_ip true_client_ip
        http_fastly_client_ip fastly_client_ip http_x_forwarded_for x_forwarded_for
        cs_x_forwarded_for proxy_add_x_forwarded_for forwarded_for xff s_xff http_x_real_ip
        x_real_ip cs_x_real_ip""",
    "user": "remote_user cs_username username user user_id userid",
    "time": """msec time_iso8601 time_local timestamp datetime date_time ts time time_utc
        accept_date""",
    "date": "date date_local",
    "request": "request request_line",
    "method": "request_method cs_method method http_method verb",
    "target": "request_uri url request_url cs_uri_stem cs_uri request_path path uri page",
    "query": "args query_string cs_uri_query query",
    "status": "status sc_status status_code response_code response_status http_status response",
    "bytes": "body_bytes_sent bytes_sent sc_bytes bytes size response_size length",
    "referrer": "http_referer http_referrer cs_referer cs_referrer referer referrer",
    "agent": "http_user_agent cs_user_agent user_agent useragent agent ua",
    "host": "x_host_header host http_host cs_host server_name vhost virtual_host hostname domain",
    "cookies": "http_cookie cs_cookie cookie cookies",
    "seconds": "request_time upstream_response_time",
    "milliseconds": "request_time_ms timetakenms",
    "microseconds": "request_time_us",
    "nanoseconds": "request_time_ns",
    "taken": "time_taken",  # W3C: seconds if it has a decimal point, else IIS's milliseconds
}
ROLES = {name: role for role, names in NAMES_BY_ROLE.items() for name in names.split()}
RANKS = {name: rank for rank, name in enumerate(ROLES)}


@dataclass(frozen=True)
class Field:
    name: str
    role: str | None
    time_format: str | None = None

    @property
    def rank(self) -> int:
        return RANKS.get(self.name, 0)


def field(heading: str) -> Field:
    """The field behind a name in any spelling: cs(User-Agent), $http_user_agent, User Agent."""
    if heading.startswith("cookie_"):
        return Field(heading.removeprefix("cookie_"), "cookie")
    name = re.sub(r"[^a-z0-9]+", "_", heading.lower()).strip("_")
    return Field(name, ROLES.get(name))


def with_client(fields: list[Field]) -> list[Field]:
    """In an export with no other client, `host` is the remote host, as in the common format."""
    if any(each.role == "client" for each in fields):
        return fields
    return [Field(each.name, "client") if each.name == "host" else each for each in fields]


def missing(fields: list[Field]) -> list[str]:
    """What these fields lack to describe a request."""
    roles = {each.role for each in fields}
    needs = {
        "time": {"time", "date"},
        "URL": {"request", "target"},
        "client": {"client", "socket", "forwarded", "user", "cookie", "cookies"},
    }
    return [need for need, filled_by in needs.items() if not roles & filled_by]

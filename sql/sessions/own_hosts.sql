-- The site's own names: the hosts whose referring pages are in this log.
select distinct host from referrer_hosts

-- Whether any view has yet to reach the start of its trail.
select coalesce(bool_or(moved), false) from trail_links

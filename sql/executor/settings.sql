-- For the command line's own connection. minedb never changes a setting of a caller's.
set enable_progress_bar = false;
set timezone = 'UTC';

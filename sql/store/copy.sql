-- Copies a database into a new file.
attach {{ path }} as minedb_copy; -- noqa: PRS
copy from database {{ database }} to minedb_copy;
detach minedb_copy;

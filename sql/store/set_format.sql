-- Records what kind of logs are stored.
update {{ schema }}.minedb_format set key_check = {{ key_check }}, demo = {{ demo }}

-- The database in which a macro looks for its tables.
select current_database()

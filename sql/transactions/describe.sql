-- A query's columns and their types.
describe select * from ({{ query }})

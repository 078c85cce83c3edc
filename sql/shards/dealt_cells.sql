-- Each row with its shard. All rows of a transaction or a visitor go together.
-- Ids are hashed as text, as files may hold them in different types.
select *, hash(owner::varchar) % {{ shards }} as shard from cells

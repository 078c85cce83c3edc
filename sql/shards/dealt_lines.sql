-- Each line with its shard. All lines of a visitor, and all visitors of an address, go together.
select
    * exclude (identity, address),
    if(reason is null, hash(coalesce(identity, address)), hash(line_id)) % {{ shards }} as shard
from identified

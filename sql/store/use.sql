-- For a connection of minedb's own, as macros find their tables from there.
use {{ schema }}

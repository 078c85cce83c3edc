-- Ends a transaction, keeping its changes.
commit

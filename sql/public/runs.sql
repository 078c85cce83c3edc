-- One row for each run. The other results are those of the last.
select
    run_id, -- Counts the runs from 1.
    started, -- When the run began, in UTC.
    seconds, -- How long it took, up to storing its results.
    version, -- The version of minedb.
    inputs, -- The files or the table, as given.
    options, -- The options that differ from their defaults.
    source, -- What was mined: log, events, baskets or matrix.
    timed, -- Whether the input has times.
    visitors_by, -- The fields that told visitors apart.
    sessions, -- Sessions mined; NULL where the input has its own transactions.
    transactions, -- Transactions mined.
    min_support, -- The support threshold used.
    min_count, -- The same as a number of transactions.
    min_confidence, -- The confidence threshold.
    t1, -- The window's start in seconds, included.
    t2, -- The window's end in seconds, not included.
    detector, -- What marked rules as artificial.
    cutoff, -- The ratio detector's cut-off.
    itemsets, -- Itemsets found.
    rules, -- Rules found.
    highest_support, -- The support of the most common item.
    itemsets_before, -- With --drop-automatic, the itemsets before dropping.
    rules_before, -- With --drop-automatic, the rules before dropping.
    truncated, -- Whether a budget left out larger itemsets or rules.
    truncations, -- What was left out, and why.
    notes, -- Anything else that the analyst should know.
    timings -- Seconds spent in each stage.
from minedb_runs

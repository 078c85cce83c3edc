"""Each miner's way from a DuckDB table to the rules with a one-item consequent.

Each returns the number of rules and the sum of their counts. Peers compare floats, so their
support lies half a transaction below the count, and the confidence falls on no fraction.
"""

import duckdb
import numpy as np
from measure import clock

import minedb

CONFIDENCE = 0.50000001


def mine_table(miner, path, min_count, **keywords):
    """Loads the table, warms the miner up on a few baskets, and times it."""
    con = duckdb.connect()
    con.execute("set enable_progress_bar = false")
    con.execute(f"create table whole as from '{path}'")
    con.execute("create table few as select * replace (t % 2 as t) from (from whole limit 4)")
    miner(con, "few", 1)
    con.execute("drop schema if exists minedb cascade")
    return miner(con, "whole", min_count, **keywords)


def with_minedb(con, table, min_count, **options):
    options |= {"min_count": min_count, "min_confidence": CONFIDENCE, "max_results": 10**7}
    options.setdefault("max_consequent", 1)
    with clock():
        result = minedb.mine(con, table, transaction="t", item="i", **options)
    assert result.runs.project("truncated").fetchall() == [(False,)]
    return result.rules.aggregate("count(*), coalesce(sum(count), 0)").fetchall()[0]


def with_pyfim(con, table, min_count, algorithm="fpgrowth"):
    import fim

    with clock():
        baskets = [row[0] for row in con.sql(f"select list(i) from {table} group by t").fetchall()]
        found = getattr(fim, algorithm)(
            baskets, "r", supp=-min_count, conf=100 * CONFIDENCE, zmin=2, report="a", mode="o"
        )
    return len(found), sum(count for *_, count in found)


def with_rusket(con, table, min_count, algorithm="fpgrowth", own_loader=False):
    import rusket

    with clock():
        if own_loader:  # it takes any ids, as minedb does
            matrix, _ = rusket.from_transactions_csr(con.sql(f"select t, i from {table}").df())
        else:
            matrix = sparse_matrix(con, table)
        height = matrix.shape[0]
        itemsets = rusket.mine(matrix, (min_count - 0.5) / height, method=algorithm)
        found = rusket.association_rules(
            itemsets, height, min_threshold=CONFIDENCE, return_metrics=["support"]
        )
    return _tally(found, height)


def rusket_itemsets(con, table, min_count):
    """Less than the job: a floor for rusket, whose rules cannot be limited to one consequent."""
    import rusket

    with clock():
        matrix = sparse_matrix(con, table)
        rusket.mine(matrix, (min_count - 0.5) / matrix.shape[0], method="fpgrowth")


def with_mlxtend(con, table, min_count, algorithm="fpgrowth"):
    import pandas as pd
    from mlxtend import frequent_patterns

    with clock():
        matrix = sparse_matrix(con, table)
        height = matrix.shape[0]
        frame = pd.DataFrame(matrix[:, matrix.getnnz(axis=0) >= min_count].toarray())
        itemsets = getattr(frequent_patterns, algorithm)(frame, (min_count - 0.5) / height)
        found = frequent_patterns.association_rules(
            itemsets, height, min_threshold=CONFIDENCE, return_metrics=["support"]
        )
    return _tally(found, height)


def with_fastapriori(con, table, min_count, algorithm="fast"):
    from fastapriori import find_associations

    with clock():
        frame = con.sql(f"select t, i from {table}").df()
        height = int(frame["t"].max()) + 1
        settings = {"min_support": (min_count - 0.5) / height, "algo": algorithm, "sorted_by": None}
        levels = [find_associations(frame, "t", "i", 2, **settings)]
        while len(levels[-1]):
            size, lower = len(levels) + 2, levels[-1]
            levels.append(
                find_associations(frame, "t", "i", size, frequent_lower=lower, **settings)
            )
        counts = [level["instances"][level["confidence"] >= CONFIDENCE] for level in levels]
    return sum(map(len, counts)), int(sum(map(sum, counts)))


def sparse_matrix(con, table):
    """The quickest route that we found. It relies on the ids being 0, 1, 2 and so on."""
    from scipy.sparse import csr_matrix

    query = f"select t, i from {table}"
    if str(con.sql(query).types[1]) == "VARCHAR":
        codes = f"select i, row_number() over () - 1 as code from {table} group by i"
        query = f"select t, code::integer as i from {table} join ({codes}) using (i)"
    rows, columns = con.sql(query).fetchnumpy().values()
    return csr_matrix((np.ones(len(rows), bool), (rows, columns)))


def _tally(found, height):
    if not len(found):
        return 0, 0
    supports = found["support"][found["consequents"].map(len) == 1]
    return len(supports), int((supports * height).round().sum())

"""K-Apriori: its speed beside the usual libraries, and the paper's two claims on real data."""

import duckdb
import numpy as np
from helpers import DATA
from measure import apart, clock, compare, job
from miners import sparse_matrix
from planted import planted

import minedb

SEGMENTS, COLUMNS, SUPPORT, CONFIDENCE = 4, 500, 0.02, 0.3000001
REAL = {
    "nasa-19950801": ("logs/nasa-19950801.tsv.gz", {"min_pages": 2, "min_support": 0.02}),
    "nasa-jul95": ("baskets/nasa-jul95.dat.gz", {"format": "baskets", "min_support": 0.02}),
    "bms-webview-2": ("baskets/bms-webview-2.dat.gz", {"format": "baskets", "min_support": 0.02}),
    "groceries": ("baskets/groceries.csv.gz", {"format": "baskets", "min_support": 0.02}),
}


def beside_libraries():
    contenders = {
        "minedb": job(_on_planted, _with_minedb, 1_000_000),
        "scipy, scikit-learn and pyfim": job(_on_planted, _with_libraries, 1_000_000),
    }
    medians = compare(f"A million transactions, {COLUMNS} columns, K = {SEGMENTS}", contenders)
    for name, median in medians.items():
        print("  {}: adjusted Rand index {:.3f}, {:,} rules".format(name, *median.answer))


def paper_claims():
    for name, (path, options) in REAL.items():
        contenders = {
            "Apriori": job(_on_real, DATA / path, **options),
            "K-Apriori, K = 4": job(_on_real, DATA / path, clusters=4, **options),
        }
        compare(name, contenders)
        for window in (1, 3):
            found = apart(_on_real, DATA / path, clusters=4, wiener_window=window, **options)
            print(f"  Wiener window {window}: silhouette {found[0]:.3f}, {found[1]:,} new rules")


def _on_planted(method, transactions):
    from sklearn.metrics import adjusted_rand_score

    con = duckdb.connect()
    table, truth = planted(transactions, SEGMENTS, COLUMNS)
    con.register("made", table).execute("create table clicks as from made").unregister("made")
    del table
    labels, rules = method(con)
    return adjusted_rand_score(truth, labels), rules


def _with_minedb(con):
    options = {"min_support": SUPPORT, "min_confidence": CONFIDENCE, "max_consequent": 1}
    with clock():
        result = minedb.mine(con, "clicks", transaction="t", item="i", clusters=SEGMENTS, **options)
    labels = result.cluster_members.order("transaction_id").fetchnumpy()["cluster"]
    return labels, len(result.cluster_rules.fetchall())


def _with_libraries(con):
    """scipy transforms blocks of rows, with one noise level a block: quicker than the real job."""
    import fim
    from scipy.signal import wiener
    from sklearn.cluster import KMeans

    with clock():
        names = "select i, row_number() over (order by i) - 1 as code from clicks group by i"
        coded = f"(select t, code::integer as i from clicks join ({names}) using (i))"
        matrix = sparse_matrix(con, coded)
        transformed = np.empty(matrix.shape, np.float32)
        for start in range(0, len(transformed), 10_000):
            block = matrix[start : start + 10_000].toarray().astype(np.float32)
            with np.errstate(all="ignore"):
                transformed[start : start + 10_000] = wiener(block, (1, 3))
        labels = KMeans(SEGMENTS, n_init=3, random_state=0, copy_x=False).fit_predict(transformed)
        settings = {"supp": 100 * SUPPORT, "conf": 100 * CONFIDENCE, "zmin": 2, "mode": "o"}
        rules = sum(
            len(fim.fpgrowth(matrix[labels == cluster].tolil().rows.tolist(), "r", **settings))
            for cluster in range(SEGMENTS)
        )
    return labels, rules


def _on_real(path, **options):
    """The silhouette of the untransformed rows by Jaccard distance, and the rules that are new."""
    from sklearn.metrics import silhouette_score

    con = duckdb.connect()
    minedb.run(con, path, **options)
    con = duckdb.connect()
    with clock():
        result = minedb.run(con, path, **options)
    if "clusters" not in options:
        return None
    sample = con.sql("""
        select cluster, list(item) from minedb.transactions join minedb.cluster_members
        using (transaction_id) group by transaction_id, cluster
        order by hash(transaction_id) limit 2000
    """).fetchall()
    sets = [set(items) for _, items in sample]
    distances = [[1 - len(a & b) / len(a | b) for b in sets] for a in sets]
    score = silhouette_score(distances, [cluster for cluster, _ in sample], metric="precomputed")
    return score, len(result.cluster_rules.filter("missed_by_apriori").fetchall())


PARTS = [beside_libraries, paper_claims]

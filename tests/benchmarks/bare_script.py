"""The least that an analyst could write: a combined log to rules, with Polars and pyfim.

It stores nothing, looks for no bots beyond a word in the agent, and has no time measures.
"""

import sys

import fim
import polars as pl

path, percent = sys.argv[1], float(sys.argv[2])
lines = pl.scan_csv(
    path,
    separator='"',
    has_header=False,
    quote_char=None,
    schema=dict.fromkeys(
        ["head", "request", "reply", "referrer", "gap", "agent", "end"], pl.String
    ),
    truncate_ragged_lines=True,
    encoding="utf8-lossy",
)
views = (
    lines.select(
        visitor=pl.concat_str(pl.col("head").str.split(" ").list.first(), "agent").hash(),
        ts=pl.col("head").str.slice(-28, 26).str.to_datetime("%d/%b/%Y:%H:%M:%S %z", strict=False),
        page=pl.col("request").str.extract(r" ([^ ?]*)"),
        good=(pl.col("reply").str.slice(1, 1) < "4") & ~pl.col("agent").str.contains("bot"),
    )
    .filter("good", ~pl.col("page").str.contains(r"\.(css|js|png|jpg|gif|ico)$"))
    .sort("visitor", "ts")
)
starts = (pl.col("visitor") != pl.col("visitor").shift()) | (
    pl.col("ts").diff() > pl.duration(minutes=30)
)
sessions = views.group_by(starts.fill_null(True).cum_sum()).agg(pl.col("page").unique())
baskets = sessions.collect()["page"].to_list()
print(len(fim.fpgrowth(baskets, "r", supp=percent, conf=30, zmin=2, mode="o")), "rules")

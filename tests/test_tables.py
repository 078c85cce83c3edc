"""Event tables, baskets and matrices, as people save them."""

from datetime import datetime

import pytest
from helpers import DATA, column, itemsets, needs_data, outcomes, rows, write

import minedb

CLEAN = """\
order,sku,when
007,0012,2024-03-25 14:05:00
007,é,2024-03-25 14:06:00
7,0012,2024-03-26 09:00:00
"""
EXPECTED = [
    ("007", "0012", datetime(2024, 3, 25, 14, 5)),
    ("007", "é", datetime(2024, 3, 25, 14, 6)),
    ("7", "0012", datetime(2024, 3, 26, 9)),
]
COLUMNS = {"transaction": "order", "item": "sku", "time": "when"}


def with_times(spell, separator=","):
    return "".join(
        f'{order}{separator}{sku}{separator}"{spell(when)}"\n' for order, sku, when in EXPECTED
    )


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces around cells": CLEAN.replace(",", " , "),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "title and empty rows": "Orders, by sku\n,,\n\n" + CLEAN.replace("\n", "\n\n") + ",,\n",
    "upper case": CLEAN.replace("order,sku,when", "ORDER,Sku,When"),
    "a separate accent and no-break spaces": CLEAN.replace("é", "\xa0e\u0301"),
    "header twice": CLEAN + "order,sku,when\n",
    "json lines": "".join(
        f'{{"order": "{o}", "sku": "{s}", "when": "{w}"}}\n' for o, s, w in EXPECTED
    ),
    **{
        pattern: "order,sku,when\n" + with_times(lambda when, p=pattern: when.strftime(p))
        for pattern in [
            "%d/%m/%Y %H:%M",
            "%m/%d/%y %I:%M %p",
            "%d.%m.%Y %H:%M:%S",
            "%d-%b-%Y %H:%M",
            "%B %d, %Y %I:%M:%S %p",
            "%a, %d %b %Y %H:%M:%S GMT",
            "%Y/%m/%d %H:%M",
            "%Y-%m-%dT%H:%M:%S.000Z",
        ]
    },
    "offsets": "order,sku,when\n"
    + with_times(lambda w: f"{w.replace(hour=w.hour + 2).isoformat()}+02:00"),
    "epoch": "order,sku,when\n" + with_times(lambda w: (w - datetime(1970, 1, 1)).total_seconds()),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(con, name):
    result = minedb.run(con, write("events.txt.gz", SAVED[name]), **COLUMNS)
    assert sorted(rows(result.transactions)) == EXPECTED


@pytest.mark.parametrize(
    ("value", "message", "option", "expected"),
    [
        ("01/02/2024", "--time-format dmy", "mdy", datetime(2024, 1, 2)),
        ("1709632800000", "--time-format ms", "ms", datetime(2024, 3, 5, 10)),
        ("45356.4166666667", "--time-format excel", "excel", datetime(2024, 3, 5, 10)),
        ("20240131", "%Y%m%d", "%Y%m%d", datetime(2024, 1, 31)),
        ("2024 day 60", "'2024 day 60' is not a time", "%Y day %j", datetime(2024, 2, 29)),
    ],
)
def test_an_unclear_time_is_refused_with_the_option_that_settles_it(
    con, value, message, option, expected
):
    write("a.csv", f"order,sku,when\n1,A,{value}\n")
    with pytest.raises(minedb.InputError, match=message):
        minedb.run(con, "a.csv", **COLUMNS)
    assert column(
        minedb.run(con, "a.csv", time_format=option, **COLUMNS).transactions, "first_seen"
    ) == [expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLEAN.replace("sku", "product"),
            "--item sku: a.csv has no such column; it has order, product, when",
        ),
        (CLEAN.encode("cp1252"), "--encoding"),
        (CLEAN + "8,A,2024-03-26,surplus\n", "(?i)line: 5"),
        ("", "is empty"),
    ],
)
def test_a_bad_file_names_its_fault(con, content, message):
    with pytest.raises(minedb.InputError, match=message):
        minedb.run(con, write("a.csv", content), **COLUMNS)


def test_another_encoding(con):
    result = minedb.run(con, write("a.csv", CLEAN.encode("utf-16")), encoding="utf-16", **COLUMNS)
    assert sorted(rows(result.transactions)) == EXPECTED


def test_parquet_files_and_visitors(con):
    for n, seconds in enumerate(["0, 100", "1900, 3701"]):
        con.execute(
            f"copy (select 'u' as who, unnest([{seconds}]) as s, s % 7 as page) to '{n}[x].parquet'"
        )
    result = minedb.run(con, "*.parquet", visitor="who", item="page", time="s")
    assert sorted(rows(result.sessions, "visitor_id, pages")) == [("u", 1), ("u", 3)]


@pytest.mark.parametrize(
    "text",
    [
        "a b \n\nb b c\r\n",
        "a,b,,\n,,,\nb, c ,b",
        "a;b\n\nb;c\n",
        "\ufeffa\tb\n \nc\tb\n",
        '"a","b"\n\n"b",c\n',
    ],
)
def test_baskets(con, text):
    result = minedb.run(con, write("a.txt", text), format="baskets")
    assert sorted(rows(result.transactions, "transaction_id, item")) == [
        (1, "a"),
        (1, "b"),
        (3, "b"),
        (3, "c"),
    ]


def test_a_separator_note_is_no_basket(con):
    result = minedb.run(con, write("a.csv", "sep=;\na;b\n"), format="baskets")
    assert sorted(column(result.transactions, "item")) == ["a", "b"]


def test_basket_items_may_hold_spaces_and_quoted_commas(con):
    result = minedb.run(con, write("a.csv", 'whole milk,"tea, ""green"""\n'), format="baskets")
    assert sorted(column(result.transactions, "item")) == ['tea, "green"', "whole milk"]


@pytest.mark.parametrize(
    "text",
    [
        "B,A,C\n1,1,0\n0,0,0\n1,0,0\n1,1,0\n",
        "Visits\n\nid;B;A;C\nw;TRUE;TRUE;FALSE\nx;0;0;0\n;;;\ny;1;;\nz;1.0;1;0\n",
        ",B,A,C\n0,1,1,0\n1,0,0,0\n2,1,0,0\n3,1,1,0\n",
    ],
)
def test_a_matrix_counts_its_rows_of_zeros(con, text):
    result = minedb.run(con, write("a.csv", text), format="matrix", min_count=1)
    assert itemsets(result.itemsets, "support") == {("B",): 0.75, ("A",): 0.5, ("A", "B"): 0.5}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,B\n1,2\n", "column B: '2'"),
        ("A,B\n1,1\n2,0\n1,0\n", "column A: '2'"),
        ("1,0\n0,1\n", "no header"),
    ],
)
def test_a_bad_matrix_names_its_fault(con, text, message):
    with pytest.raises(minedb.InputError, match=message):
        minedb.run(con, write("a.csv", text), format="matrix")


@needs_data
def test_invoice_times_are_not_taken_for_automatic_requests(con):
    path = DATA / "events/online-retail.csv.gz"
    result = minedb.run(con, path, transaction="invoiceno", item="stockcode", time="invoicedate")
    assert outcomes(result) == {"event": 541_909}
    assert rows(result.automatic_pages) == []
    assert rows(result.best_rules)

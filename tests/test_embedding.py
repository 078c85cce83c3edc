"""minedb as a guest in the analyst's connection."""

import duckdb
import polars as pl
import pytest
from helpers import column, events, line, mine, rows, rules, write

import minedb

COLUMNS = {"transaction": "t", "item": "i", "min_count": 1}
TABLE = events(["AB", "AB", "B"])
EXPECTED = {(("A",), ("B",)): 2, (("B",), ("A",)): 2}


def state(con):
    return [
        con.sql(query).fetchall()
        for query in (
            "select name, value from duckdb_settings() order by all",
            "select current_database(), current_schema()",
            "select table_name from duckdb_tables() where temporary",
            "select view_name from duckdb_views() where temporary and not internal",
        )
    ]


def objects(con):
    return [
        con.sql(f"{query} order by all").fetchall()
        for query in (
            "select schema_name from duckdb_schemas()",
            "select table_name, comment from duckdb_tables()",
            "select table_name, column_name, data_type, comment from duckdb_columns() "
            "where not internal",
            "select function_name, macro_definition from duckdb_functions() where not internal",
        )
    ]


def interrupt_at(stage):
    def progress(doing):
        if doing.startswith(stage):
            raise KeyboardInterrupt

    return progress


@pytest.fixture
def clicks(con):
    con.from_arrow(TABLE).create("clicks")
    return "clicks"


@pytest.mark.parametrize(
    ("setup", "name"),
    [
        ("create temp table x as from clicks", "x"),
        ("create view x as from clicks", "X"),
        ('create table "a.b ""c" as from clicks', 'a.b "c'),
        ("create schema s; create table s.x as from clicks; use s", "s.x"),
        ("create table events as from clicks; create temp table items as select 1", "events"),
        (
            "attach 'o.db'; create table o.x as from clicks; detach o; attach 'o.db' (read_only)",
            "o.main.x",
        ),
    ],
)
def test_tables_and_views_by_name(con, clicks, setup, name):
    con.execute(setup)
    before = state(con)
    assert rules(minedb.mine(con, name, **COLUMNS).rules) == EXPECTED
    assert state(con) == before


@pytest.mark.parametrize(
    "frame",
    [TABLE, TABLE.to_pandas().astype({"i": object}), pl.from_arrow(TABLE)],
    ids=["arrow", "pandas", "polars"],
)
def test_frames_registered_or_not_and_relations(con, frame):
    con.register("frame", frame)
    for source in ("frame", frame, con.sql("from frame")):
        assert rules(minedb.mine(con, source, **COLUMNS).rules) == EXPECTED


def test_a_stream_is_read_once(con):
    assert rules(minedb.mine(con, TABLE.to_reader(), **COLUMNS).rules) == EXPECTED


@pytest.mark.parametrize(
    "name", ["select", 'a"b', "{{ 7*7 }}", "x'; drop table clicks; --", "from events"]
)
def test_any_name_for_a_column_or_schema(con, name):
    renamed = TABLE.rename_columns(["item", name, "s"])
    result = minedb.mine(con, renamed, transaction="item", item=name, min_count=1, schema=name)
    assert rules(result.rules) == EXPECTED
    assert column(result.recommend(["A"]), "item") == ["B"]


@pytest.mark.parametrize(
    "time",
    [
        "timestamp '2024-01-01' + to_seconds(s)",
        "timestamptz '2024-01-01 00:00:00+00' + to_seconds(s)",
        "(timestamp '2024-01-01' + to_seconds(s))::timestamp_ns",
        "(1704067200 + s)::decimal(14, 2)",
        "'2024-01-01T01:00:0' || s || '+01:00'",
    ],
)
def test_ids_keep_their_type_and_times_are_utc(con, time):
    con.execute("set timezone = 'Asia/Tokyo'")
    source = con.sql(
        "select uuid '00000000-0000-0000-0000-000000000001' as t, s as i, "
        f"{time} as ts from range(2) r(s)"
    )
    result = minedb.mine(con, source, time="ts", **COLUMNS)
    assert rows(
        result.transactions.order("item"), "typeof(transaction_id), item, first_seen::varchar"
    ) == [
        ("UUID", "0", "2024-01-01 00:00:00"),
        ("UUID", "1", "2024-01-01 00:00:01"),
    ]


@pytest.mark.parametrize("others", [0, 70])
def test_a_columns_collation_says_what_is_equal(con, others):
    con.execute("create table x (t varchar collate nocase, i varchar collate nocase)")
    con.execute("insert into x values ('a', 'A'), ('A', 'B'), ('b', 'a'), ('b', 'b'), ('c', 'B')")
    con.execute(f"insert into x select range, range from range({others})")
    found = rules(minedb.mine(con, "x", **COLUMNS).rules)
    assert {((x.upper(),), (y.upper(),)): n for ((x,), (y,)), n in found.items()} == EXPECTED


def test_the_next_run_shows_its_own_types_and_detector(con):
    result = mine(con, [[("A", 0), ("B", 1)]])
    assert column(result.time_rules(0, 5), "artificial") == [False, False]
    source = con.sql("select 'x' as t, unnest(['A', 'B']) as i, unnest([0, 1]) as s")
    for detector, marked in [("evidence", 0), ("ratio", 1)]:
        minedb.mine(con, source, time="s", detector=detector, **COLUMNS)
        assert column(result.transactions, "transaction_id") == ["x", "x"]
        assert sum(column(result.time_rules(0, 5), "artificial")) == marked


def test_a_refused_first_run_leaves_nothing(con):
    before = objects(con)
    with pytest.raises(minedb.InputError, match="unnest it"):
        minedb.mine(con, con.sql("select 1 as t, ['A'] as i"), **COLUMNS)
    assert objects(con) == before


@pytest.mark.parametrize("stage", ["counting itemsets of 2", "storing"])
def test_an_interrupted_first_run_leaves_only_its_logs(con, stage):
    before, progress = objects(con), interrupt_at(stage)
    with pytest.raises(KeyboardInterrupt):
        mine(con, ["AB"], progress=progress)
    assert objects(con) == before
    with pytest.raises(KeyboardInterrupt):
        minedb.run(con, write("b", "A,B\n"), format="baskets", min_count=1, progress=progress)
    assert objects(con) == before

    minedb.load(con, write("a.log", line("/a"), line("/b", 60)))
    loaded = objects(con)
    with pytest.raises(KeyboardInterrupt):
        minedb.run(con, min_count=1, progress=progress)
    assert objects(con) == loaded
    assert len(rules(minedb.run(con, min_count=1).rules)) == 2


@pytest.mark.parametrize("options", [{}, {"time": "s"}, {"clusters": 2}, {"exclude": "C"}])
def test_a_first_run_stores_the_same_in_a_transaction_or_not(con, options):
    source, other = events([[("A", 0), ("B", 1)], [("B", 0)]]), duckdb.connect()
    other.execute("begin")
    for each in (con, other):
        minedb.mine(each, source, **COLUMNS | options)
    assert objects(con) == objects(other)


def test_a_result_can_be_mined_again_into_its_own_schema(con):
    result = mine(con, ["ABC", "AB", "B"])
    source = result.transactions.filter("item <> 'C'")
    assert (
        rules(
            minedb.mine(con, source, transaction="transaction_id", item="item", min_count=1).rules
        )
        == EXPECTED
    )


def test_two_schemas_are_independent_and_open_again(con):
    mine(con, ["AB", "AB", "B"], schema="one"), mine(con, ["XY"], schema="two")
    assert rules(minedb.open(con, schema="one").rules) == EXPECTED
    assert "X => Y" in repr(minedb.open(con, schema="two"))
    with pytest.raises(minedb.InputError, match="holds no results"):
        minedb.open(con)


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_the_callers_transaction_is_joined_and_survives_refusals(con, clicks, ending):
    con.execute("begin; create table own as select 1")
    for source, options in [
        ("absent", {}),
        (clicks, {"item": "absent"}),
        (clicks, {"exclude": "("}),
        (clicks, {"time": "i"}),
    ]:
        with pytest.raises((minedb.InputError, minedb.UsageError)):
            minedb.mine(con, source, **COLUMNS | options)
    assert rules(minedb.mine(con, clicks, **COLUMNS).rules) == EXPECTED
    con.execute(ending)
    names = column(con.sql("from duckdb_tables()"), "table_name")
    assert ("own" in names, "minedb_rules" in names) == (ending == "commit",) * 2


def test_a_refusal_spares_a_transaction_that_writes_elsewhere(con, clicks):
    con.execute("attach ':memory:' as other; begin; create table other.own as select 1")
    with pytest.raises(minedb.InputError):
        minedb.mine(con, clicks, **COLUMNS | {"item": "absent"})
    con.execute("commit")
    assert con.sql("from other.own").fetchall() == [(1,)]


def test_a_bad_file_in_the_callers_transaction_stores_nothing(con):
    con.execute("begin")
    many = write("a.log", line() * 450_000)
    with pytest.raises(minedb.InputError):
        minedb.load(con, [many, write("b.log", "junk\n")])
    con.execute("commit")
    minedb.load(con, write("c.log", line("/c")))
    assert column(con.sql("from minedb.requests"), "path") == ["/c"]


def test_an_interrupted_run_leaves_the_callers_transaction_whole(con):
    con.execute("begin; create table own as select 1")
    with pytest.raises(KeyboardInterrupt):
        minedb.run(con, write("a.log", line()), progress=interrupt_at("counting"))
    con.execute("commit")
    assert con.sql("from own").fetchall() == [(1,)]


def test_a_failed_statement_says_to_roll_back(con):
    con.execute("create view broken as select error('no') as t, 'A' as i; begin")
    with pytest.raises(minedb.MinedbError, match="roll back"):
        minedb.mine(con, "broken", **COLUMNS)


@pytest.mark.parametrize("stage", ["counting itemsets of 2", "storing"])
def test_an_interrupted_run_leaves_no_scratch_and_the_old_results(con, clicks, stage):
    result, before = minedb.mine(con, clicks, **COLUMNS), state(con)
    with pytest.raises(KeyboardInterrupt):
        mine(con, ["XYZ"], progress=interrupt_at(stage))
    assert (state(con), rules(result.rules)) == (before, EXPECTED)


@pytest.mark.parametrize(
    "own",
    [
        "table minedb.Rules as select 1",
        "view minedb.sessions as select 1",
        "macro minedb.recommend(a) as table select 1",
    ],
)
@pytest.mark.parametrize("after_a_run", [False, True])
def test_nothing_of_the_analysts_is_replaced(con, own, after_a_run):
    con.execute("create schema minedb")
    if after_a_run:
        mine(con, ["AB"])
        con.execute(
            "drop view minedb.rules; drop view minedb.sessions; drop macro table minedb.recommend"
        )
    con.execute(f"create {own}")
    with pytest.raises(minedb.InputError, match="did not make"):
        mine(con, ["AB"])


def test_a_newer_format_is_refused(con):
    mine(con, ["AB"])
    con.execute("update minedb.minedb_format set version = version + 1")
    with pytest.raises(minedb.InputError, match="upgrade minedb"):
        minedb.open(con)


@pytest.mark.parametrize(
    "setting",
    [
        "default_order = 'desc'",
        "default_null_order = 'nulls_first'",
        "default_collation = 'nocase'",
        "integer_division = true",
    ],
)
def test_a_setting_that_changes_what_sql_means_is_refused(con, setting):
    con.execute(f"set {setting}")
    with pytest.raises(minedb.UsageError, match=f"reset {setting.split()[0]}"):
        mine(con, ["AB"])


def test_a_result_never_reads_another_database(con):
    result = mine(con, ["AB"])
    con.execute("attach ':memory:' as other; use other")
    mine(con, ["AC"])
    assert column(result.itemsets.filter("size = 2"), "items") == [["A", "B"]]
    with pytest.raises(minedb.UsageError, match='use "memory"'):
        result.recommend("A")
    with pytest.raises(minedb.UsageError, match="another database"):
        mine(con, ["AB"], schema="memory")


def test_columns_that_differ_only_in_case(con):
    frame = pl.DataFrame({"t": [1], "I": ["wrong"], "i": ["right"]})
    for source in (frame.to_arrow(), frame.to_pandas().astype(object)):
        result = minedb.mine(con, source, transaction="t", item="i")
        assert column(result.transactions, "item") == ["right"]


@pytest.mark.parametrize("source", [None, [1], duckdb.connect().sql("select 1 as t, 2 as i")])
def test_what_is_no_table_of_this_connection_is_refused(con, source):
    with pytest.raises(minedb.InputError, match="a data frame"):
        minedb.mine(con, source, transaction="t", item="i")


def test_a_number_too_large_for_its_unit_is_refused(con):
    with pytest.raises(minedb.InputError, match="is not a time"):
        mine(con, [[("A", 1.7e15)]], time_format="s")

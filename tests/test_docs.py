"""The manual's examples run, and it names everything public."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import duckdb
import pytest
from helpers import ROOT, cli, write

import minedb
from minedb.logs.formats import NAMES
from minedb.simulator import Shop, simulate

PAGES = {page.name: page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def examples(language):
    found = {
        name: re.findall(rf"(?ms)^```{language}\n(.*?)^```", text) for name, text in PAGES.items()
    }
    return [pytest.param(blocks, id=name) for name, blocks in sorted(found.items()) if blocks]


@pytest.fixture
def files():
    requests = list(simulate(Shop(visits=300)))
    lines = list(map(str, requests))
    write("access.log", *lines)
    write("logs/access.log.1.gz", *lines[:2000])
    write("logs/access.log", *lines[2000:])
    write("clicks.csv", "visit,url,ts\n", *(f"{r.visit},{r.url},{r.time}\n" for r in requests))
    write("baskets.txt", "milk,bread\n" * 5)
    write("matrix.csv", "milk,bread\n", "1,1\n" * 5)


@pytest.mark.parametrize("blocks", examples("sh"))
def test_shell_examples(files, blocks):
    script = "".join(block for block in blocks if "pip install" not in block)  # .ci/run has those
    if "--spark" in script and not (find_spec("pyspark") and shutil.which("java")):
        pytest.skip("Spark is absent")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "=>" in done.stdout


@pytest.mark.parametrize("blocks", examples("python"))
def test_python_examples(files, blocks, capsys):
    exec("".join(blocks), {})
    assert "confidence" in capsys.readouterr().out


@pytest.mark.parametrize("blocks", examples("sql"))
def test_sql_examples(blocks):
    cli("run", "--demo", "--clusters", 3)
    with duckdb.connect("demo.duckdb", read_only=True) as con:
        for query in blocks:
            assert con.execute(query).fetchall(), query


def test_every_command_and_option_is_documented():
    commands = re.findall(r"(?m)^  (\w+)  ", cli("--help").stdout.partition("Commands:")[2])
    assert len(commands) == 6
    for command in commands:
        usage = cli(command, "--help").stdout
        assert f"Example: minedb {command}" in usage
        assert f"`minedb {command}" in PAGES["options.md"]
        options = set(re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", usage)) - {"--help"}
        assert options <= set(re.findall(r"--[a-z-]+", PAGES["options.md"]))


def test_every_format_table_and_listed_column_is_documented(con):
    assert [name for name in NAMES if f"`{name}`" not in PAGES["inputs.md"]] == []
    result = minedb.run(con, demo=True)
    views = con.sql("select view_name from duckdb_views() where schema_name = 'minedb'").fetchall()
    public = [name for (name,) in views if not name.startswith("minedb_")]
    assert [name for name in public if f"`{name}`" not in PAGES["tables.md"]] == []
    for name, columns in re.findall(r"(?m)^\| `(\w+)` \|.*\|.*`(.*)` \|$", PAGES["tables.md"]):
        assert columns == "rules" or {*columns.split(", ")} <= {*getattr(result, name).columns}


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target, anchor in re.findall(r"\]\(([\w/.]*)#?([\w-]*)\)", text):
            path = folder / (target or name)
            assert path.exists()
            assert not anchor or re.search(f"(?im)# {anchor.replace('-', '.')}$", path.read_text())

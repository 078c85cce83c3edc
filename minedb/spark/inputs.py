"""Workers read the files, and deal their rows into shards so that no visitor is cut."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from minedb.errors import UsageError
from minedb.executor import Executor
from minedb.inputs.files import LONGEST_LINE, InputFile
from minedb.logs.clean import identify
from minedb.logs.load import Loaded, Loader
from minedb.logs.storage import read_key
from minedb.options import Options
from minedb.sources import read_cells
from minedb.spark.executor import SparkExecutor
from minedb.spark.worker import Workplace, write_parquet
from minedb.store import Store

BYTES_PER_SHARD = 500_000_000
COMPRESSION = 10  # assumed of a compressed file, to choose the number of shards
FIRST_PIECE = 1 << 22  # above the numbers of stored pieces, so that request ids stay distinct
Dealt = list[list[Path]]  # the files of each shard


def load_on_workers(db: Executor, files: list[InputFile], options: Options) -> Loaded:
    """Name the parsed lines `selected`. Copies of a log go to one task, which counts them once."""
    spark, files = _plan(db, files, options)
    copies: dict[object, list[InputFile]] = defaultdict(list)
    for file in files:
        copies[_first_lines(file, options)].append(file)
    count = min(len(copies), max(spark.shards, spark.context.defaultParallelism))
    groups = [list(chain(*list(copies.values())[n::count])) for n in range(count)]
    load = partial(_load_logs, spark.workplace, options=options, key=read_key(options))
    first_pieces = [FIRST_PIECE + sum(map(len, groups[:n])) for n in range(count)]
    answers = spark.schedule(
        [partial(load, *task) for task in zip(groups, first_pieces, strict=True)]
    )
    spark.name_shards("shard_lines", _by_shard([dealt for _, dealt in answers]))
    spark.alias("selected", "shard_lines")
    parts = [loaded for loaded, _ in answers]
    loaded = Loaded(
        spans=[(n, 0, part.distinct_lines) for n, part in enumerate(parts)],
        files=sum(part.files for part in parts),
        lines=sum(part.lines for part in parts),
        skipped=[reason for part in parts for reason in part.skipped],
    )
    loaded.require_a_log()
    return loaded


def read_on_workers(db: Executor, files: list[InputFile], options: Options) -> list[str]:
    """Name the rows of tables, baskets or matrices `cells`. Returns a matrix's columns."""
    spark, files = _plan(db, files, options)
    size = math.ceil(len(files) / max(spark.shards, spark.context.defaultParallelism))
    read = partial(_read_tables, spark.workplace, options=options)
    answers = spark.schedule(
        [partial(read, files[n : n + size], n) for n in range(0, len(files), size)]
    )
    spark.name_shards("cells", _by_shard([dealt for _, dealt in answers]))
    return [column for columns, _ in answers for column in columns]


def _plan(
    db: Executor, files: list[InputFile], options: Options
) -> tuple[SparkExecutor, list[InputFile]]:
    """Choose the number of shards, and give the files paths that mean the same on a worker."""
    assert isinstance(db, SparkExecutor)
    if not all(file.is_regular for file in files):
        raise UsageError("--spark cannot read standard input or a pipe; save it as a file")
    paths = [Path(file.path).absolute() for file in files]
    size = sum(
        p.stat().st_size
        * (COMPRESSION if p.suffix in (".gz", ".zst", ".bz2", ".xz", ".parquet") else 1)
        for p in paths
    )
    db.shards = options.shards or max(
        db.context.defaultParallelism, math.ceil(size / BYTES_PER_SHARD)
    )
    db.progress("reading the files")
    return db, [replace(file, path=str(path)) for file, path in zip(files, paths, strict=True)]


def _first_lines(file: InputFile, options: Options) -> object:
    """What a file shares with its copies: its first line that is no comment."""
    if file.is_parquet:
        return "parquet"
    with file.open(options.encoding, "backslashreplace") as text:
        lines = islice(iter(partial(text.readline, LONGEST_LINE), ""), 1000)
        return hash(next((line.strip() for line in lines if line.strip()[:1] not in "#"), ""))


def _load_logs(
    place: Workplace, files: list[InputFile], first_piece: int, options: Options, key: str | None
) -> tuple[Loaded, Dealt]:
    with place.attempt() as (db, folder):
        store = Store(db, "main")
        store.install()
        loaded = Loader(store, options, key).load(files)
        db.define("shards/numbered_lines", "selected", first_piece=first_piece)
        identify(db, options)
        db.define("shards/dealt_lines", "dealt")
        return loaded, _deal(db, folder)


def _read_tables(
    place: Workplace, files: list[InputFile], first: int, options: Options
) -> tuple[list[str], Dealt]:
    with place.attempt() as (db, folder):
        columns = read_cells(db, files, options, first)
        db.define("shards/dealt_cells", "dealt")
        return columns, _deal(db, folder)


def _deal(db: Executor, folder: Path) -> Dealt:
    """Write `dealt` by shard. A shard that gets no rows gets a file with the columns alone."""
    db.run("shards/deal", query=db.names["dealt"].query, folder=folder / "rows")
    for path in folder.rglob("*"):
        path.chmod(folder.stat().st_mode & (0o7777 if path.is_dir() else 0o666))
    empty = write_parquet(db, db.sql("shards/no_rows"), folder / "empty")
    return [sorted(folder.glob(f"rows/shard={n}/*")) or [empty] for n in range(db.shards)]


def _by_shard(by_task: list[Dealt]) -> Dealt:
    return [list(chain(*files)) for files in zip(*by_task, strict=True)]

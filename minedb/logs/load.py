"""Stores what is new in log files, and says which stored lines those files are."""

import glob
import hashlib
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, compress, count, repeat
from pathlib import Path

import numpy as np
import xxhash

from minedb.errors import InputError, MinedbError
from minedb.inputs.files import InputFile, blocks, unreadable
from minedb.inputs.times import settle_time_format
from minedb.logs import formats
from minedb.logs.layouts import Layout
from minedb.logs.ledger import Ledger, Piece, Span, Walk, merged
from minedb.logs.parser import Parser
from minedb.options import Options
from minedb.store import Store

NUMERIC_DATE = re.compile(r"\s*(\d\d?[-/.]\d\d?[-/.]\d\d|\d{5}([.,]\d+)?$)")
MIXED_READING = ""  # of a piece that was read again in part
NO_FIELDS = Layout("w3c", (), "^#")  # under a #Fields line that does not describe requests


class NotALogError(InputError):
    """A file to skip: it is empty, or it is no access log and was only found, not named."""


@dataclass
class Loaded:
    """What a set of input files amounts to."""

    spans: list[Span] = field(default_factory=list)  # the stored lines that they are
    files: int = 0
    lines: int = 0
    new_lines: int = 0
    reread_lines: int = 0
    skipped: list[str] = field(default_factory=list)

    @property
    def distinct_lines(self) -> int:
        return sum(stop - start for _, start, stop in self.spans)

    def include(self, spans: list[Span], lines: int) -> None:
        self.files += 1
        self.lines += lines
        self.spans += spans

    def require_a_log(self) -> None:
        if not self.files:
            raise InputError(self.skipped[-1])


class Loader:
    """Loads files inside one transaction, so that one bad file leaves nothing changed."""

    def __init__(self, store: Store, options: Options, key: str | None) -> None:
        self.store, self.db, self.options = store, store.db, options
        self.secret = hashlib.sha256(key.encode()).digest() if key else bytes(8)
        self.ledger = Ledger(self.db, int.from_bytes(self.secret[:8]))
        self.parser = Parser(self.db, store.table("lines"), options, key)
        self.loaded = Loaded()
        reading = (options.format, options.encoding, options.timezone, options.time_format)
        self.reading = xxhash.xxh3_64_hexdigest(repr(reading).encode())
        self.known = {row[0]: row[1:] for row in self.db.rows("requests/files")}
        self.new_files: list[tuple[str, int, int, int, int]] = []

    def load(self, files: Sequence[InputFile]) -> Loaded:
        for file in files:
            self.db.progress(f"reading {file}")
            try:
                self._load_file(file)
            except NotALogError as error:
                self.loaded.skipped.append(str(error))
            except BaseException:
                with suppress(MinedbError):  # then the transaction can only be rolled back
                    self._take_back()
                raise
        self.parser.flush()
        self._record()
        return self.loaded

    def _take_back(self) -> None:
        """A caller's transaction is not ours to roll back, so there the new lines go by hand."""
        self.parser.wait()
        if self.db.in_callers_transaction:
            self.parser.flush()  # completes any lines that were being parsed again
            new = list(range(self.ledger.last_stored + 1, self.ledger.last + 1))
            self.db.run("requests/discard_pieces", schema=self.store.schema, pieces=new)

    def _load_file(self, file: InputFile) -> None:
        size = Path(file.path).stat().st_size if file.is_regular else None
        digest = self._file_digest(file) if size else None
        if digest in self.known:
            lines, spans = self.known[digest]
            self.loaded.include(list(map(tuple, spans)), lines)
            return
        with (
            self._as_text(file) as source,
            source.open(self.options.encoding, "backslashreplace") as text,
        ):
            walk = self._walk(file, _line_blocks(blocks(text)))
        spans = merged(walk.used)
        self.loaded.include(spans, walk.lines)
        is_settled = not any(self.ledger.pieces[piece].unfinished for piece in walk.reached)
        if digest and is_settled and size == Path(file.path).stat().st_size:
            self.known[digest] = (walk.lines, spans)
            self.new_files += [(digest, walk.lines, *span) for span in spans]

    def _walk(self, file: InputFile, line_blocks: Iterator[list[str]]) -> Walk:
        first = next(line_blocks, [""])
        layout = self._layout(file, first)
        walk = Walk(self.ledger, str(file), self.reading)
        previous = "#"
        for *lines, unfinished in chain([first], line_blocks):
            for layout, section in _sections(layout, lines):  # noqa: B020 (it carries over)
                self._place(walk, layout, section)
                previous = section[-1]
            if not unfinished:
                continue
            is_past_header = not previous.startswith("#") and previous != layout.header
            if is_past_header and walk.log_goes_on(unfinished):
                walk.lines += 1  # an older copy, cut in a line that is stored whole
            else:
                self._place(walk, layout, [unfinished], unfinished=True)
        return walk

    def _place(
        self, walk: Walk, layout: Layout, lines: list[str], unfinished: bool = False
    ) -> None:
        for piece, run, is_new in walk.follow(lines, unfinished):
            first_line = piece.first_line + walk.position[1] - (run.stop - run.start)
            if is_new:
                self.loaded.new_lines += piece.lines
                self.parser.add(layout, piece.piece, first_line, lines[run])
            elif piece.reading != self.reading:
                is_whole = (piece.piece, 0, piece.lines) in merged(walk.used)
                piece.reading = self.reading if is_whole else MIXED_READING
                self._read_again(layout, piece, first_line, lines[run])

    def _read_again(self, layout: Layout, piece: Piece, first_line: int, texts: list[str]) -> None:
        """Parse stored lines by this run's options, except those that were forgotten."""
        self.parser.flush()
        lines = {"piece": piece.piece, "first_line": first_line, "lines": len(texts)}
        kept = self.db.rows("requests/kept_lines", **lines)
        self.db.run(
            "requests/discard_misread", schema=self.store.schema, reading=piece.reading, **lines
        )
        for start, stop in kept:
            self.loaded.reread_lines += stop - start
            self.parser.add(layout, piece.piece, first_line + start, texts[start:stop])

    def _layout(self, file: InputFile, lines: list[str]) -> Layout:
        layout = formats.choose_layout(lines, self.options.format)
        if layout is None:
            start = "\n".join(lines)
            refusal = InputError if file.named and start.strip() else NotALogError
            raise refusal(unreadable(file, start) or _unknown(file, lines, self.options))
        if layout.header is None and not layout.pointers:
            return layout
        times = formats.sample_times(layout, lines)
        if not any(map(NUMERIC_DATE.match, times)):
            return layout
        with self.db.reading("spelled_times", {"time": np.array(times, object)}):
            self.db.define("transactions/text_clues", "time_clues")
            order = settle_time_format(self.db, str(file), self.options, epochs=True)
        return replace(layout, time_format=order)

    def _file_digest(self, file: InputFile) -> str:
        """Recognises an unchanged file without decompressing or splitting it."""
        start = xxhash.xxh3_128(self.secret + self.reading.encode())
        with file.errors_named(), Path(file.path).open("rb") as raw:
            return hashlib.file_digest(raw, lambda: start).hexdigest()

    @contextmanager
    def _as_text(self, file: InputFile) -> Iterator[InputFile]:
        """A Parquet export is read as the JSON lines of its rows."""
        if not file.is_parquet:
            yield file
            return
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "rows.json")
            self.db.run("requests/parquet_as_json", source=glob.escape(file.path), target=copy)
            yield InputFile(str(copy))

    def _record(self) -> None:
        new = [piece for piece in self.ledger.pieces.values() if piece.digests is not None]
        self.store.insert_rows("pieces", [piece.as_row() for piece in new])
        self.store.insert_rows("files", self.new_files)
        if self.ledger.finished:
            self.db.run(
                "requests/discard_pieces", schema=self.store.schema, pieces=self.ledger.finished
            )
        self.loaded.spans = merged(s for s in self.loaded.spans if s[0] in self.ledger.pieces)


def _line_blocks(texts: Iterable[str]) -> Iterator[list[str]]:
    """Each block's lines. The last of them is empty unless the file ends without a line end."""
    for text in texts:
        yield text.lstrip("\0").split("\n")  # a log truncated under its server starts with zeros


def _sections(layout: Layout, lines: list[str]) -> Iterator[tuple[Layout, list[str]]]:
    """In a W3C log, each row follows the `#Fields` line above it."""
    starts: list[int] = []
    if layout.name == "w3c":
        starts = list(compress(count(), map(str.startswith, lines, repeat(formats.W3C_FIELDS))))
    for start, stop in zip([0, *starts], [*starts, len(lines)], strict=True):
        if start < stop:
            if start in starts:
                layout = formats.w3c_layout(lines[start : min(start + 20, stop)]) or NO_FIELDS
            yield layout, lines[start:stop]


def _unknown(file: InputFile, lines: list[str], options: Options) -> str:
    first = next(line for line in lines if line.strip())[:200]
    cause = "does not fit --format" if options.format else "is not in a known log format"
    return (
        f"{file} {cause}; its first line is\n  {first}\n"
        "For an access log, paste its LogFormat or log_format string after --format. "
        "For an event table, name its columns with --item and --transaction. "
        "Otherwise use --format baskets or --format matrix."
    )

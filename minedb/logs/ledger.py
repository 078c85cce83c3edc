"""Knows which lines are stored already, by content alone.

A line is one that is stored if it, and every line before it in its file, equals a stored one.
So the stored logs form a tree of pieces, each a run of lines that goes on from some line of its
parent, and a file is a path through that tree. Equal lines within a file stay distinct.

Logs that were joined end to end leave the tree and meet it again: at the start of a piece, or
where another file left it. A file that starts in the middle of a stored log is placed by a
landmark, one of the few lines of each piece whose digests are kept at hand.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from minedb.executor import Executor

Digests = NDArray[np.uint64]
Position = tuple[int, int]  # a piece, and how many of its lines lie behind
Span = tuple[int, int, int]  # a piece, and where in it some lines start and stop
ROOT: Position = (0, 0)
LINES_TO_REJOIN = 3  # fewer could be equal by chance
LONG_BLOCK = 1000
LANDMARK_STEP = 200


@dataclass
class Piece:
    piece: int
    parent: int
    parent_lines: int
    head: int  # the digest of its first line
    passed_over: int  # the digest of the parent's line that it has in place of that, or 0
    first_line: int
    lines: int
    unfinished: int  # the length of its one line, if that had no line end yet
    file: str
    reading: str  # stands for the options by which it was parsed
    digests: Digests | None = field(default=None, repr=False)

    def as_row(self) -> tuple[object, ...]:
        *facts, digests = vars(self).values()
        packed = np.asarray(digests, "<u8")
        return *facts, packed.tobytes(), packed[::-LANDMARK_STEP].tobytes()


class Ledger:
    def __init__(self, db: Executor, seed: int) -> None:
        self.db, self.seed = db, seed
        self.pieces: dict[int, Piece] = {}
        self.children: dict[Position, dict[int, Piece]] = {}
        self.unfinished: dict[Position, list[Piece]] = {}
        self.entrances: dict[int, Position] = {}  # by the digest of the line there
        self.finished: list[int] = []  # pieces whose line has been seen whole since
        for row in db.rows("requests/pieces"):
            self._link(Piece(*row))
        self.last_stored = self.last = max(self.pieces, default=0)

    def digests_of(self, lines: Sequence[str]) -> Digests:
        seeds = [self.seed] * len(lines)
        return np.fromiter(
            map(xxh3_64_intdigest, map(str.encode, lines), seeds), np.uint64, len(lines)
        )

    def stored_digests(self, piece: Piece) -> Digests:
        if piece.digests is not None:
            return piece.digests
        return np.frombuffer(self.db.value("requests/piece_digests", piece=piece.piece), "<u8")

    def add(self, piece: Piece) -> Piece:
        self.last = piece.piece
        self._link(piece)
        self.landmarks.update(_placed(piece, self.stored_digests(piece)[::-LANDMARK_STEP]))
        return piece

    @cached_property
    def landmarks(self) -> dict[int, Position]:
        found: dict[int, Position] = {}
        for piece, digests in self.db.rows("requests/landmarks"):
            found.update(_placed(self.pieces[piece], np.frombuffer(digests, "<u8")))
        return found

    def find_entrances(self, digests: Digests) -> None:
        """Where a landmark is among the next lines, note how far back they equal its piece."""
        places = {digest: n for n, digest in enumerate(digests[: 2 * LANDMARK_STEP].tolist())}
        for digest, place in places.items():
            number, behind = self.landmarks.get(digest, ROOT)
            if piece := self.pieces.get(number):
                stored = self.stored_digests(piece)[behind::-1]
                back = _equal_run(stored, digests[place::-1]) - 1
                self.entrances.setdefault(int(digests[place - back]), (number, behind - back))

    def finish(self, position: Position, line: str) -> None:
        """Drop a stored line that was still being written, if this is the whole of it."""
        for piece in list(self.unfinished.get(position, ())):
            is_start = self.digests_of([line[: piece.unfinished]])[0] == piece.head
            if is_start and (piece.piece, 1) not in self.children:
                self.unfinished[position].remove(piece)
                del self.children[position][piece.head], self.pieces[piece.piece]
                self.finished.append(piece.piece)

    def _link(self, piece: Piece) -> None:
        position = (piece.parent, piece.parent_lines)
        self.pieces[piece.piece] = self.children.setdefault(position, {})[piece.head] = piece
        self.entrances.setdefault(piece.head, (piece.piece, 0))
        if piece.passed_over:
            self.entrances.setdefault(piece.passed_over, position)
        if piece.unfinished:
            self.unfinished.setdefault(position, []).append(piece)


class Walk:
    """One file's way through the ledger."""

    def __init__(self, ledger: Ledger, file: str, reading: str) -> None:
        self.ledger, self.file, self.reading = ledger, file, reading
        self.position = ROOT
        self.lines = 0
        self.used: list[Span] = []
        self.reached: dict[int, int] = {}  # how far into each piece, as no line may serve twice

    def follow(
        self, lines: Sequence[str], unfinished: bool = False
    ) -> Iterator[tuple[Piece, slice, bool]]:
        """Place the next lines: each run of them, with its piece and whether that is new."""
        digests, done = self.ledger.digests_of(lines), 0
        while done < len(lines):
            if not (span := self._next_span(digests[done:])):
                self.ledger.find_entrances(digests[done:])
                span = self._rejoining(digests, done)
            if is_new := span is None:
                self.ledger.finish(self.position, lines[done])
                span = self._add(digests, done, len(lines[done]) if unfinished else 0)
            assert span
            piece, start, stop = span
            self.used.append(span)
            self.reached[piece], self.position = stop, (piece, stop)
            yield self.ledger.pieces[piece], slice(done, done + stop - start), is_new
            done += stop - start
            self.lines += stop - start

    def log_goes_on(self, line: str) -> bool:
        """Whether the stored log has more lines here, other than this one or its start."""
        piece, behind = self.ledger.pieces.get(self.position[0]), self.position[1]
        if piece is None or self._next_span(self.ledger.digests_of([line])):
            return False
        children = self.ledger.children.get(self.position, {}).values()
        return behind < piece.lines or any(not 0 < c.unfinished < len(line) for c in children)

    def _add(self, digests: Digests, done: int, unfinished: int) -> Span:
        """Make a piece of the next lines, up to where they meet stored ones again."""
        ledger, passed_over = self.ledger, 0
        parent, behind = ledger.pieces.get(self.position[0]), self.position[1]
        if parent and behind < parent.lines:
            passed_over = int(ledger.stored_digests(parent)[behind])
            ledger.entrances.setdefault(passed_over, self.position)
        entrances = np.fromiter(ledger.entrances, np.uint64)
        places = map(int, np.flatnonzero(np.isin(digests[done + 1 :], entrances)) + done + 1)
        new = digests[done : next((n for n in places if self._rejoining(digests, n)), None)]
        start = (*self.position, int(new[0]), passed_over, self.lines + 1)
        piece = Piece(ledger.last + 1, *start, len(new), unfinished, self.file, self.reading, new)
        return ledger.add(piece).piece, 0, len(new)

    def _next_span(self, digests: Digests) -> Span | None:
        """The stored lines that go on from here as these do."""
        child = self.ledger.children.get(self.position, {}).get(int(digests[0]))
        return (child and self._match((child.piece, 0), digests)) or self._match(
            self.position, digests
        )

    def _rejoining(self, digests: Digests, done: int) -> Span | None:
        """The stored lines elsewhere that these equal, if they are too many for chance."""
        entrance = self.ledger.entrances.get(int(digests[done]))
        span = entrance and self._match(entrance, digests[done:])
        if not span:
            return None
        left = len(digests) - done if len(digests) > LONG_BLOCK else LINES_TO_REJOIN
        return span if span[2] - span[1] >= min(LINES_TO_REJOIN, left) else None

    def _match(self, position: Position, digests: Digests) -> Span | None:
        piece, start = self.ledger.pieces.get(position[0]), position[1]
        if piece is None or not self.reached.get(piece.piece, 0) <= start < piece.lines:
            return None
        length = _equal_run(self.ledger.stored_digests(piece)[start:], digests)
        return (piece.piece, start, start + length) if length else None


def _placed(piece: Piece, landmarks: Digests) -> dict[int, Position]:
    places = range(piece.lines - 1, -1, -LANDMARK_STEP)
    return {mark: (piece.piece, n) for mark, n in zip(landmarks.tolist(), places, strict=True)}


def _equal_run(one: Digests, other: Digests) -> int:
    """For how many lines the two start alike."""
    shorter = min(len(one), len(other))
    differing = np.flatnonzero(one[:shorter] != other[:shorter])
    return int(differing[0]) if len(differing) else shorter


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same lines, each once."""
    found: list[Span] = []
    for piece, start, stop in sorted(spans):
        if found and found[-1][0] == piece and start <= found[-1][2]:
            found[-1] = (piece, found[-1][1], max(stop, found[-1][2]))
        else:
            found.append((piece, start, stop))
    return found

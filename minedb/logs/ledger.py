"""Knows which lines are stored already, by content alone.

A line is one that is stored if it, and every line before it in its file, equals a stored one.
So the stored logs form a tree of pieces, each a run of lines that goes on from some line of its
parent, and a file is a path through that tree. Equal lines within a file stay distinct.

Logs that were joined end to end leave the tree and meet it again: at the start of a piece, or
where another file left it. Where one of two logs starts in the middle of the other, a landmark
shows it: one of the few lines of each piece whose digests are kept at hand.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from minedb.executor import Executor

Digests = NDArray[np.uint64]
Position = tuple[int, int]  # a piece, and how many of its lines lie behind
Span = tuple[int, int, int]  # a piece, and where in it some lines start and stop
ROOT: Position = (0, 0)
LINES_TO_REJOIN = 3  # fewer could be equal by chance
LONG_BLOCK = 1000  # its end may cut a run of stored lines short, so there fewer will do
LANDMARK_STEP = 200
LINES_TO_OVERLAP = 10  # that differ from each other; two servers may well log a few alike
HEADER_LINES = 20
LANDMARK_TRIES = 50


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
        self.may_overlap = bool(ledger.pieces)
        self.used: list[Span] = []
        self.reached: dict[int, int] = {}  # how far into each piece, as no line may serve twice

    def follow(
        self, lines: Sequence[str], unfinished: bool = False
    ) -> Iterator[tuple[Piece, slice, bool]]:
        """Place the next lines: each run of them, with its piece and whether that is new."""
        digests, done = self.ledger.digests_of(lines), 0
        while done < len(lines):
            if not (span := self._next_span(digests[done:])):
                self._find_overlap(digests[done:])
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

    def _next_span(self, digests: Digests, position: Position | None = None) -> Span | None:
        """The stored lines that go on from here, or from another position, as these do."""
        position = position or self.position
        child = self.ledger.children.get(position, {}).get(int(digests[0]))
        return (child and self._match((child.piece, 0), digests)) or self._match(position, digests)

    def _rejoining(self, digests: Digests, done: int) -> Span | None:
        """The stored lines elsewhere that these equal, if they are too many for chance."""
        entrance = self.ledger.entrances.get(int(digests[done]))
        if not entrance:
            return None
        left = len(digests) - done if len(digests) > LONG_BLOCK else LINES_TO_REJOIN
        run = self._run(entrance, digests[done : done + LINES_TO_REJOIN])
        is_enough = len(run) >= min(LINES_TO_REJOIN, left)
        return self._match(entrance, digests[done:]) if is_enough else None

    def _find_overlap(self, digests: Digests) -> None:
        """Add an entrance where this file and a stored one overlap, from the start of either."""
        ledger = self.ledger
        for place, piece, behind in islice(self._landmarks_near_a_start(digests), LANDMARK_TRIES):
            back = _equal_run(ledger.stored_digests(piece)[behind::-1], digests[place::-1]) - 1
            place, behind = place - back, behind - back
            run = self._run((piece.piece, behind), digests[place : place + LANDMARK_STEP])
            is_start = min(self.lines + place, piece.first_line + behind) <= HEADER_LINES
            if is_start and len(set(run)) >= LINES_TO_OVERLAP:
                ledger.entrances.setdefault(int(digests[place]), (piece.piece, behind))

    def _landmarks_near_a_start(self, digests: Digests) -> Iterator[tuple[int, Piece, int]]:
        """Each with its place among these lines, its piece, and its place there."""
        landmarks = self.ledger.landmarks if self.may_overlap else {}
        for place, digest in enumerate(digests.tolist() if landmarks else ()):
            if digest in landmarks and (piece := self.ledger.pieces.get(landmarks[digest][0])):
                behind = landmarks[digest][1]
                if min(self.lines + place, piece.first_line + behind) <= 2 * LANDMARK_STEP:
                    yield place, piece, behind

    def _run(self, position: Position, digests: Digests) -> Digests:
        """As many of these lines as are stored from a position on, through any pieces."""
        done = 0
        while done < len(digests) and (span := self._next_span(digests[done:], position)):
            piece, start, stop = span
            position, done = (piece, stop), done + stop - start
        return digests[:done]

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

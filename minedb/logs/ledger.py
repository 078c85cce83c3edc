"""Knows which lines are stored already, by content alone.

A line is one that is stored if it, and every line before it in its file, equals a stored one.
So the stored logs form a tree of pieces, each a run of lines that goes on from some line of its
parent, and a file is a path through that tree. Equal lines within a file stay distinct.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from minedb.executor import Executor

Digests = NDArray[np.uint64]
Position = tuple[int, int]  # a piece, and how many of its lines lie behind
ROOT: Position = (0, 0)


@dataclass
class Piece:
    piece: int
    parent: int
    parent_lines: int
    head: int  # the digest of its first line
    first_line: int
    lines: int
    unfinished: int  # the length of its one line, if that had no line end yet
    file: str
    reading: str  # stands for the layout and options by which it was parsed
    digests: Digests | None = field(default=None, repr=False)


class Ledger:
    def __init__(self, db: Executor, seed: int) -> None:
        self.db, self.seed = db, seed
        self.pieces: dict[int, Piece] = {}
        self.children: dict[Position, dict[int, Piece]] = {}
        self.unfinished: dict[Position, list[Piece]] = {}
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

    def add(
        self,
        position: Position,
        digests: Digests,
        first_line: int,
        unfinished: int,
        file: str,
        reading: str,
    ) -> Piece:
        self.last += 1
        head = int(digests[0])
        piece = Piece(
            self.last, *position, head, first_line, len(digests), unfinished, file, reading, digests
        )
        self._link(piece)
        return piece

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
        if piece.unfinished:
            self.unfinished.setdefault(position, []).append(piece)


class Walk:
    """One file's way through the ledger."""

    def __init__(self, ledger: Ledger, file: str, reading: str) -> None:
        self.ledger, self.file, self.reading = ledger, file, reading
        self.position = ROOT
        self.lines = 0
        self.used: dict[int, int] = {}  # lines used of each piece

    def follow(
        self, lines: Sequence[str], unfinished: bool = False
    ) -> Iterator[tuple[Piece, slice, bool]]:
        """Place the next lines: each run of them, with its piece and whether that is new."""
        digests, done = self.ledger.digests_of(lines), 0
        while done < len(lines):
            piece, behind, length = self._stored_run(digests[done:])
            is_new = piece is None
            if piece is None:
                self.ledger.finish(self.position, lines[done])
                width = len(lines[done]) if unfinished else 0
                piece = self.ledger.add(
                    self.position, digests[done:], self.lines + 1, width, self.file, self.reading
                )
            self.used[piece.piece] = behind + length
            self.position = (piece.piece, behind + length)
            yield piece, slice(done, done + length), is_new
            done += length
            self.lines += length

    def log_goes_on(self, line: str) -> bool:
        """Whether the stored log has more lines here, other than this one or its start."""
        piece, behind = self.ledger.pieces.get(self.position[0]), self.position[1]
        if piece is None or self._stored_run(self.ledger.digests_of([line]))[0]:
            return False
        children = self.ledger.children.get(self.position, {}).values()
        return behind < piece.lines or any(not 0 < c.unfinished < len(line) for c in children)

    def _stored_run(self, digests: Digests) -> tuple[Piece | None, int, int]:
        """The stored piece that goes on with these lines, where in it they start, and how many."""
        ledger, head = self.ledger, int(digests[0])
        current, behind = ledger.pieces.get(self.position[0]), self.position[1]
        ways = [(ledger.children.get(self.position, {}).get(head), 0)]
        if current and behind < current.lines:
            ways.append((current, behind))
        elif (start := ledger.children.get(ROOT, {}).get(head)) and start.piece not in self.used:
            ways.append((start, 0))  # stored logs, joined end to end
        for piece, offset in ways:
            if piece:
                stored = ledger.stored_digests(piece)[offset : offset + len(digests)]
                differing = np.flatnonzero(stored != digests[: len(stored)])
                if length := int(differing[0]) if len(differing) else len(stored):
                    return piece, offset, length
        return None, 0, len(digests)

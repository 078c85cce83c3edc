"""Finds input files, and streams their text out of any compression."""

import bz2
import glob
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from minedb.errors import InputError, UsageError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
STANDARD_INPUT = "-"
BLOCK_CHARACTERS = 1 << 22
LONGEST_LINE = 1_000_000
DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
    b"\xfd7zXZ": lzma.open,
}


@dataclass(frozen=True)
class InputFile:
    path: str
    named: bool = True  # False if it was only found, in a folder or by a pattern

    def __str__(self) -> str:
        printable = self.path.encode(errors="backslashreplace").decode()
        return "standard input" if self.path == STANDARD_INPUT else printable

    @property
    def is_regular(self) -> bool:
        """Whether it can be read twice, which a pipe cannot."""
        return self.path != STANDARD_INPUT and Path(self.path).is_file()

    @property
    def is_parquet(self) -> bool:
        if not self.is_regular:
            return False
        with self.errors_named(), Path(self.path).open("rb") as raw:
            return raw.read(4) == b"PAR1"

    @contextmanager
    def errors_named(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError as error:
            raise InputError(
                f"{self} is not {getattr(error, 'encoding', 'readable')} text; save it as UTF-8, "
                "or name its encoding, such as --encoding cp1252"
            ) from None
        except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
            raise InputError(f"{self} is truncated or damaged ({error}); copy it again") from None
        except OSError as error:
            raise InputError(f"cannot read {self}: {error.strerror or error}") from None

    @contextmanager
    def open(self, encoding: str | None, errors: str) -> Iterator[TextIO]:
        with self.errors_named(), ExitStack() as stack:
            stream: Any = sys.stdin.buffer
            if self.path != STANDARD_INPUT:
                stream = stack.enter_context(Path(self.path).open("rb"))
            start = stream.peek(8)
            for magic, decompress in DECOMPRESSORS.items():
                if start.startswith(magic):
                    stream = stack.enter_context(decompress(stream))
            try:
                text = io.TextIOWrapper(stream, encoding or "utf-8-sig", errors)
            except LookupError:
                raise UsageError(f"--encoding {encoding} is not a known encoding") from None
            stack.callback(text.detach)
            yield text


def as_paths(inputs: Paths) -> list[str]:
    several = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    paths = [os.fspath(path) for path in several]
    if not paths:
        raise InputError("the list of inputs is empty; name a file")
    return paths


def find_files(paths: list[str]) -> list[InputFile]:
    """The files that paths, folders and patterns stand for, each once."""
    files: dict[str, InputFile] = {}
    for given in paths:
        for file in _expand(given):
            files.setdefault(os.path.realpath(file.path), file)
    return list(files.values())


def _expand(given: str) -> list[InputFile]:
    name = os.path.expanduser(given)  # noqa: PTH111 (Path would turn ./- into -)
    if name == STANDARD_INPUT or (name and Path(name).exists() and not Path(name).is_dir()):
        return [InputFile(name)]
    is_folder = bool(name) and Path(name).is_dir()
    pattern = f"{glob.escape(name)}/**" if is_folder else name
    found = sorted(filter(os.path.isfile, glob.glob(pattern, recursive=True)))  # noqa: PTH207
    if not found:
        cause = "holds no files" if is_folder else "does not exist"
        raise InputError(f"{given} {cause}; check the path")
    return [InputFile(path, named=False) for path in found]


def blocks(text: TextIO) -> Iterator[str]:
    """Large blocks of whole lines. A line past the limit may be cut, but stays past the limit."""
    while block := text.read(BLOCK_CHARACTERS):
        if not block.endswith("\n"):
            block += (rest := text.readline(LONGEST_LINE + 2))
            while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
                rest = text.readline(LONGEST_LINE + 2)
            if rest.endswith("\n") and not block.endswith("\n"):
                block += "\n"
        yield block


def unreadable(file: InputFile, start: str) -> str | None:
    """Why a file's start is no text to read, if it is not."""
    if not start.strip():
        return f"{file} is empty; name a file with lines in it"
    if "\0" in start[:4096].lstrip("\0"):
        return f"{file} is binary, not text; if it is UTF-16, pass --encoding utf-16"
    return None

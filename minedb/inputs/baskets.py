"""Reads baskets: one transaction a line."""

import numpy as np

from minedb.errors import InputError
from minedb.executor import Executor
from minedb.inputs.files import LONGEST_LINE, InputFile, blocks, unreadable
from minedb.options import Options


def read_baskets(db: Executor, file: InputFile, number: int, options: Options) -> None:
    """Append a file's baskets to `cells`. A basket's id is its line number."""
    done, separator = 0, ""
    with file.open(options.encoding, "strict") as text:
        for block in blocks(text):
            if not done and (reason := unreadable(file, block)):
                raise InputError(reason)
            lines = block.removesuffix("\n").split("\n")
            if max(map(len, lines)) > LONGEST_LINE:
                raise InputError(
                    f"{file} has a line of over {LONGEST_LINE:,} characters; "
                    "give such baskets as an event table"
                )
            separator = separator or _separator(block)
            batch = {"line": np.arange(len(lines)) + done + 1, "text": np.array(lines, object)}
            with db.reading("batch", batch):
                db.make("transactions/baskets", separator=separator, file=number)
            db.append("baskets", "cells")
            done += len(lines)
    if not done:
        raise InputError(unreadable(file, ""))


def _separator(block: str) -> str:
    """The most common of tab, semicolon, comma and bar. Spaces separate only without these."""
    most = max("\t;,|", key=block.count)
    return most if block.count(most) * 100 > block.count("\n") else " "

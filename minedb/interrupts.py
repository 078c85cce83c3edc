"""Lets Ctrl-C end a long query. Not every DuckDB release looks for it while it works."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

import duckdb

T = TypeVar("T")


class Interruptible:
    """Runs queries on a thread of its own, as only a waiting main thread can take a signal."""

    def __init__(self, con: duckdb.DuckDBPyConnection) -> None:
        self.con = con
        self.thread = ThreadPoolExecutor(1)  # it starts at first use, and ends with this object

    def __call__(self, query: Callable[[], T]) -> T:
        return self.result(self.start(query))

    def start(self, query: Callable[[], T]) -> Future[T]:
        """Queries run in the order in which they were started."""
        return self.thread.submit(query)

    def result(self, running: Future[T]) -> T:
        try:
            running.exception()  # waits, and returns the query's error without raising it
        except BaseException:
            while not running.done():
                self.con.interrupt()
                wait([running], timeout=0.05)
            raise
        return running.result()

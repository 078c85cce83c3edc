"""Time-aware association rules from web server logs, inside DuckDB."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from minedb.errors import InputError, MinedbError, UsageError

if TYPE_CHECKING:
    from minedb.api import forget, load, mine, open, run
    from minedb.result import Result

__all__ = [
    "InputError",
    "MinedbError",
    "Result",
    "UsageError",
    "forget",
    "load",
    "mine",
    "open",
    "run",
]


def __getattr__(name: str) -> Any:
    """Imports DuckDB and NumPy at first use, so that `minedb --help` need not wait for them."""
    if name not in __all__:
        raise AttributeError(f"module 'minedb' has no attribute {name!r}")
    return getattr(import_module("minedb.api"), name)


def __dir__() -> list[str]:
    return __all__

"""Writes the results as Parquet, for readers that must not lock the database."""

import os
import tempfile
from pathlib import Path

from minedb import catalog
from minedb.errors import InputError
from minedb.store import Store

# The stored logs, and with them every address and agent, stay in the database.
EXPORTED = [name for name in (*catalog.RESULT_VIEWS, "runs") if name != "request_outcomes"]


def check_folder(folder: str) -> None:
    nearest = next(
        path for path in (Path(folder), *Path(folder).absolute().parents) if path.exists()
    )
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"--export {folder}: {nearest} is not a folder that you can write to")


def export(store: Store, folder: str) -> None:
    """Each file is moved into place when all are written, so a reader never meets half of one."""
    store.db.progress(f"exporting to {folder}")
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as staging:
        for name in EXPORTED:
            path = Path(staging, f"{name}.parquet").absolute()
            store.db.run("store/export", table=store.public(name), path=path)
        for path in Path(staging).iterdir():
            path.replace(Path(folder, path.name))

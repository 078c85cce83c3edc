"""Runs the benchmarks: python tests/benchmarks [SUITE...]

REPEATS sets the runs of each contender. BENCHMARK_FOLDER keeps the made inputs between runs.
"""

import contextlib
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

SUITES = ["tables", "logs", "limits", "segments", "features", "accuracy", "on_spark"]

if __name__ == "__main__":
    sys.path[:1] = [str(folder) for folder in Path(__file__).absolute().parents[:2]]
    sys.stdout.reconfigure(line_buffering=True)
    chosen = sys.argv[1:] or SUITES
    if not {name.partition(".")[0] for name in chosen} <= set(SUITES):
        sys.exit(f"The suites are {', '.join(SUITES)}.")
    kept = os.environ.get("BENCHMARK_FOLDER")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(kept or folder):
        for suite, _, part in (name.partition(".") for name in chosen):
            for run in import_module(suite).PARTS:
                if part in ("", run.__name__):
                    run()

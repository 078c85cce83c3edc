"""Inputs that must end in bounded time and memory."""

import signal
import subprocess
import time
from pathlib import Path

from access_logs import write_simulated
from helpers import COMMAND, DATA, line
from logs import DATABASE, LINES, first_run
from measure import apart, compare, remove


def twenty_million_lines():
    contenders = {
        f"{lines:,} lines": first_run(apart(write_simulated, lines), "--memory-limit", "2GB")
        for lines in (LINES, 10 * LINES)
    }
    compare("With --memory-limit 2GB", contenders, repeats=1)


def budgets():
    with Path("one-visitor.log").open("w") as log:
        log.writelines(line(f"/page/{number}", at=number * 20) for number in range(1_000_000))
    fifa = [DATA / "baskets/fifa-worldcup98.dat.gz", "--format", "baskets", "--min-support", 0.2]
    contenders = {
        "fifa-worldcup98 at support 20%": first_run(*fifa),
        "one visitor with a million pages": first_run("one-visitor.log", "--min-count", 1),
    }
    medians = compare("Ending at the budget", contenders, repeats=1)
    assert all("Truncated" in median.answer for median in medians.values())


def interrupts():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    log, waits = apart(write_simulated, LINES), []
    for after in (1, 2, 3, 4):
        remove(DATABASE)
        process = subprocess.Popen([*COMMAND, "run", log, "--db", DATABASE, "--min-count", "20"])
        time.sleep(after)
        process.send_signal(signal.SIGINT)
        start = time.perf_counter()
        assert process.wait() != 0
        waits.append(time.perf_counter() - start)
    print(f"\nCtrl-C ends a run within {max(waits):.2f} s.")


PARTS = [twenty_million_lines, budgets, interrupts]

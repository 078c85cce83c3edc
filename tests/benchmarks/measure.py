"""Times contenders in turn, each run in a process of its own, and prints what it saw."""

import math
import multiprocessing
import os
import resource
import shutil
import statistics
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

REPEATS = int(os.environ.get("REPEATS", "3"))
FAR_BEHIND = 3  # a peer that takes this many times as long as another is stopped, or not repeated
SET_UP_SECONDS = 4
_clocked = []


@dataclass
class Sample:
    seconds: float
    megabytes: float
    answer: object = None


@contextmanager
def clock():
    """Marks the timed part of a job. A job may warm up first, as only the last part counts."""
    start = time.perf_counter()
    yield
    _clocked[:] = [time.perf_counter() - start, _peak(resource.getrusage(resource.RUSAGE_SELF))]


def job(function, *arguments, **keywords):
    """A contender that calls a function. It gives no sample if it fails or runs out of time."""

    def run(patience=None):
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=_serve, args=(sender, function, arguments, keywords))
        process.start()
        sender.close()
        try:
            return receiver.recv() if receiver.poll(patience) else None
        except EOFError:
            return None
        finally:
            process.kill()
            process.join()

    return run


def apart(function, *arguments, **keywords):
    """Calls a function elsewhere, as a child's peak memory starts at its parent's."""
    return job(function, *arguments, **keywords)().answer


def command(*words, before=None):
    """A contender that runs a whole process. `before` is not timed."""

    def run(patience=None):
        if before:
            before()
        start = time.perf_counter()
        process = subprocess.Popen(map(str, words), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        printed, complaint = process.stdout.read(), process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, complaint.decode()
        return Sample(time.perf_counter() - start, _peak(usage), printed.decode())

    return run


def compare(title, contenders, repeats=REPEATS, rivals=False):
    """Each contender's median, with its ratio to the first one's.

    `rivals` do the same job as the first, so their answers must equal its own. Once one has
    agreed, another that differs is reported and left out.
    """
    samples, faults = {name: [] for name in contenders}, {}
    first, running, best_rival = next(iter(contenders)), dict(contenders), math.inf
    for _ in range(repeats):
        for name, run in list(running.items()):
            is_rival = rivals and name != first
            patience = SET_UP_SECONDS + FAR_BEHIND * best_rival
            sample = run(patience if is_rival and patience < math.inf else None)
            if sample and is_rival and sample.answer != samples[first][0].answer:
                assert best_rival < math.inf, f"{title}: {name} finds {sample.answer}"
                faults[name], sample = f"finds {sample.answer}, unlike the others", None
            samples[name] += [sample] if sample else []
            if sample and is_rival:
                best_rival = min(best_rival, sample.seconds)
            if not sample or (is_rival and sample.seconds > FAR_BEHIND * best_rival):
                del running[name]
    medians = {name: _median(runs) for name, runs in samples.items() if runs}
    print(f"\n{title}")
    for name in contenders:
        if median := medians.get(name):
            ratio = median.seconds / medians[first].seconds
            print(f"  {name:44}{median.seconds:9.3f} s{ratio:8.2f} x{median.megabytes:8.0f} MB")
        else:
            print(f"  {name:44}  {faults.get(name, 'failed, or was stopped far behind')}")
    return medians


def remove(*paths):
    for path in map(Path, paths):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _serve(sender, function, arguments, keywords):
    _clocked[:] = [0, 0]
    answer = function(*arguments, **keywords)
    sender.send(Sample(*_clocked, answer))


def _median(samples):
    seconds = statistics.median(sample.seconds for sample in samples)
    return Sample(seconds, max(sample.megabytes for sample in samples), samples[0].answer)


def _peak(usage):
    return usage.ru_maxrss * 1024 / 1e6

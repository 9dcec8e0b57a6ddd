#!/usr/bin/env python3
"""Times alienist beside its peers, in one run, and prints the tables of docs/speed.md.

    python3 benches/compare.py [peers|exact|systems|scaling|sweeps]...     (all, unless given)

Needs `pip install numba icepool`. alienist's times are of the whole process. A peer's leave out
start-up and compilation. Each figure is the median of runs that take turns.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
GAUNTLET = "peers/gauntlet.toml"


class Run(NamedTuple):
    seconds: float
    cores: float
    megabytes: float
    result: Any


def timed(*command: str | Path) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{command} failed")
    return Run(seconds, (usage.ru_utime + usage.ru_stime) / seconds, usage.ru_maxrss / 1024, json.loads(printed))


def ours(line: str) -> Callable[[], Run]:
    return lambda: timed(HERE.parent / "target/release/alienist", *line.split(), "--json")


def peer(line: str) -> Callable[[], Run]:
    def run() -> Run:
        ran = timed(sys.executable, *f"peers/{line}".split())
        return ran._replace(seconds=ran.result["seconds"])

    return run


def race(*runners: Callable[[], Run], laps: int = 5) -> list[Run]:
    runs = [[run() for run in runners] for _ in range(laps)]
    return [statistics.median_low(each) for each in zip(*runs, strict=True)]


def versus(work: str, mine: Run, theirs: Run, metric: str, slack: float) -> None:
    if abs(mine.result["metrics"][metric]["mean"] - theirs.result[metric]) > slack:
        sys.exit(f"{work}: the peer finds another {metric}, so it is not the same work")
    print(f"| {work} | {mine.seconds:.2f} s | {theirs.seconds:.2f} s | {theirs.seconds / mine.seconds:.1f}x |")


def peers() -> None:
    mine, theirs = race(ours(f"run {GAUNTLET} -n 4M"), peer("gauntlet.py numba-xoshiro 4000000"))
    versus("Gauntlet, 4M campaigns", mine, theirs, "lost_one", 1e-3)
    mine, theirs = race(ours("run peers/fight.toml -n 4M"), peer("fight.py 4000000"))
    versus("Fight, 4M campaigns", mine, theirs, "dead", 1e-3)


def exact() -> None:
    fates = f"run {GAUNTLET} --exact --set recovery.method=none"
    fixed = f"{fates} --set party.1.intelligence=11 --set party.1.personality=11"
    for scores, line in (("fixed", fixed), ("rolled", fates)):
        theirs = peer(f"gauntlet_icepool.py {scores}")()
        versus(f"Exact fates, {scores} scores", race(ours(line))[0], theirs, "lost_one", 1e-9)
    whole = ours(f"run {GAUNTLET} --exact")()
    versus(f"Exact with recovery too ({whole.megabytes:.0f} MB)", whole, theirs, "lost_one", 1e-9)


def systems() -> None:
    files = [GAUNTLET, *(f"scenarios/{file.name}" for file in sorted(HERE.glob("scenarios/*.toml")))]
    runs = race(*(ours(f"run {file} -n 2M") for file in files))
    costs = [run.seconds / sum(step["metrics"]["entered"]["mean"] for step in run.result["steps"]) for run in runs]
    for run, cost in zip(runs, costs, strict=True):
        print(f"| `{run.result['system']}` | {run.seconds:.2f} s | {cost / costs[0]:.2f} |")


def scaling() -> None:
    lines = ["-n 10k", "-n 2M", "-n 20M", "-n 20M --threads 1"]
    lines += [f"-n 2M --set {change}" for change in ("party.1.count=160", "recovery.method=hypnosis")]
    for line, run in zip(lines, race(*(ours(f"run {GAUNTLET} {line}") for line in lines), laps=3), strict=True):
        print(f"| `{line}` | {run.seconds:.2f} s | {run.megabytes:.0f} MB |")


def sweeps() -> None:
    # Every point is the same work as the long run, since nothing reads these two paths.
    grid = f"sweep {GAUNTLET} -n 200k --vary party.1.strength=1..20 --vary party.1.agility=1..20"
    swept, whole = race(ours(grid), ours(f"run {GAUNTLET} -n 80M"), laps=1)
    print(f"Grid: {swept.seconds / whole.seconds:.2f}x one run, {swept.cores:.2f} cores, {swept.megabytes:.0f} MB")
    first, second = ours(f"compare {GAUNTLET} --against step.4.dc=10")().result["variants"]
    for metric in ("dead", "lost_one"):
        widths = [each[metric]["high"] - each[metric]["low"] for each in (first["metrics"], second["metrics"])]
        paired = second["differences"][metric]["high"] - second["differences"][metric]["low"]
        print(f"Paired variance of {metric}: {paired**2 / sum(width**2 for width in widths):.2f} of independent")


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=HERE, check=True)
    parts = {part.__name__: part for part in (peers, exact, systems, scaling, sweeps)}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()

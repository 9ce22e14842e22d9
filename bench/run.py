#!/usr/bin/env python3
"""Time whole runs of dtmigrate on generated or real projects, beside its peers where they are given."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from shapes import SHAPES

BENCH = Path(__file__).resolve().parent
LAUNCHER = BENCH.parent / "dtmigrate"


def measure(command: list[str], out: Path, folder: Path | None) -> tuple[float, float]:
    """Wall seconds and peak resident MB of a command whose last argument is a new output folder."""
    start = time.perf_counter()
    child = subprocess.Popen([*command, str(out)], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    # A real project has work left to do by hand, which is exit code 1.
    if os.waitstatus_to_exitcode(status) not in (0, 1) or not out.exists():
        sys.exit(f"failed: {' '.join(command)} {out}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def commands(project: str, options: argparse.Namespace) -> dict[str, list[str]]:
    runs = {"dtmigrate --no-html": [str(LAUNCHER), "translate", project, "--no-html", "-o"]}
    if not options.no_html:
        runs["dtmigrate"] = [str(LAUNCHER), "translate", project, "-o"]
    if options.beside:
        runs[f"{options.beside} --no-html"] = [options.beside, "translate", project, "--no-html", "-o"]
    if options.sqlglot:
        runs["sqlglot"] = [options.sqlglot, str(BENCH / "peer_sqlglot.py"), project]
    if options.polyglot:
        runs["polyglot"] = ["node", str(BENCH / "peer_polyglot.mjs"), project]
        runs["polyglot --liftoff-only"] = ["node", "--liftoff-only", str(BENCH / "peer_polyglot.mjs"), project]
    return runs


def compare(title: str, project: Path, scratch: Path, options: argparse.Namespace) -> None:
    """The programs take turns, so that a change in the machine's load meets them all."""
    runs = commands(str(project), options)
    results: dict[str, list[tuple[float, float]]] = {label: [] for label in runs}
    for _ in range(options.rounds):
        for label, command in runs.items():
            folder = options.polyglot if label.startswith("polyglot") else None
            results[label].append(measure(command, Path(tempfile.mkdtemp(dir=scratch)) / "out", folder))
    for label, measured in results.items():
        seconds = sorted(taken for taken, _ in measured)
        print(f"{title:>7}  {label:<24} {statistics.median(seconds):.2f} s ({seconds[0]:.2f} to {seconds[-1]:.2f}),"
              f" {max(peak for _, peak in measured):.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", default=["4", "1000", "10000"],
                        help="a size to generate, or the folder of a real project")
    parser.add_argument("--shape", choices=SHAPES, default="layers")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-html", action="store_true", help="leave out the runs that make the page")
    parser.add_argument("--beside", metavar="LAUNCHER", help="another version of dtmigrate")
    parser.add_argument("--sqlglot", metavar="PYTHON", help="a Python that has sqlglot")
    parser.add_argument("--polyglot", metavar="DIR", type=Path, help="a folder where @polyglot-sql/sdk is installed")
    options = parser.parse_args()

    subprocess.run([LAUNCHER, "--version"], check=True)  # It may have to build first.
    for given in options.projects:
        with tempfile.TemporaryDirectory(prefix="dtmigrate-bench-") as scratch:
            project = Path(scratch, "project") if given.isdigit() else Path(given).resolve()
            if given.isdigit():
                SHAPES[options.shape](int(given), project)
            compare(Path(given).name, project, Path(scratch), options)


if __name__ == "__main__":
    main()

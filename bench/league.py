"""Measures what a league itself costs, on Linux. Run it as: scripts/bench league"""

import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

STARTER = "examples/starter.py"
MOST_SECONDS = 10
MOST_SECONDS_FOR_A_CLASS = 240
MOST_MILLISECONDS_TO_CONFINE = 5
MOST_MICROSECONDS_A_MOVE = 100
MOST_GROWTH_KB = 1024  # A game's record is about 1 kB, so keeping them would show.


@dataclass
class Cost:
    """Of one league, not counting its bots' memory and processor time."""

    seconds: float
    microseconds_a_move: float
    peak_kb: int


def peak_kb(process: Path) -> int:
    """The most memory that a process has held, or 0 once it has ended."""
    lines = (process / "status").read_text().splitlines()
    return max((int(line.split()[1]) for line in lines if line.startswith("VmHWM")), default=0)


def read_games(out: str, games: int) -> list[dict[str, Any]]:
    """Stops the benchmark unless there are so many, all played to their end."""
    records = [json.loads(line) for line in Path(out, "games.jsonl").read_text().splitlines()]
    if len(records) != games or any(record["ending"] for record in records):
        sys.exit("The games were not all played out.")
    return records


def measure(program: str, games: int) -> Cost:
    """Plays ultimate between two copies of the Python starter, with two jobs."""
    bot = shlex.join([sys.executable, STARTER])
    with TemporaryDirectory() as out:
        options = f"league --variant ultimate --jobs 2 --games {games} --out".split()
        started, peak = time.monotonic(), 0
        command = [program, *options, out, f"A={bot}", f"B={bot}"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as league:
            process = Path(f"/proc/{league.pid}")
            # It is left unreaped, so that its own time can be read apart from its children's.
            while not os.waitid(os.P_PID, league.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                peak = max(peak, peak_kb(process))
                time.sleep(0.01)
            seconds = time.monotonic() - started
            ticks = sum(map(int, (process / "stat").read_text().split()[13:15]))
        records = read_games(out, games)
    moves = sum(len(record["moves"]) - record["opening"] for record in records)
    cost = Cost(seconds, ticks / os.sysconf("SC_CLK_TCK") * 1e6 / moves, peak)
    print(f"{games} games: {seconds:.1f} s, {cost.microseconds_a_move:.0f} µs a move, {peak} kB")
    return cost


def run(program: str, *options: str) -> float:
    """The seconds that a league takes."""
    started = time.monotonic()
    subprocess.run([program, "league", *options], check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - started


def measure_class(program: str) -> float:
    """Marks 30 copies of the Python starter, with the Python on the PATH and with their reports."""
    with TemporaryDirectory() as download, TemporaryDirectory() as out:
        for number in range(30):
            # Equal bots would play equal games, and make the machine's caches look too good.
            source = Path(STARTER).read_text().replace('turn["seed"]', f'turn["seed"] + {number}00')
            Path(download, f"student{number}.py").write_text(source)
        options = "--variant ultimate --against 1,4,7 --games 20 --jobs 2".split()
        seconds = run(program, *options, "--submissions", download, "--out", out)
        games = read_games(out, 1800)
        page_kb = Path(out, "index.html").stat().st_size // 1000
    print(f"A class, {len(games)} games: {seconds:.0f} s, and a page of {page_kb} kB")
    return seconds


def measure_confinement(program: str) -> float:
    """The milliseconds that it adds to a start, from games that a bot loses by ending at once."""
    games = 1000
    options = ["--games", str(games), "--jobs", "1", "Bot=true", "easy"]
    added = (run(program, *options) - run(program, *options, "--trust")) * 1000 / games
    print(f"Confinement: {added:.1f} ms a start")
    return added


def main(program: str) -> None:
    """Fails if any run misses a target."""
    short, long = [measure(program, 200) for _ in range(3)], measure(program, 1600)
    misses = {
        "time": max(cost.seconds for cost in short) >= MOST_SECONDS,
        "CPU": max(cost.microseconds_a_move for cost in short) >= MOST_MICROSECONDS_A_MOVE,
        "memory": long.peak_kb - min(cost.peak_kb for cost in short) >= MOST_GROWTH_KB,
        "confinement": max(measure_confinement(program) for _ in range(3))
        >= MOST_MILLISECONDS_TO_CONFINE,
        "class": measure_class(program) >= MOST_SECONDS_FOR_A_CLASS,
    }
    if any(misses.values()):
        sys.exit("Missed: " + ", ".join(name for name, missed in misses.items() if missed))


if __name__ == "__main__":
    main(sys.argv[1])

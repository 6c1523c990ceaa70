"""A bot that plays the first legal move, with the habit that its first argument names."""

import json
import os
import subprocess
import sys
import time

habit = sys.argv[1]


def leave_children():
    """One in its process group, and one that tries to leave it."""
    for is_daemon in (False, True):
        subprocess.Popen(["sleep", sys.argv[2]], start_new_session=is_daemon)


def think(milliseconds):
    until = time.process_time() + milliseconds / 1000
    while time.process_time() < until:
        pass


def wait_for(path):
    open(path + ".asked", "w").close()
    while not os.path.exists(path):
        time.sleep(0.01)


def codingame():
    """Checks each list of legal moves against the opponent's moves and its own."""
    taken = set()
    while True:
        last = tuple(map(int, input().split()))
        legal = [tuple(map(int, input().split())) for _ in range(int(input()))]
        assert (last == (-1, -1)) == (len(legal) == 81) and (taken or len(legal) >= 8)
        taken.add(last)
        assert not taken.intersection(legal) and all(0 <= n <= 8 for it in legal for n in it)
        taken.add(legal[-1])
        print(*legal[-1], "good luck", flush=True)


if habit == "codingame":
    codingame()
if habit == "never-reads":
    time.sleep(60)
if habit in ("children", "crash-with-children", "stuck-with-children"):
    leave_children()
for number, line in enumerate(sys.stdin):
    turn = json.loads(line)
    move = "{} {}\n".format(*turn["legal"][0])
    if habit.startswith("crash"):
        sys.exit("<script>alert(1)</script>\x1b[2J")
    if habit.startswith("stuck") or (habit == "slow" and len(turn["moves"]) > 2):
        time.sleep(60)
    for _ in range(2_000 if habit == "floods-output" else 0):
        sys.stdout.write("x" * 10_000)
    if habit == "thinks-once" and number == 1:
        think(int(sys.argv[2]))
    if habit == "waits-for" and number == 1:
        wait_for(sys.argv[2])
    if habit == "floods-errors":
        sys.stderr.write("e" * 3_000_000)
    if habit == "echo":
        sys.stderr.write(line)
    instead = {"illegal": "0 0\n", "debug": f"<b>hm</b>\n{move}", "windows": move[:-1] + "\r\n"}
    sys.stdout.write(instead.get(habit, move))
    if habit != "no-flush":
        sys.stdout.flush()
print("input closed", file=sys.stderr)

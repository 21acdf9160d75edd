#!/usr/bin/env python3
"""Benchmarks making and grading puzzles with the command line.

Usage: benches/datasets.py BINARY [scrambles|reviews|order]...
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from typing import Any

Board = list[int]
BINARY = sys.argv[1]


def run(command: str, requests: list[Any] | None = None) -> tuple[list[Any], float]:
    """Returns a command's JSON replies, and its time in seconds."""
    lines = "".join(f"{json.dumps(request)}\n" for request in requests or [])
    began = time.perf_counter()
    done = subprocess.run([BINARY, *command.split(), "--json"], input=lines, text=True, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()], time.perf_counter() - began


def walk(board: Board, side: int, count: int, rng: random.Random) -> tuple[Board, str]:
    """A random walk that never undoes its last move. It shares no code with slidesolve."""
    board, moves, previous = board.copy(), "", -1
    for _ in range(count):
        blank = board.index(0)
        row, col = divmod(blank, side)
        steps = {"u": (row - 1, col), "d": (row + 1, col), "l": (row, col - 1), "r": (row, col + 1)}
        cells = {move: r * side + c for move, (r, c) in steps.items() if 0 <= r < side and 0 <= c < side}
        move = rng.choice([move for move, cell in cells.items() if cell != previous])
        board[blank], board[cells[move]] = board[cells[move]], 0
        moves, previous = moves + move, blank
    return board, moves


def manhattan(board: Board, side: int) -> int:
    pairs = [(divmod(cell, side), divmod(tile - 1, side)) for cell, tile in enumerate(board) if tile]
    return sum(abs(now[0] - goal[0]) + abs(now[1] - goal[1]) for now, goal in pairs)


def summary(values: list[int]) -> str:
    return f"{statistics.mean(values):.1f} ± {statistics.stdev(values):.1f} (n = {len(values)})"


def scrambles() -> None:
    """Compares the excess over Manhattan distance with that of independent, proven random walks."""
    rng, goal = random.Random(1), [*range(1, 25), 0]
    walks = [walk(goal, 5, 2 * rng.randint(15, 80), rng)[0] for _ in range(8000)]
    # Hardly any board of up to 60 moves has a greater Manhattan distance, and the others are slow to prove.
    walks = [board for board in walks if manhattan(board, 5) <= 52]
    reference = defaultdict(list)
    for reply in run("solve --lines --max-states 10000000", walks)[0]:
        if reply["optimal"]:
            reference[reply["length"]].append(reply["length"] - manhattan(reply["board"], 5))
    for length in (30, 40, 50, 60):
        print(f"5x5 at {length} moves: proven random walks {summary(reference[length])}")
        for flags in ("", "--sampling constructed"):
            [reply], seconds = run(f"scramble --rows 5 --length {length} --count 1000 --seed 1 {flags}")
            excess = [length - manhattan(board, 5) for board in reply["boards"]]
            print(f"  {reply['sampling']}: {summary(excess)} in {seconds:.2f} s")


def reviews() -> None:
    """Each game starts on a random board, wanders, and then follows the solver's path to the goal."""
    rng = random.Random(1)
    for side, wander, games in ((4, 148, 100), (5, 100, 10)):
        times, proven, gaps = [], 0, []
        for board in run(f"scramble --rows {side} --count {games} --seed 1")[0][0]["boards"]:
            middle, moves = walk(board, side, wander, rng)
            moves += run("solve --lines", [middle])[0][0]["moves"]
            [reply], seconds = run("verify --lines --review", [{"board": board, "moves": moves}])
            remaining = reply["review"]["remaining"]
            if any(abs(before - after) != 1 for before, after in pairwise(remaining)):
                sys.exit(f"the review of {board} and {moves} contradicts itself")
            times.append(seconds)
            proven += reply["review"]["proven"]
            gaps.append(remaining[0] - run("solve --lines", [board])[0][0]["length"])
        print(f"{games} games of {side}x{side}: {proven} proven, median {statistics.median(times):.2f} s, ", end="")
        print(f"at most {max(times):.2f} s; the first distance exceeds that of solve by {statistics.mean(gaps):.1f}")


def order() -> None:
    boards = run("scramble --rows 4 --count 1000 --seed 1")[0][0]["boards"]
    for flags in ("", "--order dlru"):
        print(f"1,000 random 4x4 {flags}: {run(f'solve --lines --threads 1 {flags}', boards)[1]:.2f} s")


if __name__ == "__main__":
    benchmarks = {benchmark.__name__: benchmark for benchmark in (scrambles, reviews, order)}
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SLIDESOLVE_CACHE"] = cache
        subprocess.run([BINARY, "tables", "cache", "4x4", "5x5"], check=True, stdout=subprocess.DEVNULL)
        for name in sys.argv[2:] or benchmarks:
            benchmarks[name]()

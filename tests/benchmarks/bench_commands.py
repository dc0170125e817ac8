"""Time whole commands, from an empty cache unless the title says otherwise."""

import tempfile
from pathlib import Path

from benchmarks.timing import time_command


def main(scratch):
    human = "run", "--species", "human", "--out", scratch / "out"
    time_command("human", scratch / "a", *human, "--fresh")
    time_command("the same again", scratch / "a", *human)
    time_command("human by ONMTF", scratch / "paper", *human, "--method", "onmtf", "--fresh")
    time_command("mouse", scratch / "mouse", "run", "--species", "mouse", "--fresh")
    shipped = "run", "--species", "human"
    time_command("shipped human, a new threshold", scratch / "b", *shipped, "--threshold", 0.01)
    time_command("shipped human, all evidence codes", scratch / "c", *shipped, "--evidence", "all")
    other = "--aspect", "MF", "--min-genes", 5
    time_command("shipped human, MF terms of 5 genes", scratch / "d", *shipped, *other)
    time_command("shipped human, evaluation", scratch / "f", "evaluate", "human")
    time_command("--help", scratch / "e", "--help")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

"""Time whole commands, from an empty cache unless the title says otherwise."""

import tempfile
from pathlib import Path

from benchmarks.timing import time_command
from support import REFERENCE, flags, species_inputs


def main(scratch):
    human = "run", *flags(species_inputs("human")), "--out", scratch / "out"
    time_command("human, 500 axes", scratch / "a", *human, "--fresh")
    time_command("the same again", scratch / "a", *human)
    sizes = {"mouse": 300} | (
        {"yeast": 200, "pombe": 200, "rat": 100} if REFERENCE.is_dir() else {}
    )
    for species, axes in sizes.items():
        options = flags(species_inputs(species) | {"dimensions": axes})
        time_command(f"{species}, {axes} axes", scratch / species, "run", *options, "--fresh")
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

"""Save one small run of each lens in today's format. Never replace those of a released one.

Run it from tests/: python -m saved_runs.make
"""

import os
import tempfile
from pathlib import Path

import bioaxes
import made_up
from bioaxes.record import FORMAT_VERSION


def main(scratch):
    os.environ["BIOAXES_HOME"] = str(scratch / "home")
    toy = made_up.organism(scratch)
    files = {role: toy[role] for role in ("network", "annotations", "ontology", "genes")}
    atlas = bioaxes.run(**toy).record.id
    bioaxes.evaluate(atlas)
    bioaxes.measure_stability(atlas, refits=2, starts=1)
    bioaxes.annotate(atlas, axis=3, name="My label", note="A note on an axis")
    others = (
        bioaxes.find_directions(**made_up.study(scratch), genes=toy["genes"]),
        bioaxes.find_facets(**files, facets=2, branch="GO:0000100"),
        bioaxes.train_similarity(**files, folds=2, epochs=2),
    )
    for run in atlas, *(result.record.id for result in others):
        bioaxes.annotate(run, name="Zoë's run", note="A note on the run")
        result = bioaxes.load(run)
        folder = Path(__file__).with_name(f"format-{FORMAT_VERSION}")
        bioaxes.save(result, "run", folder / f"{result.LENS}.zip")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

"""The places of a cell, and the genes that GO finds in each."""

import numpy as np
import pandas as pd

from bioaxes.arrays import incidence, row_sizes
from bioaxes.bundle import Bundle
from bioaxes.data.dataset import Dataset
from bioaxes.data.naming_sets import LARGEST, SETS_FILE, NamingSets
from bioaxes.data.taxa import SPECIES
from bioaxes.paths import PRECOMPUTED

PLACES = {
    # Nucleoplasm, chromatin, nuclear chromosome, complex, body, envelope and periphery, nucleolus,
    # and centromeres and telomeres.
    "Nucleus": (5634, 5654, 785, 228, 140513, 16604, 5635, 34399, 5730, 98687),
    "Cytosol": (5829, 22626),  # Cytosolic ribosome.
    "Mitochondrion": (5739,),
    "Endoplasmic reticulum": (5783,),
    "Golgi apparatus": (5794,),
    "Endosome, vacuole": (5768, 5773),
    "Peroxisome": (5777,),
    # Microtubules, actin, intermediate filaments and contractile fibres.
    "Cytoskeleton": (5856, 15630, 15629, 45111, 43292),
    "Cilium": (5929,),
    # Its intrinsic and extrinsic proteins, regions, complexes, and two sides.
    "Plasma membrane": (5886, 31226, 19897, 98590, 98797, 9897, 9898),
    # Matrix, blood microparticle and lipoprotein. The whole region holds half the cytosol too,
    # by way of exosomes.
    "Extracellular": (31012, 72562, 34358),
    "Plastid": (9536,),
}
"""The numbers of each place's GO terms. The first stands for it. The others also find the genes of
a place that is too large to be among a run's sets."""
LYSOSOMAL_LUMEN = "GO:0043202"
WHOLE_PLACES = [f"GO:{own[0]:07}" for own in PLACES.values()]


def sets_for_the_map(dataset: Dataset) -> NamingSets:
    """Return a run's sets. One of format 1 has only the terms that it tested, which name few
    groups and no places, so if it is of a shipped species, it borrows that atlas's."""
    species = next((own for own, taxon in SPECIES.items() if taxon == dataset.report.taxon), "")
    folder = PRECOMPUTED / "runs" / species
    if SETS_FILE in dataset.bundle.files or not (folder / SETS_FILE).is_file():
        return dataset.naming_sets
    shipped = Dataset(Bundle.of_folder(folder))
    theirs, ours = (own.genes[["entrez"]].reset_index() for own in (shipped, dataset))
    same = theirs[theirs["entrez"] != ""].merge(ours, on="entrez")
    moves = incidence(same["index_x"], same["index_y"], (len(theirs), len(ours)))
    return NamingSets(shipped.naming_sets.sets, shipped.naming_sets.genes @ moves)


def place_sets(naming: NamingSets, *, telling: bool = False) -> NamingSets:
    """Return one set for each place that has genes. The `telling` ones leave out the genes that
    only a vast term, such as the nucleus itself, puts there."""
    parts = [(place, f"GO:{n:07}") for place, own in enumerate(PLACES.values()) for n in own]
    found = pd.DataFrame(parts, columns=["place", "term"])
    found = found.merge(naming.sets[["term"]].reset_index(names="row"))
    kept = np.unique(found["place"].to_numpy(int))
    if telling:
        found = found[row_sizes(naming.genes)[found["row"].to_numpy(int)] <= LARGEST]
    genes = incidence(found["place"], found["row"], (len(PLACES), len(naming.sets))) @ naming.genes
    sets = pd.DataFrame({"term": WHOLE_PLACES, "name": list(PLACES), "source": "GO CC"})
    if naming.sets["term"].isin([LYSOSOMAL_LUMEN]).any():  # Animals' vacuoles go by that name.
        sets["name"] = sets["name"].str.replace("vacuole", "lysosome")
    return NamingSets(sets.take(kept).reset_index(drop=True), genes[kept])

"""How many of human's axes find a counterpart in other species, and how surely."""

import bioaxes
from support import REFERENCE


def yeast(name, taxon):
    folder = REFERENCE / "species"
    return bioaxes.run(
        network=folder / f"{name}.edges.tsv.gz",
        annotations=folder / "gene2go_24taxa.gz",
        genes=folder / "gene_info.gz",
        taxon=taxon,
    )


if __name__ == "__main__":
    human = bioaxes.load("human")
    for other in bioaxes.load("mouse"), yeast("yeast", 559292), yeast("pombe", 4896):
        found, by_terms = (bioaxes.compare(human, other, by=by) for by in (None, "terms"))
        matches = found.chosen("match")
        ends = by_terms.chosen("match")[["axis", "other_axis"]].to_numpy(int)
        print(
            f"{other.name}: {len(matches)} matches, {(matches['shared'] > 2).mean():.0%} share 3 "
            f"genes; {(found.best >= found.weakest).sum()} axes reach {found.weakest}, against "
            f"{(found.chance >= found.weakest).sum(axis=1).mean():.1f} shuffled. By terms "
            f"{len(ends)}, {(found.genes.similarities()[*ends.T] > 0).mean():.0%} share 2."
        )

"""A paragraph for a paper's methods section, true to one analysis."""

import bioaxes
from bioaxes.axes.experiment import candidates, library
from bioaxes.axes.experiment.result import RANKED_SEEDS, Enrichment
from bioaxes.axes.experiment.testing import FEWEST_MEASURED, HIT_Q
from bioaxes.axes.experiment.wording import used_entries
from bioaxes.data import orthologs
from bioaxes.semantics.folding import ALIKE
from bioaxes.semantics.ranked import CORRELATION

CAMERA = (
    "Wu D and Smyth GK (2012) Camera: a competitive gene set test accounting for inter-gene "
    "correlation. Nucleic Acids Research."
)


def methods_paragraph(found: Enrichment) -> str:
    atlas, conditions = found.atlas, found.conditions.values()
    sources = ", ".join(dict.fromkeys(s for own in found.library.sets for s in own.table["source"]))
    sentences = [
        f"The input was analysed with bioaxes {bioaxes.__version__}, as {found.understood}",
        f"Entries were matched to genes by ID, symbol or synonym ({used_entries(found.entries)}).",
        f"We tested the members of the {len(atlas.axes):,} axes of the atlas “{atlas.name}”, among "
        "the genes of its network.",
    ]
    if found.matches.species:
        sentences.insert(2, f"Orthologues were those of {orthologs.SOURCES}.")
    if sources:
        sentences.append(
            f"We also tested gene sets of {library.SMALLEST} to {library.LARGEST} genes from "
            f"{sources} ({'; '.join(found.library.files) or 'as the atlas holds them'})."
        )
    if found.asked["sets"]:
        sentences.append(f"The sets of {found.reports[-1].file} were tested at any size.")
    if rankings := [own for own in conditions if own.listed is None]:
        sides = "on both sides" if rankings[0].given.has_sides else "at the top only"
        sentences.append(
            "In a ranking, the values of a gene's entries were averaged and replaced by the normal "
            f"score of their rank. Each set's mean score was tested {sides} against random genes "
            f"as in cameraPR (Wu and Smyth 2012), with a correlation of {CORRELATION} between a "
            "set's genes and a saddlepoint approximation to the tail."
        )
    if len(rankings) < len(conditions):
        sentences.append("Lists were tested for over-representation by the hypergeometric test.")
    seeds = f" or the {RANKED_SEEDS} genes at each end of a ranking" * bool(rankings)
    sentences += [
        f"Sets with fewer than {FEWEST_MEASURED} measured genes were not tested. Within each "
        "condition, p values were adjusted (Benjamini and Hochberg 1995) over the axes and, "
        f"apart, over the gene sets{', and over our own sets' * bool(found.asked['sets'])}. Hits "
        f"have q ≤ {HIT_Q}. A hit was folded into a better one if the genes behind the two had a "
        f"cosine of at least {ALIKE}.",
        f"Candidate genes were ranked by degree-normalised diffusion from the list{seeds} "
        f"({candidates.STEPS} steps, restart {candidates.RESTART}) over gene pairs weighted by "
        "their shared partners.",
    ]
    return " ".join(sentences)

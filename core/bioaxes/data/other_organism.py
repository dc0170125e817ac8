"""The evidence that a file's genes are not those of the organism under study."""

from collections import Counter

import pandas as pd

from bioaxes.data.gene_tables import GeneTable
from bioaxes.data.genes import BY_SYNONYM, IN_OTHER_CASE, GeneIndex
from bioaxes.data.taxa import SPECIES, describe, short_name

MOUSE, RAT = SPECIES["mouse"], SPECIES["rat"]
FEWEST_TO_JUDGE = 10
ENOUGH_KNOWN = 0.6
ENOUGH_IN_OTHER_CASE = 0.85
"""An organism's own symbols still match when their case is changed. Another's match by chance."""

_OWN_SYMBOLS = {
    RAT: r"Tp[567]3(bp[12])?|RT1-.+|RGD\d{6,}|Olr\d{2,}|Vom[12]r\d+|Rab[79]a|Stx[45]|Supt(5|6|16)h"
    r"|Ube2d2|Pot1|Siah1|Fh|Gpi|G6pd|Pc|Faslg|Tf|Dsg1|Eif2s3|Hbb|Scd|Il4r|Pea15|Kif4a",
    MOUSE: r"Trp[567]3(bp[12])?|H2-.+|\w+Rik|Gm\d+|Olfr\d+|Rab[79]|Stx[45]a|Supt(5|6|16)"
    r"|Ube2d2a|Pot1a|Siah1a|Fh1|Gpi1|G6pdx|Pcx|Fasl|Trf|Dsg1a|Eif2s3x|Hbb-bs|Scd1|Il4ra|Pea15a|Kif4",
}
"""Where the two nomenclatures part: families, and well-connected orthologues in HomoloGene."""
_CAPITALISED_HUMAN = r"Znf\d+|C\d+orf\d+|Hla-.+"
"""Human symbols are often made to look like mouse ones, which also gives Tp53."""


def why_not_of(taxon: int, names: "pd.Index[str]", index: GeneIndex, table: GeneTable) -> str:
    """Return the rest of the sentence 'Its genes …' if they are another organism's, or ''."""
    rodent = mouse_or_rat(names) if taxon in (MOUSE, RAT) else None
    if rodent and rodent != taxon:
        telling = ", ".join(names[names.str.fullmatch(_OWN_SYMBOLS[rodent])][:3])
        return f"are of {describe(rodent)}, as {telling} show, {_remedy(taxon, rodent)}"
    own = sum(map(index.knows_exactly, names.tolist()))
    if own >= ENOUGH_KNOWN * len(names):
        return ""
    twin = {MOUSE: RAT, RAT: MOUSE}.get(taxon)
    known = table.survey(names).drop(index=taxon, errors="ignore")
    # If this organism's own symbols are unknown, only IDs count: a pig's symbols are human ones.
    matches = known["ids"] + known["symbols"] * (known.index != twin) * bool(index.genes)
    if other := clear_winner(matches, max(2 * own + 1, len(names) / 2)):
        return f"are of {describe(other)}, {_remedy(taxon, other)}"
    return _chance_matches(taxon, names, index)


def _chance_matches(taxon: int, names: "pd.Index[str]", index: GeneIndex) -> str:
    """An organism that no table knows still has some names in common with any other."""
    ways = Counter(how for number, how in map(index.find, names.tolist()) if number >= 0)
    matched, most = ways.total(), max(FEWEST_TO_JUDGE, ways.total() / 2)
    if ways[BY_SYNONYM] > most and matched < ENOUGH_KNOWN * len(names):
        how = f"{ways[BY_SYNONYM]:,} match only by an old synonym"
    elif (
        ways[BY_SYNONYM] + ways[IN_OTHER_CASE] > most
        and matched < ENOUGH_IN_OTHER_CASE * len(names)
        and matched < ENOUGH_KNOWN * len(index.genes)  # Else few genes were there to be matched.
    ):
        how = f"{matched - ways['']:,} match only in another letter case or by a synonym"
    else:
        return ""
    return (
        f"do not seem to be of {describe(taxon)}: of {len(names):,}, {how}, and "
        f"{len(names) - matched:,} not at all. Give its own organism's annotations, or correct "
        "--taxon."
    )


def mouse_or_rat(names: "pd.Index[str]") -> int | None:
    """Tell the two apart by the few symbols that they do not share, if enough of those are here."""
    votes = {taxon: int(names.str.fullmatch(own).sum()) for taxon, own in _OWN_SYMBOLS.items()}
    if votes[RAT] >= max(2, 4 * votes[MOUSE], names.str.fullmatch(_CAPITALISED_HUMAN).sum() + 1):
        return RAT
    return MOUSE if votes[MOUSE] >= max(2, 4 * votes[RAT]) else None


def clear_winner(votes: "pd.Series[int]", at_least: float) -> int | None:
    """Return the taxon that has enough votes, and twice those of the next."""
    ranked = votes.sort_values(ascending=False, kind="stable")
    first, second, *_ = [*ranked.tolist(), 0, 0]
    return int(ranked.index[0]) if first >= max(at_least, 2 * second, 1) else None


def _remedy(taxon: int, other: int) -> str:
    return (
        f"but the analysis is of {describe(taxon)}. Give files that are all for "
        f"{short_name(taxon)} or all for {short_name(other)}."
    )

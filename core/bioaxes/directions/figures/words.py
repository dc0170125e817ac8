"""What the figures and the page say of functions and samples."""

from typing import Any

import pandas as pd

from bioaxes.directions.region import Region
from bioaxes.directions.saved_inputs import SavedInputs
from bioaxes.directions.settings import LEVEL, Cut
from bioaxes.figures.text import abbreviated, markup, wrap
from bioaxes.wording import plural, sentence_case

CUTS: dict[Cut, str] = {"q": "q", "p": "p", "p_published": "published p"}


def rule(cut: Cut) -> str:
    return f"{CUTS[cut]} < {LEVEL}"


def small(value: float) -> str:
    return "not tested" if pd.isna(value) else f"{value:.2g}" if value >= 1e-4 else f"{value:.0e}"


def where(region: Region) -> str:
    return f" in {region.name}" if region.name else ""


def short_name(name: str) -> str:
    return sentence_case(abbreviated(name))


def with_alike(term: dict[Any, Any]) -> str:
    return short_name(term["name"]) + f" (+{term['alike']})" * bool(term["alike"])


def choosing(term: str) -> dict[str, str]:
    """Return what a click on a function changes in the view."""
    return {"term": term, "gene": "", "axis": "", "colour": ""}


def depth_name(run: SavedInputs) -> str:
    return "sequencing depth" if run.summary["units"] == "counts" else "total expression"


def depth_hover(run: SavedInputs, r: float) -> str:
    done = "It was divided out." if run.factors is not None else "It was not divided out."
    facts = [f"r = {r:.2f} along this direction", done]
    return f"<b>{sentence_case(depth_name(run))}</b><br>{markup(facts)}"


def term_hover(term: dict[Any, Any]) -> str:
    tests = f"q {small(term['q'])}, p {small(term['p'])}, published p {small(term['p_published'])}"
    facts = [plural(term["size"], "informative gene"), tests]
    return f"<b>{markup(wrap(term['name'], 26))}</b><br>{markup(facts)}"


def gene_hover(gene: dict[Any, Any]) -> str:
    facts = [*filter(None, wrap(gene["name"], 26)), f"r = {gene['r']:.2f} along this direction"]
    return f"<b>{markup([gene['symbol']])}</b><br>{markup(facts)}"


def nothing_passes(region: Region, cut: Cut) -> str:
    """Say that no function is significant, and what to try."""
    if region.terms.empty:
        return "No gene set has enough informative genes here to be tested. Take more samples."
    tested, by_p = len(region.terms), len(region.significant("p"))
    text = f"None of {plural(tested, 'tested set')} has {rule(cut)}."
    if cut == "q" and by_p:
        return (
            f"{text} {by_p:,} have {rule('p')}, where chance would give {LEVEL * tested:,.0f}: "
            "choose p to see them."
        )
    return f"{text} Try more samples or other gene sets."

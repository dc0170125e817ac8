"""The headline numbers, and the card on the chosen function or gene."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from bioaxes.directions.figures.words import nothing_passes, rule, small, where
from bioaxes.directions.findings import angles
from bioaxes.directions.settings import LEVEL
from bioaxes.wording import plural, sentence_case
from bioaxes_dashboard.components.basics import attributes, stat, tip
from bioaxes_dashboard.databases import term_page
from bioaxes_dashboard.pages.directions.setup import funnel
from bioaxes_dashboard.pages.directions.shown import Shown
from bioaxes_dashboard.pages.directions.tips import TIPS
from bioaxes_dashboard.wording import for_form

MOST_CHIPS = 60


def facts(shown: Shown) -> list[Any]:
    region, cut = shown.region, shown.view.cut
    of_all = f" of {len(region.run.samples):,}" if region.name else ""
    summary, link = region.run.summary, shown.place.link(tab="inputs")
    units = for_form(summary["units_account"], "directions")
    about = attributes(data_tip=f"Expression was read as {units}.")
    caution = html.A("Units assumed", href=link, className="badge chance-level", **about)
    return [
        stat(f"{len(region.rows):,}", f"{of_all} samples", TIPS["samples"]),
        stat(f"{len(region.genes):,}", "informative genes", funnel(region.findings.steps)),
        stat(f"{len(region.terms):,}", "sets tested", TIPS["tested"]),
        stat(f"{len(region.significant(cut)):,}", f"with {rule(cut)}", TIPS[cut]),
        caution if summary.get("units_assumed") else None,
    ]


def detail(shown: Shown) -> list[Any]:
    view, run = shown.view, shown.region.run
    if view.gene and (not view.term or shown.place.query.get("figure") == "ring"):
        return _gene(shown, run.find_gene(view.gene))
    return _term(shown, run.find_term(view.term)) if view.term else _guide(shown)


def _guide(shown: Shown) -> list[Any]:
    region, place, cut = shown.region, shown.place, shown.view.cut
    if region.significant(cut).empty:
        helps = cut == "q" and len(region.significant("p"))
        more = html.A(f"Show {rule('p')}", href=place.link(cut="p"), className="button small")
        title = html.H2(f"Nothing is significant{where(region)}")
        return [title, html.P(nothing_passes(region, cut)), html.Div(more if helps else None)]
    if region.name:
        link = html.A("Compare with all samples", href=place.link(figure="comparison"))
        text = (
            "Its genes were filtered, mapped and tested again, so it can show what the whole map "
            "hides. Turn is the angle between a function's local and global direction. "
        )
        return [html.H2(f"A closer look at {region.name}"), html.P([text, link])]
    steps = [
        "An arrow points where a function's genes rise together.",
        "Click a function or a gene to colour the samples by it.",
        "Draw around some samples to interpret only those.",
        "The test compares gene sets; it cannot tell whether the embedding is right.",
    ]
    return [html.H2("Which functions point where?"), html.Ul([html.Li(step) for step in steps])]


def _term(shown: Shown, row: int) -> list[Any]:
    region, place = shown.region, shown.place
    names: Any = region.run.all_sets.loc[row]
    url = term_page(names["id"])
    source = [html.A(names["id"], href=url, target="_blank", rel="noreferrer")] if url else []
    head = _head(sentence_case(names["name"]), place.link(term=None, gene=None))
    if row not in region.terms.index:
        settings = region.run.settings
        text = (
            f"Not tested{where(region)}: a set needs {settings.min_genes} to {settings.max_genes} "
            "informative genes."
        )
        return [head, html.P(text), html.P(source)]
    term, members = region.terms.loc[[row]], region.members(row)
    numbers = [_number("q", small(term["q"].item()), "q", is_strong=term["q"].item() < LEVEL)]
    numbers += [_number("p", small(term["p"].item()), "p")]
    numbers += [_number("published p", small(term["p_published"].item()), "p_published")]
    numbers += [_number("direction", f"{angles(term, shown.view.plane)[0]:.0f}°", "angle")]
    if region.name and pd.notna(term["turn"].item()):
        numbers.append(_number("turn", f"{term['turn'].item():.0f}°", "turn"))
    chips = [
        _chip(
            gene["symbol"],
            place.link(gene=None if gene["gene"] == shown.view.gene else gene["gene"]),
            f"{gene['name'] or gene['symbol']}: {gene['share']:.0%} of the eigengene; "
            f"r = {gene['r']:.2f}",
            strength=gene["share"] ** 0.5,
            is_current=gene["gene"] == shown.view.gene,
        )
        for gene in members.head(MOST_CHIPS).to_dict("records")
    ]
    title = html.Span(plural(len(members), "gene"), className="caps", **tip(TIPS["share"]))
    more = len(members) - len(chips)
    rest = html.Span(f"and {more} more, in the table's export" if more else "", className="muted")
    lead = f"{members['symbol'].iloc[0]} makes {members['share'].iloc[0]:.0%} of the eigengene. "
    return [
        head,
        html.Div(numbers, className="numbers"),
        html.P([lead, *source], className="muted"),
        html.Div([title, *chips, rest], className="keywords"),
    ]


def _gene(shown: Shown, row: int) -> list[Any]:
    region, place = shown.region, shown.place
    names: Any = region.run.all_genes.loc[row]
    head = _head(" · ".join(filter(None, names[["symbol", "name"]])), place.link(gene=None))
    share = f"{np.count_nonzero(region.expression(row)) / len(region.rows):.0%}"
    numbers = [_number("detected in", share, "detected")]
    if row not in region.genes.index:
        text = f"Not informative{where(region)}: it is no marker, or follows the map too weakly."
        return [head, html.Div(numbers, className="numbers"), html.P(text, className="muted")]
    gene = region.genes.loc[[row]]
    numbers += [_number("r", f"{gene['r'].item():.2f}", "r")]
    numbers += [_number("direction", f"{angles(gene, shown.view.plane)[0]:.0f}°", "angle")]
    own = region.terms[region.run.members[:, [row]].toarray()[region.terms.index, 0]]
    chips = [
        _chip(
            term["name"],
            place.link(term=term["term"], gene=None, figure=None),
            f"q {small(term['q'])}, p {small(term['p'])}",
            strength=float(term["q"] < LEVEL),
        )
        for term in own.head(MOST_CHIPS).to_dict("records")
    ]
    title = f"In {plural(len(own), 'tested set')}{', best first' * (len(own) > 1)}"
    listing = html.Div([html.Span(title, className="caps"), *chips], className="keywords")
    return [head, html.Div(numbers, className="numbers"), listing]


def _head(title: str, without: str) -> html.Header:
    about = attributes(aria_label="Clear the choice", data_tip="Clear the choice")
    return html.Header(
        [html.H2(title), html.A("×", href=without, className="button small", **about)]
    )


def _number(name: str, value: str, meaning: str, *, is_strong: bool = False) -> html.Span:
    look = "strong" if is_strong else ""
    return html.Span([f"{name} ", html.B(value, className=look)], **tip(TIPS[meaning]))


def _chip(
    text: str, href: str, meaning: str, *, strength: float, is_current: bool = False
) -> html.A:
    style: Any = {"--strength": f"{25 + 75 * strength:.0f}%"}
    about = attributes(data_tip=meaning, aria_current=str(is_current).lower())
    return html.A(text, href=href, className="keyword", style=style, **about)

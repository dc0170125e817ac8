"""The headline numbers, and the card on the chosen function or gene."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from bioaxes.directions.figures.words import choosing, nothing_passes, rule, small, where
from bioaxes.directions.findings import angles
from bioaxes.directions.settings import LEVEL
from bioaxes.wording import plural, sentence_case
from bioaxes_dashboard.components.basics import attributes, stat
from bioaxes_dashboard.databases import term_page
from bioaxes_dashboard.pages.directions import apart
from bioaxes_dashboard.pages.directions.card_parts import MOST_CHIPS, chip, chips, fact, heading
from bioaxes_dashboard.pages.directions.setup import funnel
from bioaxes_dashboard.pages.directions.shown import Shown
from bioaxes_dashboard.pages.directions.tips import TIPS
from bioaxes_dashboard.wording import for_form


def facts(shown: Shown) -> list[Any]:
    region, cut = shown.region, shown.view.cut
    of_all = f" of {len(region.run.samples):,}" if region.name else ""
    if shown.apart:
        return apart.facts(shown, shown.apart) + _cautions(shown)
    return [
        stat(f"{len(region.rows):,}", f"{of_all} samples", TIPS["samples"]),
        stat(f"{len(region.genes):,}", "informative genes", funnel(region.findings.steps)),
        stat(f"{len(region.terms):,}", "sets tested", TIPS["tested"]),
        stat(f"{len(region.significant(cut)):,}", f"with {rule(cut)}", TIPS[cut]),
        *_cautions(shown),
    ]


def _cautions(shown: Shown) -> list[Any]:
    run, cautions = shown.region.run, {}
    if run.summary.get("units_assumed"):
        units = for_form(run.summary["units_account"], "directions")
        cautions["Units assumed"] = f"Expression was read as {units}."
    is_raw = run.summary["units"] == "counts" and run.factors is None
    if is_raw and (run.depth or not shown.apart):  # `apart` normalises a run of version 0.1.
        cautions["Not normalised"] = (
            "Functions may point along sequencing depth. Recompute under Inputs to take it out."
        )
    link = shown.place.link(tab="inputs")
    return [
        html.A(text, href=link, className="badge chance-level", **attributes(data_tip=meaning))
        for text, meaning in cautions.items()
    ]


def detail(shown: Shown) -> list[Any]:
    view, run = shown.view, shown.region.run
    if shown.apart:
        return apart.card(shown, shown.apart)
    if view.gene and (not view.term or shown.place.query.get("figure") == "ring"):
        return _gene(shown, run.find_gene(view.gene))
    return _term(shown, run.find_term(view.term)) if view.term else _guide(shown)


def _guide(shown: Shown) -> list[Any]:
    region, place, cut = shown.region, shown.place, shown.view.cut
    subject = "these samples" if region.name else "each class"
    contrast = html.A(
        f"What sets {subject} apart?", href=place.link(figure="apart"), className="in-text"
    )
    if region.significant(cut).empty:
        helps = cut == "q" and len(region.significant("p"))
        more = html.A(f"Show {rule('p')}", href=place.link(cut="p"), className="button small")
        title = html.H2(f"Nothing is significant{where(region)}")
        why = html.P([nothing_passes(region, cut), " ", contrast])
        return [title, why, html.Div(more if helps else None)]
    if region.name:
        link = html.A("Compare with all samples", href=place.link(figure="comparison"))
        text = (
            "Its genes were filtered, mapped and tested again, so it can show what the whole map "
            "hides. Turn is the angle between a function's local and global direction. "
        )
        return [html.H2(f"A closer look at {region.name}"), html.P([text, link]), contrast]
    steps: list[Any] = [
        ["An arrow points where a function's genes rise together. ", contrast],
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
    head = heading(sentence_case(names["name"]), place.link(term=None, gene=None))
    if row not in region.terms.index:
        settings = region.run.settings
        text = (
            f"Not tested{where(region)}: a set needs {settings.min_genes} to {settings.max_genes} "
            "informative genes."
        )
        return [head, html.P(text), html.P(source)]
    term, members = region.terms.loc[[row]], region.members(row)
    numbers = [fact("q", small(term["q"].item()), "q", is_strong=term["q"].item() < LEVEL)]
    numbers += [fact("p", small(term["p"].item()), "p")]
    numbers += [fact("published p", small(term["p_published"].item()), "p_published")]
    numbers += [fact("direction", f"{angles(term, shown.view.plane)[0]:.0f}°", "angle")]
    if region.name and pd.notna(term["turn"].item()):
        numbers.append(fact("turn", f"{term['turn'].item():.0f}°", "turn"))
    genes = [
        chip(
            gene["symbol"],
            place.link(gene=None if gene["gene"] == shown.view.gene else gene["gene"], colour=None),
            f"{gene['name'] or gene['symbol']}: {gene['share']:.0%} of the eigengene; "
            f"r = {gene['r']:.2f}",
            strength=gene["share"] ** 0.5,
            is_current=gene["gene"] == shown.view.gene,
        )
        for gene in members.head(MOST_CHIPS).to_dict("records")
    ]
    more = len(members) - len(genes)
    rest = html.Span(f"and {more} more, in the table's export" if more else "", className="muted")
    lead = f"{members['symbol'].iloc[0]} makes {members['share'].iloc[0]:.0%} of the eigengene. "
    return [
        head,
        html.Div(numbers, className="numbers"),
        html.P([lead, *source], className="muted"),
        chips(plural(len(members), "gene"), "share", [*genes, rest]),
        _alike(shown, row),
    ]


def _alike(shown: Shown, row: int) -> html.Div | None:
    leaders = shown.region.leaders(shown.view.cut)
    others = leaders.index[(leaders == leaders.get(row)) & (leaders.index != row)]
    links = [_term_chip(shown, own) for own in shown.region.terms.loc[others].to_dict("records")]
    return chips(f"{len(links)} alike", "alike", links[:MOST_CHIPS]) if links else None


def _term_chip(shown: Shown, term: dict[Any, Any], **changes: None) -> html.A:
    return chip(
        term["name"],
        shown.place.link(**choosing(term["term"]), **changes),
        f"q {small(term['q'])}, p {small(term['p'])}",
        strength=float(term["q"] < LEVEL),
    )


def _gene(shown: Shown, row: int) -> list[Any]:
    region, place = shown.region, shown.place
    names: Any = region.run.all_genes.loc[row]
    head = heading(" · ".join(filter(None, names[["symbol", "name"]])), place.link(gene=None))
    share = f"{np.count_nonzero(region.expression(row)) / len(region.rows):.0%}"
    numbers = [fact("detected in", share, "detected")]
    if row not in region.genes.index:
        text = f"Not informative{where(region)}: it is no marker, or follows the map too weakly."
        return [head, html.Div(numbers, className="numbers"), html.P(text, className="muted")]
    gene = region.genes.loc[[row]]
    numbers += [fact("r", f"{gene['r'].item():.2f}", "r")]
    numbers += [fact("direction", f"{angles(gene, shown.view.plane)[0]:.0f}°", "angle")]
    own = region.terms[region.run.members[:, [row]].toarray()[region.terms.index, 0]]
    links = [_term_chip(shown, t, figure=None) for t in own.head(MOST_CHIPS).to_dict("records")]
    title = f"In {plural(len(own), 'tested set')}{', best first' * (len(own) > 1)}"
    return [head, html.Div(numbers, className="numbers"), chips(title, "", links)]

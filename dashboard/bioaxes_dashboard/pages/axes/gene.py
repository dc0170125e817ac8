"""One gene: its axes, its terms, and the functions suggested for it."""

from typing import Any, cast

from dash import html

from bioaxes.axes.counterparts import counterparts
from bioaxes.axes.export.questions import gene_of
from bioaxes.axes.neighbourhood import axes_with
from bioaxes.axes.profiles import GeneProfile
from bioaxes.axes.settings import AxesView
from bioaxes.axes.suggestions import METHODS, SHOWN
from bioaxes.errors import BioaxesError
from bioaxes.wording import capitalised, plural
from bioaxes_dashboard.components.basics import axis_list, card, notice, outside_link, switch, tip
from bioaxes_dashboard.components.export_dialog import export_button
from bioaxes_dashboard.components.figure import figure_slot
from bioaxes_dashboard.components.grid import clickable_grid, number, words
from bioaxes_dashboard.components.live import Fragment, fragment
from bioaxes_dashboard.databases import GENE_PAGE
from bioaxes_dashboard.glossary import SUGGESTING, TIPS
from bioaxes_dashboard.state import Place, link, open_atlas

REBUILT_BY = "run", "edits", "gene"


def across_runs(place: Place, run: str) -> dict[str, Any]:
    """Go to the gene's orthologue. `source` and `of` say which gene of which run led there."""
    query = place.query
    came = {"source": place.run, "of": query["gene"]} if "gene" in query else query
    came = {name: came.get(name) for name in ("source", "of")}
    try:
        return came | {"gene": _counterparts(Place(**came, run=run))[0]}
    except BioaxesError:  # The page says why.
        return came


def _counterparts(place: Place) -> list[str]:
    source, gene = (str(place.query.get(name)) for name in ("source", "of"))
    return counterparts(gene, open_atlas(source), place.atlas)


def layout(place: Place) -> Any:
    if "gene" not in place.query:
        if "of" in place.query:
            _counterparts(place)
        return notice("No gene chosen", "Search for one at the top, and choose its profile.")
    _profile(place)
    parts = [
        fragment("gene-head", "page-head"),
        card(
            "Its axes",
            fragment("memberships", "memberships"),
            figure_slot("gene"),
            tools=export_button("gene"),
            className="bars",
        ),
        fragment("suggestions", "card"),
        fragment("gene-terms", "card"),
    ]
    return html.Div(parts, className="axes-page profile-page")


def _profile(place: Place) -> GeneProfile:
    return gene_of(place.atlas, place.view(AxesView))


def _head(place: Place) -> list[Any]:
    found = _profile(place)
    gene = found.gene
    about = capitalised(gene["description"] or gene["name"])
    facts = [about != gene["symbol"] and about, plural(gene["partners"], "interaction partner")]
    title = html.Div(
        [html.H1(gene["symbol"]), html.P([" · ".join(filter(None, facts)), *_origin(place)])]
    )
    entrez = gene["entrez"]
    return [title, outside_link(f"NCBI Gene {entrez}", GENE_PAGE + entrez) if entrez else None]


def _origin(place: Place) -> list[Any]:
    """Say whose orthologue the gene is, if the user came from another species."""
    try:
        found, source = _counterparts(place), open_atlas(place.query["source"])
        own = gene_of(source, AxesView(gene=place.query["of"])).gene["symbol"]
    except BioaxesError:
        return []
    if source.dataset.report.taxon in (None, place.atlas.dataset.report.taxon):
        return []
    words: list[Any] = [f" · orthologue of {own} in “{source.name}”"]
    others = place.atlas.genes[place.atlas.genes["gene"].isin(found)]
    for gene, symbol in others[["gene", "symbol"]].to_numpy():
        if gene != place.query["gene"]:
            words += [", as is ", html.A(symbol, href=place.link(gene=gene))]
    return words


def _memberships(place: Place) -> list[Any]:
    atlas, gene = place.atlas, _profile(place).gene
    axes = axes_with(atlas, cast(int, gene.name))
    if axes.empty:
        return []
    links = [
        link("axes", run=place.run, axis=axis, tab="network", highlight=gene["gene"])
        for axis in axes.index.tolist()
    ]
    details = [
        f"Binds {bound:.0f} of the {members - 1:.0f} other members; weight {weight:.2f}"
        for bound, members, weight in axes[["binds", "members", "weight"]].to_numpy()
    ]
    title = html.P("Member of", className="caps", **tip(TIPS["members"]))
    return [title, axis_list(axes, links, details)]


def _suggestions(place: Place) -> list[Any]:
    found, test = _profile(place), place.atlas.suggestion_test
    names = {
        name: f"{title} {test['methods'][name]['precision']:.0%}" if test["methods"] else title
        for name, title in METHODS.items()
    }
    methods = switch(names, found.method, {name: place.link(method=name) for name in METHODS})
    measured = "Too few genes have terms to measure how often such suggestions are right."
    if test["methods"]:
        measured = (
            f"Percentages: how many of the first {SHOWN} suggestions were right for "
            f"{test['genes']:,} genes whose terms were hidden. The commonest terms get "
            f"{test['commonest_terms_precision']:.0%}."
        )
    columns = [
        words("name", "Term that the gene lacks", flex=1.3),
        number("precision", "Precision", 74, "percent"),
        number("partners", "Partners", 66, tip="voting_partners"),
        number("axis", "Axis", 44, tip="suggesting_axis"),
        words("label", "Its label", tip="suggesting_axis"),
    ]
    links = [link("term", run=place.run, term=term) for term in found.suggestions["term"]]
    title = html.H2("Suggested functions", **tip(SUGGESTING[found.method]))
    return [
        html.Header([title, export_button("suggestions")], className="card-head"),
        html.Div([methods, html.Small(measured)], className="methods"),
        clickable_grid("suggestion-table", found.suggestions.assign(link=links), columns),
    ]


def _terms(place: Place) -> list[Any]:
    terms = _profile(place).terms
    if terms.empty:
        why = f"None of the {place.atlas.annotation_type} terms that this run tested has the gene."
        return [html.H2("No known terms"), html.P(why)]
    columns = [
        words("name", "Term"),
        number("genes", "Genes", 58, tip="term_genes"),
        number("axis", "Its axis", 62),
    ]
    rows = terms.assign(link=[link("term", run=place.run, term=term) for term in terms["term"]])
    head = [html.H2(plural(len(terms), "known term")), export_button("gene-terms")]
    return [html.Header(head, className="card-head"), clickable_grid("own-terms", rows, columns)]


FRAGMENTS: dict[str, Fragment] = {
    "gene-head": _head,
    "memberships": _memberships,
    "suggestions": _suggestions,
    "gene-terms": _terms,
}

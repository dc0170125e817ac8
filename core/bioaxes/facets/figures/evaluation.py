"""How the starts converged, and how the facets fit a gold standard."""

from bioaxes.errors import SettingError
from bioaxes.facets.figures.colours import facet_colour
from bioaxes.facets.result import Facets
from bioaxes.figures.chart import PADDING, Chart
from bioaxes.figures.style import Style
from bioaxes.figures.text import ems, escape
from bioaxes.wording import plural

NO_GOLD = "This run has no gold standard. Start one with --gold."


def convergence(facets: Facets, style: Style) -> Chart:
    """Draw the terms that changed facet in each round, as in the paper's Figure 6."""
    tolerance = facets.settings.tolerance
    caption = f"A start stops once fewer than {tolerance} terms change facet (dashed line)."
    chart = Chart("Convergence", caption, facets.rounds, style)
    if facets.rounds["moved"].isna().all():
        return chart.say("Each start had one round, so no term could move.")
    line = {"color": style.colours.muted, "width": 1, "dash": "dash"}
    chart.layout["shapes"] = [
        {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": line}
        | {"y0": tolerance, "y1": tolerance}
    ]
    return _curves(chart, facets, "moved", "Terms that changed facet", rangemode="tozero")


def objective(facets: Facets, style: Style) -> Chart:
    caption = "The start that ends highest is kept. The objective need not rise in every round."
    chart = Chart("Objective", caption, facets.rounds, style)
    return _curves(chart, facets, "objective", "Objective")


def _curves(chart: Chart, facets: Facets, column: str, title: str, **y_axis: str) -> Chart:
    style, colours, names = chart.style, chart.style.colours, []
    kept_last = facets.starts.sort_values("kept", kind="stable")
    for start, kept in kept_last[["start", "kept"]].to_numpy():
        rounds = facets.rounds[facets.rounds["start"] == start].dropna(subset=column)
        name = f"Kept: start {start}" if kept else "Other starts"
        chart.traces.append(
            {"type": "scatter", "mode": "lines+markers", "name": name, "legendgroup": name}
            | {"x": rounds["round"].tolist(), "y": rounds[column].tolist()}
            | {"line": {"color": colours.accent if kept else colours.faint, "width": 1.2 + kept}}
            | {"marker": {"size": 6 if kept else 4}, "showlegend": name not in names}
            | {"hovertemplate": f"Start {start}, round %{{x}}: %{{y:.4~g}}<extra></extra>"}
        )
        names.append(name)
    last = int(facets.rounds["round"].max())
    ticks = {"showline": True, "ticks": "outside", "fixedrange": True}
    chart.layout["xaxis"] = ticks | {"title": {"text": "Round"}, "dtick": 1 + last // 16}
    chart.layout["xaxis"]["range"] = [0.6, last + 0.4]
    chart.layout["yaxis"] = ticks | {"title": {"text": title}, "showgrid": True} | y_axis
    below = chart.legend(list(dict.fromkeys(names))) + 3.4 * style.font
    height = min(chart.room - below, 0.55 * style.width)
    chart.frame(height, left=4.8 * style.font, right=style.font, bottom=below)
    return chart


def gold_scores(facets: Facets, style: Style) -> Chart:
    """Draw each facet's Jaccard index with the gold standard, beside three baselines."""
    if (gold := facets.gold) is None:
        raise SettingError(NO_GOLD)
    sets = f"the {plural(gold['sets'].iloc[0], 'set')} of {facets.record.inputs['gold'].file}"
    caption = f"Pairs of proteins that share a module, against those that share one of {sets}."
    chart = Chart("Agreement with the gold standard", caption, gold, style)
    names = [escape(name) for name in gold["method"]]
    colours = [facet_colour(n) if n else style.colours.faint for n in gold["facet"].fillna(0)]
    chart.traces.append(
        {"type": "bar", "orientation": "h", "y": names, "x": gold["jaccard"].tolist()}
        | {"marker": {"color": colours}, "texttemplate": "%{x:.4f}", "textposition": "outside"}
        | {"cliponaxis": False, "hoverinfo": "text"}
        | {
            "hovertext": [
                f"precision {precision:.1%}, recall {recall:.1%}<br>sets matched: {matched}"
                for precision, recall, matched in gold[["precision", "recall", "sets_matched"]]
                .astype(object)
                .to_numpy()
            ]
        }
    )
    title = {"text": "Jaccard index with the gold standard"}
    chart.layout["xaxis"] = {"title": title, "showgrid": True, "fixedrange": True}
    chart.layout["xaxis"]["range"] = [0, max(gold["jaccard"].max(), 1e-3) * 1.02]
    chart.layout["yaxis"] = {"autorange": "reversed", "fixedrange": True, "ticksuffix": " "}
    left, below = max(map(ems, names)) * style.font + PADDING, 3.2 * style.font
    height = min(chart.room - below, 2.4 * style.font * len(names))
    chart.frame(height, left=left, right=3.4 * style.font, bottom=below)
    return chart

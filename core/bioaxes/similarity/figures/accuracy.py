"""How well the model and the other methods do on unseen genes, and how training went."""

from bioaxes.errors import SettingError
from bioaxes.figures.bars import Bar, draw_bars
from bioaxes.figures.chart import Chart
from bioaxes.figures.style import Style
from bioaxes.similarity.metrics import leading
from bioaxes.similarity.result import Similarity
from bioaxes.similarity.settings import JACCARD, MEASURES, METRICS, MODEL, RIDGE
from bioaxes.wording import plural

SHOWN_METHODS = 11


def comparison(result: Similarity, metric: str, style: Style) -> Chart:
    """Set deepSimDEF beside the controls and the best variant of each classic measure."""
    scores, metrics = result.scores, list(result.held_out_scores)
    metric = metric.strip().lower() or metrics[0]
    if metric not in metrics:
        problem = f"This run has no metric '{metric[:30]}'. Choose from {', '.join(metrics)}."
        raise SettingError(problem, field="metric")
    table = scores[scores["metric"] == metric].sort_values("value", ascending=False, kind="stable")
    by_method, folds = table.dropna(subset="value").set_index("method"), result.summary["folds"]
    caption = (
        f"The same {table['pairs'].iloc[0]:,} pairs of unseen genes for every method, in "
        f"{plural(folds, 'fold')}{' (mean and standard deviation)' * (folds > 1)}. "
        "Each classic measure is shown at its best."
    )
    chart = Chart(f"{METRICS[metric]} on unseen genes", caption, table, style)
    if by_method.empty:
        return chart.say("No method's scores differ between these pairs.")
    groups = {MEASURES[MODEL]: "Learned", RIDGE: "Control", JACCARD: "Control"}
    shown = by_method.loc[leading(by_method["value"], SHOWN_METHODS)].fillna(0)
    bars = [
        Bar(str(name), row["value"], groups.get(str(name), "Classic"), error=row["sd"])
        for name, row in shown.iterrows()
    ]
    palette = style.colours
    colours = {"Learned": palette.accent, "Classic": palette.faint, "Control": palette.muted}
    draw_bars(chart, bars, title=METRICS[metric], colours=colours, digits=3)
    return chart


def loss_curves(result: Similarity, style: Style) -> Chart:
    table, design, palette = result.losses(), result.needed_model.design, style.colours
    caption = f"Epoch {design.best_epoch} was best on the validation genes. Dropout raises the "
    caption += "training loss." + " This is the first fold." * (result.summary["folds"] > 1)
    chart = Chart("Training deepSimDEF", caption, table, style)
    curves = {"Training": palette.muted, "Validation": palette.accent}
    for name, colour in curves.items():
        chart.traces.append(
            {"type": "scatter", "name": name, "line": {"color": colour}}
            | {"x": table["epoch"].tolist(), "y": table[f"{name.lower()}_loss"].tolist()}
            | {"mode": "lines" if len(table) > 1 else "markers"}
            | {"hovertemplate": f"Epoch %{{x}}: {name.lower()} loss %{{y:.3f}}<extra></extra>"}
        )
    best = {"type": "line", "x0": design.best_epoch, "x1": design.best_epoch, "yref": "paper"}
    line = {"color": palette.faint, "dash": "dot", "width": 1.5}
    chart.layout["shapes"] = [best | {"y0": 0, "y1": 1, "line": line}]
    loss = "Cross-entropy" if design.task == "classification" else "Squared error / variance"
    chart.layout["xaxis"] = {"title": {"text": "Epoch"}, "ticks": "outside", "showline": True}
    chart.layout["xaxis"] |= {"dtick": 1} if len(table) < 8 else {}
    chart.layout["yaxis"] = {"title": {"text": loss}, "showgrid": True}
    bottom = chart.legend(list(curves)) + 3.2 * style.font
    height = min(chart.room - bottom - 6, 24 * style.font)
    chart.frame(max(height, 40), left=4.4 * style.font, right=style.font, top=6, bottom=bottom)
    return chart

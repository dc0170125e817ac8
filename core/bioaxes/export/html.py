"""HTML files that hold their own copy of plotly.js, and so open without a network."""

from importlib.resources import files
from typing import Any

import jinja2
from plotly.io.json import to_json_plotly

from bioaxes.figures.chart import Chart
from bioaxes.figures.style import CONFIG
from bioaxes.figures.text import q_value

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("bioaxes.export"), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.policies |= {"json.dumps_function": to_json_plotly, "json.dumps_kwargs": {}}
_templates.filters |= {"thousands": "{:,}".format, "q_value": q_value}


def figure_html(chart: Chart) -> str:
    return render('{% extends "page.html" %}', title=chart.title, chart=chart)


def render(template: str, **values: Any) -> str:
    """Fill in the text of a Jinja template that extends page.html."""
    script = (files("plotly") / "package_data/plotly.min.js").read_text("utf-8")
    return _templates.from_string(template).render(plotly=script, config=CONFIG, **values)

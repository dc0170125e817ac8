"""The account of what was read, mapped and dropped."""

from dash import html

from bioaxes.data.report import Count, FileReport
from bioaxes_dashboard.wording import ROLES, for_form


def input_report(files: list[FileReport], *, unfolded: bool = False) -> html.Div:
    return html.Div(
        [_file(file, unfolded and file.role in ("network", "annotations")) for file in files],
        className="input-report",
    )


def _file(file: FileReport, unfolded: bool) -> html.Details:
    about = " · ".join(filter(None, [file.format, file.release]))
    summary = html.Summary(
        [
            html.B(
                ROLES.get(
                    role := file.role.rstrip("_0123456789"), role.replace("_", " ").capitalize()
                )
            ),
            html.Span([file.file, html.Small(about)]),
            html.Span(f"{file.rows:,} read", className="muted"),
        ]
    )
    rows = [_count(entry, "Dropped: ") for entry in file.dropped] + [*map(_count, file.notes)]
    body = html.Table(html.Tbody(rows)) if rows else html.P("Nothing was dropped.")
    return html.Details([summary, body], open=unfolded)


def _count(entry: Count, prefix: str = "") -> html.Tr:
    examples = html.Small("; ".join(entry.examples[:3]))
    return html.Tr([html.Td(entry.amount), html.Td([prefix + for_form(entry.reason), examples])])

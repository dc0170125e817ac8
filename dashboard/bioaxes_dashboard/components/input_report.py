"""The account of what was read, mapped and dropped."""

from dash import html

from bioaxes.data.report import Count, FileReport
from bioaxes.lenses import LensName
from bioaxes_dashboard.wording import ROLES, for_form


def input_report(files: list[FileReport], lens: LensName, *, unfolded: bool = False) -> html.Div:
    return html.Div(
        [_file(file, lens, unfolded and file.role in ("network", "annotations")) for file in files],
        className="input-report",
    )


def _file(file: FileReport, lens: LensName, unfolded: bool) -> html.Details:
    about = " · ".join(filter(None, [file.format, file.release]))
    role = file.role.rstrip("_0123456789")
    summary = html.Summary(
        [
            html.B(ROLES.get(role, role.replace("_", " ").capitalize())),
            html.Span([file.file, html.Small(about)]),
            html.Span(f"{file.rows:,} read", className="muted"),
        ]
    )
    rows = [_count(entry, lens, "Dropped: ") for entry in file.dropped]
    rows += [_count(entry, lens) for entry in file.notes]
    body = html.Table(html.Tbody(rows)) if rows else html.P("Nothing was dropped.")
    return html.Details([summary, body], open=unfolded)


def _count(entry: Count, lens: LensName, prefix: str = "") -> html.Tr:
    examples = html.Small("; ".join(entry.shown(3)))
    reason = prefix + for_form(entry.reason, lens)
    return html.Tr([html.Td(entry.amount), html.Td([reason, examples])])

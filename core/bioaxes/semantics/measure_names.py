"""The measures of how alike two terms are, and how their names are written."""

TERM_MEASURES = {
    "resnik": "Resnik",
    "lin": "Lin",
    "jiang": "Jiang–Conrath",
    "grasm": "GraSM",
    "aic": "AIC",
    "wang": "Wang",
    "simdef": "simDEF",
}
IN_NATS = "resnik", "grasm"
"""These give an information content. The other classic measures run from 0 to 1."""

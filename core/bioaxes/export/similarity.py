"""The figures, tables and files of a Similarity run."""

ITEMS: dict = {}

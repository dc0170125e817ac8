"""Networks, annotations, genes and the ontology, read from the files that people have."""

READERS_VERSION = 3
"""Part of every run's key. Raise it whenever a reader, here or in a lens, gives another result for
the same file, and rebuild precomputed/."""

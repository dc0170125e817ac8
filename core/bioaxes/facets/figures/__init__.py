"""The figures of the facets lens."""

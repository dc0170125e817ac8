"""Distinct functional decompositions of one network, following FACETS (Seah et al. 2012)."""

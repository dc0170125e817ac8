"""Which functions point where in an embedding of expression data: PIE (Zhang et al. 2024)."""

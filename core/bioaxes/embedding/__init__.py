"""Embed a network: random-walk PPMI, then non-negative factors whose basis gives the axes."""

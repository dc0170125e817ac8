"""Sweep methods and dimensions, to see how many axes a network needs."""

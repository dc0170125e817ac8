"""The figures of the Axes lens."""

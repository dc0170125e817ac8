"""The figures of the Directions lens."""

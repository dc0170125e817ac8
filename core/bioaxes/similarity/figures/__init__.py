"""The figures of the Similarity lens."""

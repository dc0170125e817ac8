"""The pages of the Axes lens."""

"""Figures: pure functions from a result to a Plotly figure and the table behind it."""

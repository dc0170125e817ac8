"""Figures, tables, reports and whole runs as files."""

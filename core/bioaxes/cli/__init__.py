"""The command line: the commands that all lenses share, and the tools for a lens's own."""

"""A user's experiment on an atlas: which axes and gene sets it touched, and which genes belong."""

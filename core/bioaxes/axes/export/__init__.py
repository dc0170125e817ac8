"""What an atlas shows and exports: its items, its report and its methods paragraph."""

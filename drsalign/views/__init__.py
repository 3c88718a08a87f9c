"""DRSs for people to look at: boxes in a terminal, HTML pages and heat maps."""

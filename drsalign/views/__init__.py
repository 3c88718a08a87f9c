"""Views of a DRS, which are never read back: boxes, figures, HTML pages and heat maps, and formulas for a prover."""

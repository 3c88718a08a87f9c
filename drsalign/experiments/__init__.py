"""Table 1, benchmarks and evaluations. They run from a checkout, and are not in the wheel."""

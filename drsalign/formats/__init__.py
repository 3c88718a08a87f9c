"""Text in and out: clauses, SBN and JSON."""

"""All that turns a corpus into examples to learn from."""

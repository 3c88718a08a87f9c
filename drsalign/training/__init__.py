"""Training: the parsers through AllenNLP, which nothing else imports, and the heads on a finished encoder."""

"""Training through AllenNLP: the only part of drsalign that imports it."""

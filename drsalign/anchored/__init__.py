"""The default parser, which predicts a graph on the words of the text in one pass."""

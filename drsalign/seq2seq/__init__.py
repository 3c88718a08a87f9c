"""The parser of Obereder and Recski (2024): a frozen encoder, an LSTM decoder with attention, and three alignments."""

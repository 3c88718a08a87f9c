from tests.seq2seq.conftest import tiny_encoder  # noqa: F401

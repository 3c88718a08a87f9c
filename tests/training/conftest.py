import logging
import sys

import pytest

from tests.seq2seq.conftest import tiny_encoder  # noqa: F401


@pytest.fixture(scope="module", autouse=True)
def at_the_top(root):
    """AllenNLP finds its plugins in the working folder, and takes over logging."""
    logger = logging.getLogger()
    handlers, level = logger.handlers[:], logger.level
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        patch.setattr(sys, "excepthook", sys.excepthook)
        yield
    logger.handlers, logger.level = handlers, level


def allennlp(*arguments):
    from allennlp.commands import main

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["allennlp", *map(str, arguments)])
        main()

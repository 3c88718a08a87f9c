"""An archived model's attention over a text, ready to draw."""

import numpy as np

from drsalign.errors import ModelError
from drsalign.formats.files import StrPath
from drsalign.training.archives import open_archive
from drsalign.training.seq2seq import Seq2SeqModel
from drsalign.views.heatmap import Panel


def attention_panel(archive: StrPath, text: str, encoder: str | None = None) -> Panel:
    """The clauses as they were decoded, before any repair, each with its mean attention on every word."""
    model = open_archive(archive, "cpu", **({"encoder": encoder} if encoder else {})).model
    if not isinstance(model, Seq2SeqModel):
        raise ModelError(f"{archive} is not a model of the paper's parser, so it has no attention to draw.")
    [decoding], aligner = model.parser.decode([text]), model.aligner
    columns = {span: column for column, span in enumerate(decoding.words.spans)}
    clauses = [aligner.align(item, decoding.attention, decoding.words) for item in decoding.generated]
    kind = "Dot-product" if model.network.shape.attention == "dot" else "Bilinear"
    return Panel(
        title=kind if aligner.method == "attention" else f"{kind}, {aligner.method}",
        clauses=[str(clause) for clause in clauses],
        words=decoding.words.forms,
        weights=np.array([aligner.weights(item, decoding.attention) for item in decoding.generated]),
        chosen=[columns[clause.spans[0]] if clause.spans else None for clause in clauses],
    )

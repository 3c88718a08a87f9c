import re
import string

import pytest


@pytest.fixture(scope="session")
def tiny_encoder(root, tmp_path_factory):
    """A folder with a small BERT of random weights, which knows the sample's words and can spell others."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("encoder")
    words = re.findall(r"[a-z]+", (root / "data/sample/train.txt.raw").read_text(encoding="utf-8").lower())
    characters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *string.punctuation, *words]
    pieces = list(dict.fromkeys([*pieces, *(f"##{character}" for character in characters)]))
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizerFast(folder / "vocab.txt").save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return str(folder)

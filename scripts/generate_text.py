"""Write long sentences for a teacher to label. The PMB has few, so GPT-2 makes up news and encyclopaedia articles."""

import re
from collections.abc import Iterator

import click
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from drsalign.formats.files import write_whole
from drsalign.parsing.encoder import fastest_dtype
from drsalign.parsing.passages import passages
from drsalign.text.segmentation import Segmentation

WRITER = "openai-community/gpt2"
PLACES = "LONDON WASHINGTON TOKYO NAIROBI BERLIN SYDNEY TORONTO MUMBAI CHICAGO MADRID GENEVA CAIRO".split()
OPENINGS = [
    *(f"{place} -" for place in PLACES),
    *["From Wikipedia, the free encyclopedia\n\n", "Early life and career [ edit ]\n\n", "History [ edit ]\n\n"] * 2,
    "Researchers at", "A new study", "Shares of", "The company", "Police", "The city council", "The museum", "Born in",
    "In 19", "Founded in", "The film", "The team", "After the", "Officials", "A court", "The report",
]  # fmt: skip
CLEAN = re.compile(r"""["“]?[A-Z][\w ,.;:'’"“”$%()&-]+[.]["”]?""")


def sentences(article: str) -> Iterator[str]:
    """The whole, clean sentences of 14 to 45 words that do not merely repeat themselves."""
    for paragraph in article.splitlines():
        for piece in passages(Segmentation(paragraph)):
            text = re.sub(r"^[A-Z]+ - ", "", paragraph[piece.spans[0].start : piece.spans[-1].end])
            words = text.split()
            if 14 <= len(words) <= 45 and len(set(words)) > 0.75 * len(words) and CLEAN.fullmatch(text):
                yield text


@click.command(help=__doc__)
@click.argument("output")
@click.option("-n", "--count", default=40_000, show_default=True)
@click.option("--batch", default=1020, show_default=True, help="Articles written at once.")
@torch.inference_mode()
def main(output: str, count: int, batch: int) -> None:
    torch.manual_seed(0)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    tokenizer = AutoTokenizer.from_pretrained(WRITER, padding_side="left", pad_token="<|endoftext|>")
    model = AutoModelForCausalLM.from_pretrained(WRITER, attn_implementation="eager").to(device, fastest_dtype(device))
    prompts = [tokenizer.eos_token + OPENINGS[row % len(OPENINGS)] for row in range(batch)]
    inputs = tokenizer(prompts, padding=True, return_tensors="pt").to(device)
    found: dict[str, None] = {}
    while len(found) < count:
        tokens = model.generate(
            **inputs, do_sample=True, top_k=100, max_new_tokens=128, pad_token_id=tokenizer.eos_token_id
        )
        for article in tokenizer.batch_decode(tokens, skip_special_tokens=True):
            found |= dict.fromkeys(sentences(article))
    with write_whole(output) as file:
        file.writelines(f"{text}\n" for text in list(found)[:count])


if __name__ == "__main__":
    main()

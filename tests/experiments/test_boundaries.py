from drsalign.experiments.boundaries import LAYOUTS, SPLITTERS, read_paragraphs, score
from drsalign.scoring.counts import Counts


def test_sentences_of_gum_dev_are_found_as_the_docs_say(shared, root):
    documents = list(map(read_paragraphs, (shared / "real/gum/dev").iterdir()))
    figures = []
    for layout in LAYOUTS.values():
        texts = [(layout(document), [sentence for own in document for sentence in own]) for document in documents]
        counts, _ = score(SPLITTERS["drsalign"](), texts)
        figures.append(f"{100 * counts.f1:.1f}")
    assert f"| drsalign | {' | '.join(figures)} |" in (root / "docs/results/real-text.md").read_text(encoding="utf-8")


def test_a_quote_may_fall_on_either_side_of_a_boundary():
    counts, _ = score(lambda _: ['"Go.', '" He went. Then', "he sat."], [("", ['"Go."', "He went.", "Then he sat."])])
    assert counts == Counts(matched=1, system=2, gold=2)

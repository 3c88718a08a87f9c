import json

import pytest

from drsalign.errors import InputError
from drsalign.experiments.table1.render import markdown
from drsalign.experiments.table1.results import Results


@pytest.fixture
def published(root):
    return root / "data/results/table1.json"


def first(**changes):
    return lambda saved: saved["runs"][0].update(changes)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (first(split="Dev"), 'in entry 1 of `runs`, `split` is "Dev". It must be one of dev, test'),
        (first(method="dot-product"), "`method` is"),
        (first(seed="1"), "a whole number from 1"),
        (first(seed=None), "`seed` is null"),
        (first(seed=2), "entry 3 of `runs` is a second one for dot, seed 2, on dev"),
        (first(f1=84.33), "`f1` is 84.33. It must be a number from 0 to 1"),
        (first(f1="0.8433"), "a number from 0 to 1"),
        (first(f1=True), "a number from 0 to 1"),
        (first(f1=float("nan")), "`f1` is NaN"),
        (first(f1=0.9), "It must be 0.8433.*as its counts give"),
        (first(alignment_authors=None), "`alignment_authors` is null.*as its counts give"),
        (first(matched="7530"), "a count"),
        (first(F1=0.9), "unknown key `F1`"),
        (first(choices=[]), "once among its `choices`"),
        (lambda saved: saved["runs"][0].pop("f1"), "has no `f1`"),
        (lambda saved: saved["runs"][0].pop("aligner"), "`aligner` in entry 1"),
        (lambda saved: saved["runs"][0]["aligner"].update(row="fed-back"), "choice 2 of entry 1"),
        (lambda saved: saved["runs"][1]["aligner"].update(row="fed-back"), "another `aligner` on test"),
        (lambda saved: saved["runs"][0]["choices"][1].update(row="fedback"), "once among its `choices`"),
        (lambda saved: saved["runs"][0]["choices"][1].update(right=99999), "at most `total`"),
        (lambda saved: saved["runs"].pop(0), "dot, seed 1 has no entry for dev"),
        (lambda saved: saved["runs"].append(3), "entry 43 of `runs` must be an object"),
        (lambda saved: saved.update(budget="Smoke"), "one of paper, cpu, smoke"),
        (lambda saved: saved.update(runs={}), "`runs` must be a list"),
        (lambda saved: saved.update(settings=[]), "`settings` must"),
    ],
)
def test_a_slip_is_named(published, tmp_path, edit, message):
    saved = json.loads(published.read_text())
    edit(saved)
    (tmp_path / "edited.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match=f"edited.json is not a file of Table 1's results: .*{message}"):
        Results(tmp_path / "edited.json")


@pytest.mark.parametrize(
    ("old", "new", "message"), [('"f1"', '"f1": 0.5, "f1"', "the key `f1` 2 times"), ('"cpu",', '"cpu"', "line 3")]
)
def test_a_slip_in_the_json_itself_is_named(published, tmp_path, old, new, message):
    (tmp_path / "edited.json").write_text(published.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        Results(tmp_path / "edited.json")


def test_reordering_changes_nothing_and_a_seed_can_be_deleted(published, tmp_path):
    saved, path = json.loads(published.read_text()), tmp_path / "edited.json"
    path.write_text(json.dumps(saved | {"runs": saved["runs"][::-1]}, sort_keys=True))
    assert markdown(Results(path)) == markdown(Results(published))
    path.write_text(json.dumps(saved | {"runs": saved["runs"][2:]}))
    assert "| Attention (dot-prod.) | 4 runs |" in markdown(Results(path))

"""The functions at the top of the package give what their commands give, and docs/reference/interface.md is true."""

import doctest
import json
import re
import subprocess
import sys
from dataclasses import replace

import click
import pytest
from click.testing import CliRunner

import drsalign
from drsalign import errors
from drsalign.cli import COMMANDS, main
from drsalign.output import FORMATS


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(params=["clauses", "sbn"])
def gold(request, sample, tmp_path):
    drsalign.write(sample, tmp_path / "gold", request.param)
    return tmp_path / "gold"


@pytest.fixture
def system(gold):
    """Gold with a wrong role, which keeps a DRS well-formed, and an unknown one, which does not."""
    text = gold.read_text(encoding="utf-8").replace("Agent", "Agnet", 1).replace("Agent", "Theme", 3)
    gold.with_name("system").write_text(text, encoding="utf-8")
    return gold.with_name("system")


@pytest.mark.parametrize("format", [name for name, format in FORMATS.items() if not format.refusal])
def test_read_and_write_are_convert(gold, format, tmp_path):
    losses = drsalign.write(drsalign.read(gold), tmp_path / "out", format)
    result = run("convert", gold, "--format", format)
    assert result.stdout == (tmp_path / "out").read_text(encoding="utf-8") != ""
    assert sorted(result.stderr.splitlines()) == sorted(f"{kind} ({times})." for kind, times in losses.items())


def test_entities_and_triples_are_their_formats(gold):
    entities, triples = [], []
    for number, document in enumerate(drsalign.read(gold)):
        own = {"document": number, "id": document.id}
        entities += [own | entity.to_json(document.text) for entity in drsalign.entities(document)]
        triples += [own | triple.to_json() for triple in drsalign.triples(document)]
    for format, records in (("entities", entities), ("triples", triples)):
        lines = run("convert", gold, "--format", format).stdout.splitlines()
        assert list(map(json.loads, lines)) == json.loads(json.dumps(records)) != []


def test_check_is_check(gold, system):
    assert (drsalign.check(gold), run("check", gold).exit_code) == ([], 0)
    assert (
        [finding.message for finding in drsalign.check(system)] == run("check", system).stdout.splitlines()[:-1] != []
    )


def test_evaluate_is_evaluate(gold, system):
    printed = json.loads(run("evaluate", system, gold, "--json").stdout)
    assert 0 < printed["f1"] < 1
    assert json.loads(json.dumps(drsalign.evaluate(system, gold).to_json())) == printed
    assert drsalign.evaluate(drsalign.read(system), drsalign.read(gold)).f1 == pytest.approx(printed["f1"])


def test_the_version_is_the_commands():
    assert run("--version").stdout.split()[-1] == drsalign.__version__


def test_every_name_is_listed_and_no_other_is_made_up():
    assert all(name in dir(drsalign) and getattr(drsalign, name) for name in drsalign.__all__)
    assert not hasattr(drsalign, "reed")


@pytest.mark.parametrize("arguments", [["-c", "import drsalign"], ["-m", "drsalign", "--help"]])
def test_starting_imports_nothing_heavy(arguments):
    log = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True).stderr
    imported = set(re.findall(r"\| +(\S+)$", log, re.M))
    assert "drsalign.loading" in imported
    assert not imported & {"torch", "numpy", "penman", "tqdm", "drsalign.scoring.score", "drsalign.extraction.triple"}


def test_the_examples_of_the_reference(root, monkeypatch):
    monkeypatch.chdir(root)
    result = doctest.testfile("docs/reference/interface.md", module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def test_the_reference_has_every_command_option_and_error(root):
    page = (root / "docs/reference/interface.md").read_text(encoding="utf-8")
    for name in COMMANDS:
        [usage] = re.findall(rf"^drsalign {name} .*(?:\n .*)*", page, re.M)
        options = [p for p in main.get_command(None, name).params if isinstance(p, click.Option)]
        assert set(re.findall(r"(?<![\w-])-[\w-]+", usage)) == {option.opts[0] for option in options}
    assert [name for name in vars(errors) if name.endswith("Error") and f"{name}`" not in page] == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda folder, _: list(drsalign.read(folder / "absent")), "absent: No such file"),
        (lambda folder, _: list(drsalign.read(folder)), "directory"),
        (lambda folder, _: drsalign.check(folder / "absent"), "absent: No such file"),
        (lambda folder, sample: drsalign.evaluate(folder / "absent", sample), "absent: No such file"),
        (lambda _, sample: drsalign.evaluate(sample[1:], sample), "pair by position"),
        (lambda _, sample: drsalign.check(sample, "9"), "not a known release"),
        (lambda folder, sample: drsalign.write(sample, folder), "directory"),
        (lambda folder, sample: drsalign.write(sample, folder / "absent/out"), "there is no folder"),
        (lambda folder, sample: drsalign.write(sample, folder / ("x" * 300)), "too long"),
        (lambda _, sample: drsalign.write(sample, format="yaml"), "not a format"),
        (lambda folder, sample: drsalign.write([replace(sample[0], text="\ud800")], folder / "out"), "in utf-8"),
    ],
)
def test_what_is_not_a_bug_is_one_of_our_errors(tmp_path, sample, call, message):
    with pytest.raises(drsalign.DrsalignError, match=message):
        call(tmp_path, sample)
    assert list(tmp_path.iterdir()) == []

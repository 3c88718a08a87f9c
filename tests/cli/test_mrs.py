import json

import pytest
from click.testing import CliRunner

from drsalign.cli import main

RAIN = "[ TOP: h0 INDEX: e2 [ e TENSE: pres ] RELS: < [ _rain_v_1 LBL: h1 ARG0: e2 ] > HCONS: < h0 qeq h1 > ]\n"
RAINED = RAIN.replace("pres", "past").replace("e2", "e5")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(action, a, b, *options):
        (tmp_path / "a").write_text(a)
        (tmp_path / "b").write_text(b)
        return CliRunner().invoke(main, ["mrs", action, "a", "b", *options], catch_exceptions=False)

    return run


def records(*items):
    return "\n".join(json.dumps({"id": number, "readings": readings}) for number, readings in enumerate(items))


def test_align_prints_what_is_paired_and_what_differs(run):
    result = run("align", RAIN, RAINED)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "item 1: score 0.917",
        "  paired:",
        "    _rain_v_1(e2) = _rain_v_1(e5)",
        "    h0 qeq h1 = h0 qeq h1",
        "    h0 = h0, e2 = e5, h1 = h1",
        "  differs:",
        "    e2 TENSE: pres, against past",
    ]


def test_an_unreadable_item_is_named_and_the_rest_go_on(run):
    result = run("align", RAIN + RAIN[:40] + "\n" + RAIN, RAIN * 2 + RAINED, "--json")
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert [(line["item"], line["score"]) for line in lines] == [("1", 1), ("3", 11 / 12)]
    assert lines[1]["differences"][0]["text"] == "e2 TENSE: pres, against past"
    assert "item 2: a:2: " in result.stderr
    assert result.exit_code == 1


def test_svd_gives_cosines_distances_and_metrics(run):
    line = json.loads(run("align", RAIN, RAINED, "--method", "svd", "--json").stdout)
    assert line["score"] == line["singular_values"][0]
    assert line["b_to_a"]["pairings"][2] == {
        "source": "e5 TENSE: past",
        "target": "e2 TENSE: pres",
        "cosine": 1,
        "distance": 0,
    }
    assert line["a_to_b"]["metrics"]["constant_value_accuracy"] == [1, 2]
    assert "role accuracy: 8/8" in run("align", RAIN, RAINED, "--method", "svd", "--unscaled").stdout
    assert (
        json.loads(run("align", RAIN, RAIN, "--method", "svd", "--rank", "1", "--json").stdout)["rank"] < line["rank"]
    )


@pytest.mark.parametrize("options", [["--rank", "2"], ["--unscaled"], ["--method", "svd", "--time-limit", "1"]])
def test_an_option_of_the_other_method_is_refused(run, options):
    assert run("align", RAIN, RAIN, *options).exit_code == 2


def test_select_names_the_readings_and_skips_items_without_one(run):
    a, b = records([RAINED], [RAIN], [RAIN]), records([RAIN, RAINED, RAINED], [])
    result = run("select", a, b)
    assert result.stdout == "item 0: reading 0 of 1 in A, reading 1 of 3 in B, score 1, isomorphic; 2 pairs tie\n"
    assert result.stderr == "item 1: skipped, it has no reading in b.\nitem 2: skipped, it is not in b.\n"
    assert result.exit_code == 0
    assert json.loads(run("select", a, b, "--method", "svd", "--json").stdout)["ties"] == [[0, 0], [0, 1], [0, 2]]
    assert run("align", a, b).stdout.startswith("item 0: first readings of 1 and 3, score 0.917")


def test_comparing_nothing_is_an_error(run):
    assert run("align", records([]), records([RAIN])).exit_code == 1


OLD = f"SENT: Same.\n{RAIN}SENT: Tense.\n{RAIN}{RAINED}SENT: Lost.\n{RAIN}SKIP: Won.\nSKIP: Never.\n"
NEW = f"SENT: Same.\n{RAIN}SENT: Tense.\n{RAINED}SKIP: Lost.\nSENT: Won.\n{RAIN}SKIP: Never.\n"


def shown(text):
    return [line.split(":")[0] for line in text.splitlines() if line.startswith("item ")]


def test_of_many_items_those_that_differ_are_printed_and_then_a_summary(run):
    result = run("align", OLD, NEW)
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert lines[:2] == ["item 2: first readings of 2 and 1, score 0.917", 'sentence: "Tense."']
    assert lines[8:] == [
        "Items 5",
        "isomorphic 1",
        "different 1",
        "with a reading only in A 1",
        "with a reading only in B 1",
        "with no reading in either 1",
        "Compared by the first of several readings 1",
        "Mean score of the 2 compared 0.958",
    ]
    assert result.stderr.splitlines() == [
        "item 3: skipped, it has no reading in b.",
        '  sentence: "Lost."',
        "item 4: skipped, it has no reading in a.",
        '  sentence: "Won."',
    ]
    assert result.exit_code == 0


@pytest.mark.parametrize("method", ["match", "svd"])
def test_all_items_are_printed_when_asked_for_or_alone(run, method):
    assert shown(run("align", OLD, NEW, "--method", method).stdout) == ["item 2"]
    result = run("align", OLD, NEW, "--method", method, "--all")
    assert shown(result.stdout + result.stderr) == [f"item {number}" for number in range(1, 6)]
    alone = run("align", RAIN, RAIN, "--method", method).stdout
    assert shown(alone) == ["item 1"] and "Items" not in alone


def test_json_has_every_compared_item_and_no_summary(run):
    lines = list(map(json.loads, run("align", OLD, NEW, "--json").stdout.splitlines()))
    assert [(line["item"], line["readings"]) for line in lines] == [("1", [1, 1]), ("2", [2, 1])]


def test_the_summary_counts_what_could_not_be_read(run):
    result = run("align", RAIN + RAIN[:40], RAIN * 2)
    assert "could not be compared 1" in " ".join(result.stdout.split())
    assert result.exit_code == 1


def test_each_sides_sentence_is_shown_as_text(run):
    with_surface = RAIN.replace("[ TOP", '[ "It rains." TOP')
    lines = run("align", with_surface, f"SENT: 雨\x1b[2J\n{RAINED}").stdout.splitlines()
    assert lines[1:3] == ['  sentence in A: "It rains."', r'  sentence in B: "雨\u001b[2J"']

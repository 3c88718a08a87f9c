import json

import pytest
from delphin import tsdb
from delphin.codecs import mrsjson, mrx, simplemrs

from drsalign.errors import InputError
from drsalign.mrs import align, items, pair_items, read_items

SCHEMA = {
    "item": [tsdb.Field("i-id", ":integer")],
    "parse": [tsdb.Field("parse-id", ":integer"), tsdb.Field("i-id", ":integer")],
    "result": [tsdb.Field("parse-id", ":integer"), tsdb.Field("mrs", ":string")],
}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "input").write_bytes(text.encode())
        return read_items(tmp_path / "input")

    return read


def profile(path, readings):
    tsdb.initialize_database(path, SCHEMA, files=True)
    tsdb.write(path, "item", [(name,) for name in readings])
    tsdb.write(path, "parse", [(name + 100, name) for name in readings])
    tsdb.write(path, "result", [(name + 100, text) for name, texts in readings.items() for text in texts], gzip=True)
    return read_items(path)


def outcomes(found):
    """Each item's number of relations, or None if it is unreadable."""
    for item in found:
        try:
            yield len(item.readings()[0].rels)
        except InputError:
            yield None


@pytest.mark.parametrize(
    "write",
    [
        simplemrs.dumps,
        lambda ms: simplemrs.dumps(ms, indent=True),
        lambda ms: "\ufeff\r\n" + simplemrs.dumps(ms, indent=True).replace("\n", " \r\n") + "\r\n\r\n",
        lambda ms: simplemrs.dumps(ms).replace(" LBL: ", "\tLBL:\t").replace(" ARG0", "\xa0ARG0"),
        lambda ms: "\n".join(map(str.strip, simplemrs.dumps(ms, indent=True).splitlines())),
        mrsjson.dumps,
        lambda ms: mrsjson.dumps(ms, indent=True),
        lambda ms: "\n\n".join(map(mrsjson.encode, ms)),
        mrx.dumps,
        lambda ms: '<?xml version="1.0"?>\n<!-- <mrs> -->\n' + mrx.dumps(ms, indent=True),
        lambda ms: "\n".join(json.dumps({"id": n, "readings": [simplemrs.encode(m)]}) for n, m in enumerate(ms)),
    ],
)
def test_every_format_gives_the_same_mrss(read, edited, write):
    originals = [edited(), edited("Kim", "Zoë ] [ TOP: 张"), edited("TOP: h0", "")]
    originals[0].surface = "[ TOP: is a word"
    found = read(write(originals))
    assert [align(item.readings()[0], mrs).score for item, mrs in zip(found, originals, strict=True)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x3 > ]", "x3 >"),
        ("x3 > ]", "x3 > ] ]"),
        ("x3 > ]", "x3 > ] ["),
        ("[ _cat", "_cat"),
        ("[ TOP", "TOP"),
        ("TOP", "TOOP"),
        ('"Kim"', '"Kim'),
        ("ARG1: x3", "ARG1: cat"),
        ("qeq", "equals"),
    ],
)
def test_one_damaged_mrs_spoils_no_other(read, chase, old, new):
    bad = chase.replace(old, new)
    assert list(outcomes(read(bad + chase + bad + chase + bad))) == [None, 5, None, 5, None]


def test_a_damaged_mrs_is_named_by_its_line(read, chase):
    _, stray, cut = read(f"{chase}no parse\n{chase[:60]}")
    with pytest.raises(InputError, match=r"input:10: .*`no parse`"):
        stray.readings()
    with pytest.raises(InputError, match=r"input:11: .*cut short"):
        cut.readings()


def test_damaged_json_and_mrx_spoil_no_other(read, edited):
    good = mrsjson.encode(edited())
    lines = [good[:50], good, "{}", "7", good.replace('"label"', '"lbl"'), '{"relations": [3]}', "[" * 9999, good]
    assert list(outcomes(read("\n".join(lines)))) == [None, 5, None, None, None, None, None, 5]
    assert list(outcomes(read(good.replace('"from": 0', '"from": Infinity')))) == [None]
    good = mrx.encode(edited())
    assert list(outcomes(read(good[:99] + good + good.replace("vid", "id") + good))) == [None, 5, None, 5]


def test_profiles_pair_by_id(tmp_path, chase):
    a = profile(tmp_path / "a", {1: [chase], 2: [], 3: [chase, chase]})
    b = profile(tmp_path / "b", {3: [chase], 4: [chase], 2: [chase]})
    pairs = [(name, *(side and len(side.readings()) for side in sides)) for name, *sides in pair_items(a, b)]
    assert pairs == [("1", 1, None), ("2", 0, 1), ("3", 2, 1), ("4", None, 1)]
    with pytest.raises(InputError, match="no item id in common"):
        pair_items(a[:1], b)
    with pytest.raises(InputError, match="id 1 is used twice"):
        pair_items(a + a[:1], b)


def test_unpaired_files_give_both_counts_and_a_cause(read, chase):
    with pytest.raises(InputError, match=r"A has 1 items, but B has 2.*input:1: "):
        pair_items(read(chase), read("Results\n" + chase))


def test_unusable_input_is_refused(read, tmp_path, chase, monkeypatch):
    for text in "", " \n", "<html></html>":
        with pytest.raises(InputError, match="holds no MRS"):
            read(text)
    with pytest.raises(InputError, match=r"not JSON.*line 2"):
        read('[{"relations":\n}]')
    with pytest.raises(InputError, match=r"not an \[incr tsdb"):
        read_items(tmp_path)
    profile(tmp_path / "a", {1: [chase]})
    (tmp_path / "a/result.gz").write_bytes((tmp_path / "a/result.gz").read_bytes()[:40])
    with pytest.raises(InputError, match="damaged"):
        read_items(tmp_path / "a")
    with pytest.raises(InputError, match="1,000,000 characters"):
        read(chase + " " * 1_000_000)[0].readings()
    monkeypatch.setattr(items, "MAX_FILE_LENGTH", 1000)
    with pytest.raises(InputError, match="1,000 characters"):
        read(chase * 3)
    with pytest.raises(InputError, match="1,000 characters"):
        profile(tmp_path / "b", {1: [chase] * 3})


def test_a_real_profile_matches_its_export(shared):
    pairs = pair_items(read_items(shared / "mrs/profile-erg-mrs"), read_items(shared / "mrs/eng-mrs.jsonl"))
    assert [align(*a.readings(), *b.readings()).score for _, a, b in pairs] == [1] * 107
    assert pairs[0][1].sentence == pairs[0][2].sentence == "It rained."

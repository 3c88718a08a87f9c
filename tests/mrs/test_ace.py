import json

import pytest
from delphin.codecs import ace, simplemrs

from drsalign.errors import InputError
from drsalign.mrs import align, pair_items, read_items

DERIVATION = r' ;  (7 sb-hd_mc_c 1.2 0 2 (3 kim 0.0 0 1 ("kim" 2 "token [ +FORM \"kim\" +TO \"3\" ] ; [ TOP: ")))'


@pytest.fixture
def read(tmp_path):
    def read(text, name="out"):
        (tmp_path / name).write_bytes(text.encode())
        return read_items(tmp_path / name)

    return read


def output(items, after=DERIVATION, indent=False, log=""):
    blocks = []
    for sentence, readings in items:
        lines = [simplemrs.encode(reading, indent=indent) + after for reading in readings]
        blocks.append("\n".join([f"{'SENT' if readings else 'SKIP'}: {sentence}", *lines, log]))
    return log + "\n\n".join(blocks) + "\n\n"


@pytest.fixture
def items(edited):
    odd = edited("Kim", "Zoë ] ;  (1", "_cat_n_1", "_;/NN_u_unknown")
    return [("Cat a.", []), ('A "cat [ TOP: chases', [edited(), odd, edited("pres", "past")]), ("", []), ("猫", [odd])]


@pytest.mark.parametrize(
    "write",
    [
        output,
        lambda items: output(items, after=""),
        lambda items: output(items, after=f'{DERIVATION} ;  ("S" ("NP" ("kim")))'),
        lambda items: output(items, indent=True),
        lambda items: output(items, log="NOTE: 2 readings, added 9 / 3 edges [ sic\nWARNING: a\nERROR: b\n"),
        lambda items: "\ufeff" + output(items).replace("\n", " \r\n"),
        lambda items: output(items).replace("\n\n", "\n"),
    ],
    ids=["derivations", "none", "labels", "indented", "log", "windows", "no blank lines"],
)
def test_every_sentence_is_an_item_with_all_its_readings(read, items, write):
    for item, (sentence, readings) in zip(read(write(items)), items, strict=True):
        assert item.sentence == sentence
        assert all(align(*pair).isomorphic for pair in zip(item.readings(), readings, strict=True))


def test_the_readings_are_those_of_pydelphins_codec(read, edited):
    text = output([("A.", [edited(), edited("pres", "past")]), ("B.", []), ("C.", [edited("Kim", "Lee")])])
    ours = [(item.sentence, reading) for item in read(text) for reading in item.readings()]
    assert ours == [(reading.surface, reading) for reading in ace.loads(text)]


def test_items_stay_paired_where_one_side_has_no_parse(read, edited):
    kim, lee = [edited()], [edited("Kim", "Lee")]
    a = read(output([("One.", []), ("Two.", kim), ("Three.", lee)]))
    b = read(output([("One.", kim), ("Two.", []), ("Three.", lee + kim)]))
    counts = [(name, len(ours.sources), len(theirs.sources)) for name, ours, theirs in pair_items(a, b)]
    assert counts == [("1", 0, 1), ("2", 1, 0), ("3", 1, 2)]


def test_sentences_out_of_step_are_refused_and_translations_are_not(read, edited):
    def of(sentences, name):
        return read(output([(sentence, [edited()]) for sentence in sentences]), name)

    with pytest.raises(InputError, match=r'another order\. They part where .*a:5 has "q", and .*b:5 has "r"'):
        pair_items(of("pqrs", "a"), of("prst", "b"))
    with pytest.raises(InputError, match=r'A has 4 items, but B has 3.*a:5 has "q"'):
        pair_items(of("pqrs", "a"), of("prs", "b"))
    for other in ("wxyz", "wpyz", "pqrt"):
        assert len(pair_items(of("pqrs", "a"), of(other, "b"))) == 4


def test_a_damaged_reading_spoils_no_other_item(read, edited):
    good = output([("Fine.", [edited()])])
    first, cut, last = read(f"{good}{good[:80]}\n{good}")
    assert len(first.readings()) == len(last.readings()) == 1
    with pytest.raises(InputError, match="out:5: "):
        cut.readings()


def test_output_that_does_not_tell_its_items_is_refused(read, edited):
    text = output([("Fine.", [edited(), edited()])])
    with pytest.raises(InputError, match="out:2: ACE's output must start with a `SENT:`"):
        read("NOTE: a\n" + text.partition("\n")[2])
    with pytest.raises(InputError, match=r"out:1: .*`--tsdb-stdout`"):
        read('(:ninputs . 3) (:results . (((:mrs . "[ LTOP: h0 ]"))))\n')


def test_real_readings_come_back_as_they_went_in(read, shared):
    path = shared / "mrs/cmn-mrs-nbest.jsonl"
    lines = []
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        lines.append(f"{'SENT' if record['readings'] else 'SKIP'}: {record['text']}")
        lines += [*(reading + DERIVATION for reading in record["readings"]), "", ""]
    pairs = pair_items(read("\n".join(lines)), read_items(path))
    assert len(pairs) == 107
    assert all(a.sources == [source.strip() for source in b.sources] and a.sentence == b.sentence for _, a, b in pairs)

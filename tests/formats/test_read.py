import os
import sys

import pytest

from drsalign.errors import InputError
from drsalign.formats import read

FILES = {
    "clauses": '%%% text: "a.n.01"\nb1 REF x1 % a.n.01 [0...6]\nb1 owl "n.01" x1\n\n',
    "sbn": "The REF ran\towl.n.01 hoot.v.01 Agent -1 NEGATION <1\n",
    "json": '{"text": "Owls", "clauses": [{"box": "b", "predicate": "REF", "arguments": ["x"], "spans": []}]}\n',
}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="file"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("kind", "asked", "release", "size"),
    [
        ("clauses", None, "3.0.0", 2),
        ("clauses", "4.0.0", "4.0.0", 2),
        ("sbn", None, "5.1.0", 6),
        ("sbn", "4.0.0", "4.0.0-sbn", 6),
        ("json", None, "3.0.0", 1),
        ("json", "2.2.0", "2.2.0", 1),
    ],
)
def test_the_content_tells_the_format(saved, kind, asked, release, size):
    [document] = read(saved(FILES[kind], "misleading.txt"), asked)
    assert (document.release, len(document.clauses)) == (release, size)


@pytest.mark.parametrize(
    ("text", "release", "message"),
    [
        (FILES["sbn"], "3.0.0", "holds SBN.*--release 5.1.0"),
        (FILES["clauses"], "5.1.0", "holds clauses"),
        ('{"text": "", "clauses": [], "release": "5.1.0"}', "3.0.0", "holds SBN"),
        (FILES["clauses"], "7", "not a known release"),
        ("[\n" + FILES["json"] + "]", None, "one line"),
        ('{\n  "text": ""\n}', None, "one line"),
    ],
)
def test_a_file_that_is_not_what_was_asked_for(saved, text, release, message):
    with pytest.raises(InputError, match=message):
        list(read(saved(text), release))


def test_failed_parses_alone_are_sbn_if_the_release_is(saved):
    assert [len(document.clauses) for document in read(saved("\nhuh\n\n"), "5.1.0")] == [0, 1, 0]
    assert list(read(saved(""))) == []


@pytest.mark.parametrize("kind", FILES)
def test_standard_input_is_read_as_it_comes(monkeypatch, kind):
    out, into = os.pipe()
    os.set_blocking(out, False)
    with os.fdopen(out) as pipe, os.fdopen(into, "w") as writer:
        monkeypatch.setattr(sys, "stdin", pipe)
        documents = read("-")
        print(FILES[kind] * 2, end="", file=writer, flush=True)
        assert next(documents).clauses
        print(FILES[kind], end="", file=writer, flush=True)
        writer.close()
        assert len(list(documents)) == 2


def test_texts_come_from_a_raw_file(saved):
    path = saved("owl.n.01 hoot.v.01 Agent -1\n\n")
    saved("Owls hoot.\n...\n", "file.raw")
    assert [document.text for document in read(path)] == ["Owls hoot.", "..."]
    with pytest.raises(InputError, match="pair by position"):
        list(read(path, raw=saved("One.\n", "short")))


def test_a_raw_file_in_another_order_is_refused(saved):
    path = saved("owl.n.01 % Owls [0-4]\n\ncat.n.01 % Cats [0-4]\n")
    assert [document.text for document in read(path, raw=saved("Owls hoot\nCats purr\n", "raw"))][1] == "Cats purr"
    with pytest.raises(InputError, match="file:1: the two texts differ"):
        list(read(path, raw=saved("Cats purr\nOwls hoot\n", "raw")))


@pytest.mark.parametrize("release", [None, "5.1.0"])
@pytest.mark.parametrize(
    "text", ["Ann Lee left.\n", "Hello\n", "it rains\n\nb12 is a vitamin\nso is C\n", "雨が降る。"]
)
def test_plain_text_is_sent_to_the_parser(saved, text, release):
    with pytest.raises(InputError, match=r"holds plain text.*drsalign parse -i"):
        list(read(saved(text), release))


@pytest.mark.parametrize("text", ["b1 Agent e1 x1\n", "b1\n", "box Agent e x\n", "%%% empty\n"])
def test_a_faulty_drs_is_not_plain_text(saved, text):
    assert len(list(read(saved(text)))) == 1

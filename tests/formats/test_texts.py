"""Pairing DRSs with a file of texts, in every format."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from drsalign import Document, InputError, read, write
from drsalign.cli import main

TEXT = "Priya lives in Buenos Aires."
OTHERS = ["Zoë paid for the café.", "Priya lives in Porto Alegre.", f"Now {TEXT}", ""]


@pytest.fixture
def document(sample):
    return next(document for document in sample if document.text == TEXT)


@pytest.fixture
def texts(tmp_path):
    def texts(document, format, line, *, stated=True, chosen=True, **options):
        """What is read when `line` is in a file that is chosen, or else lies beside the DRS."""
        path, raw = tmp_path / "notes", tmp_path / "notes.raw"
        write([document], path, format)
        if not stated:
            path.write_text(path.read_text(encoding="utf-8").partition("\n")[2], encoding="utf-8")
        raw.write_text(f"{line}\n", encoding="utf-8")
        return [document.text for document in read(path, raw=raw if chosen else None, **options)]

    return texts


@pytest.mark.parametrize("line", OTHERS)
@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize("stated", [False, True])
@pytest.mark.parametrize("format", ["clauses", "sbn"])
def test_another_text_is_refused(texts, document, format, stated, chosen, line):
    assert texts(document, format, TEXT, stated=stated, chosen=chosen) == [TEXT]
    with pytest.raises(InputError, match=r"notes:1: the two texts differ.* line 1 of .*notes\.raw"):
        texts(document, format, line, stated=stated, chosen=chosen)


def test_json_heeds_only_a_chosen_file(texts, document):
    assert texts(document, "json", OTHERS[0], chosen=False) == [TEXT]
    with pytest.raises(InputError, match="texts differ"):
        texts(document, "json", OTHERS[0])


def test_only_a_chosen_file_completes_a_stated_text(texts, document):
    partial = replace(document, text="Priya lives    Buenos Aires")
    assert texts(partial, "clauses", TEXT) == [TEXT]
    with pytest.raises(InputError, match="texts differ"):
        texts(partial, "clauses", TEXT, chosen=False)


def test_offsets_stay_on_their_own_spacing(texts, document):
    assert texts(document, "clauses", TEXT.replace(" ", "  ")) == [TEXT]


def test_a_token_may_lack_the_punctuation_of_its_words(tmp_path):
    (tmp_path / "a").write_text('b1 REF x1 % A [0...1]\nb1 grownup "n.01" x1 % grownup [2...10]\n')
    (tmp_path / "a.raw").write_text("A grown-up.\n")
    assert [document.text for document in read(tmp_path / "a")] == ["A grown-up."]


def test_old_alignments_do_not_bind_what_is_aligned_anew(texts, document):
    corrected = "Now Priya lives in Buenos Aires!"
    assert texts(document, "clauses", OTHERS[0], stated=False, check_alignments=False) == [OTHERS[0]]
    assert texts(document, "clauses", corrected, check_alignments=False) == [corrected]
    with pytest.raises(InputError, match="texts differ"):
        texts(document, "clauses", OTHERS[0], check_alignments=False)


@pytest.mark.parametrize("format", ["clauses", "sbn", "json"])
def test_a_text_with_no_drs_is_kept(tmp_path, format):
    write([Document("😀🎉"), Document(""), Document("...")], tmp_path / "out", format)
    assert [document.text for document in read(tmp_path / "out")] == ["😀🎉", "", "..."]


@pytest.mark.parametrize("command", ["convert F --format entities", "report F -o -", "evaluate F F", "align F"])
def test_every_command_stops_at_texts_that_are_a_line_off(root, tmp_path, command):
    first, *rest = (root / "data/sample/train.txt.raw").read_text(encoding="utf-8").splitlines()
    (tmp_path / "raw").write_text("\n".join([*rest, first]), encoding="utf-8")
    write(read(root / "data/sample/train.txt"), tmp_path / "F")
    arguments = [str(tmp_path / word) if word == "F" else word for word in command.split()]
    result = CliRunner().invoke(main, [*arguments, "--text", str(tmp_path / "raw")])
    assert (result.exit_code, "the two texts differ" in result.stderr) == (1, True)


@pytest.mark.parametrize("name", ["2.2.0/en/gold/train.txt", "3.0.0/en/gold/test.txt", "4.0.0/en/gold/test.txt"])
def test_official_files_get_their_texts(shared, name):
    lines = (shared / f"pmb/{name}.raw").read_text(encoding="utf-8").removesuffix("\n").split("\n")
    assert [document.text for document in read(shared / "pmb" / name)] == lines

import pytest
from click.testing import CliRunner

import drsalign
from drsalign.cli import main
from drsalign.formats.clauses import parse_clauses


def check(tmp_path, content, *options):
    (tmp_path / "a.txt").write_text(content, encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(tmp_path / "a.txt"), *options], catch_exceptions=False)
    return result.exit_code, result.output.replace(f"{tmp_path}/", "").splitlines()


def test_a_sound_file_passes(tmp_path):
    assert check(tmp_path, "b1 REF x1\n\n%%% empty\n") == (0, ["a.txt: all 2 well-formed by PMB 3.0.0."])


def test_every_fault_is_named_by_file_line_and_document(tmp_path):
    status, lines = check(tmp_path, 'b1 REF x1\n\n%%% p01/d0002\nb1 owl "n.01" x2\nb1 REF x1\nb1 Agnet x1 x1\n')
    assert status == 1
    assert lines[0].startswith("a.txt:4: x2 has no REF (document 2, p01/d0002).")
    assert lines[1:] == [
        'a.txt:6: "Agnet" is not a role in PMB 3.0.0 (document 2, p01/d0002). Did you mean "Agent"?',
        "a.txt: 1 of 2 ill-formed by PMB 3.0.0.",
    ]


def test_another_release_is_suggested(tmp_path):
    content = "b1 REF x1\nb1 AgentOf x1 x1\n"
    assert "`--release 4.0.0`" in check(tmp_path, content)[1][-1]
    assert check(tmp_path, content, "--release", "4.0.0")[0] == 0


def test_sbn_is_checked_by_its_own_rules(tmp_path):
    status, lines = check(tmp_path, "owl.n.01 hoot.v.01 Agent -1\nowl.n.01 hoot.v.01 Agent -2\n")
    assert status == 1
    assert lines[0].startswith('a.txt:2: "Agent -2" points at a concept that does not exist (document 2)')


def test_an_empty_file_does_not_pass(tmp_path):
    assert check(tmp_path, "\n") == (
        1,
        ["Error: a.txt holds no DRS. Make some with `drsalign parse -i TEXTS -o FILE`."],
    )


def test_control_characters_are_not_sent_to_the_terminal(tmp_path):
    assert r'"A\x1bc" is not' in check(tmp_path, "b1 REF x1\nb1 A\x1bc x1 x1\n")[1][0]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("b1 REF x1\n\nb1 REF x1\nb1 Agnet x1 x1\n", "unknown_operator"),
        ("a.n.01\na.n.01 EQU +1 b.n.01 EQU -1\n", "cycle"),
    ],
)
def test_python_names_the_faults_that_the_command_does(tmp_path, monkeypatch, content, reason):
    monkeypatch.chdir(tmp_path)
    _, lines = check(tmp_path, content)
    [finding] = drsalign.check("a.txt")
    assert (finding.document, finding.reason, [finding.message]) == (1, reason, lines[:-1])
    sound, faulty = drsalign.read("a.txt")
    assert [found[:3] for found in drsalign.check([sound, faulty])] == [finding[:3]]
    assert (drsalign.check(sound), drsalign.check(faulty)[0].reason) == ([], reason)


def test_python_checks_a_document_by_another_release():
    [document] = parse_clauses(["b1 REF x1", "b1 AgentOf x1 x1"])
    assert drsalign.check(document) and not drsalign.check(document, "4.0.0")

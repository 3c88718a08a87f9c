"""Build the package's WordNet table from a WordNet 3.0 `dict` folder, such as Debian's wordnet-base installs."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import click

from drsalign.lexicon.wordnet import TABLE

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
PLACE_LEXFILES = ("15", "17")  # noun.location, and noun.object for continents and islands


def records(folder: Path, pattern: str) -> Iterator[tuple[str, str]]:
    """The part of speech and each line of the four files of one kind, less the licence at their top."""
    for pos, name in FILES.items():
        lines = (folder / pattern.format(name)).read_text().splitlines()
        yield from ((pos, line) for line in lines if not line.startswith(" "))


def synset_line(pos: str, fields: list[str], numbers: dict[tuple[str, str], int]) -> str:
    """Cut down one line of a data file, whose fields the manual page wndb(5) describes."""
    pointers = 4 + 2 * int(fields[3], 16)
    frames = pointers + 1 + 4 * int(fields[pointers])
    lemmas = [re.sub(r"\(\w+\)$", "", lemma).lower() for lemma in fields[4:pointers:2]]
    upward = ("&",) if fields[2] == "s" else ("@", "@i")
    above = [str(numbers[pos, fields[i + 1]]) for i in range(pointers + 1, frames, 4) if fields[i] in upward]
    columns = [pos], [fields[1]], dict.fromkeys(lemmas), above, sorted(set(fields[frames + 2 :: 3]))
    return "\t".join(map(" ".join, columns))


def index_lines(folder: Path, numbers: dict[tuple[str, str], int]) -> Iterator[str]:
    counts = {}
    for key, sense, count in map(str.split, (folder / "cntlist.rev").read_text().splitlines()):
        lemma, kind = key.split("%")
        counts[lemma, "nvara"[int(kind[0]) - 1], int(sense)] = count
    for pos, line in records(folder, "index.{}"):
        lemma, _, size, *rest = line.split()
        offsets = enumerate(rest[-int(size) :], 1)
        yield " ".join([lemma, pos, *(f"{numbers[pos, at]}:{counts.get((lemma, pos, n), 0)}" for n, at in offsets)])


def place_lines(data: list[tuple[str, ...]], numbers: dict[tuple[str, str], int]) -> Iterator[str]:
    """Each adjective, with the synset of a place to which it pertains."""
    for pos, head, _ in data:
        for offset, source in re.findall(r" \\ (\d{8}) n (\w\w)", head) if pos == "a" else ():
            place = numbers["n", offset]
            if data[place][1].split()[1] in PLACE_LEXFILES:
                yield f"{head.split()[2 + 2 * max(int(source, 16), 1)].lower()} {place}"


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default="/usr/share/wordnet")
def main(folder: Path) -> None:
    data = [(pos, *line.split("|", 1)) for pos, line in records(folder, "data.{}")]
    numbers = {(pos, head[:8]): number for number, (pos, head, _) in enumerate(data)}
    members = {
        "index": sorted(index_lines(folder, numbers)),
        "synsets": [synset_line(pos, head.split(), numbers) for pos, head, _ in data],
        "glosses": [gloss.strip() for _, _, gloss in data],
        "places": sorted(set(place_lines(data, numbers))),
        "exceptions": [f"{pos} {line}" for pos, line in records(folder, "{}.exc")],
    }
    with ZipFile(TABLE, "w") as table:
        for name, lines in members.items():
            table.writestr(ZipInfo(name), "\n".join(lines), ZIP_DEFLATED, 9)
    header = [line for line in (folder / "data.verb").read_text().splitlines() if line.startswith(" ")]
    licence = "".join(re.sub(r"^\s*\d+", "", line).strip() + "\n" for line in header)
    (TABLE.parent / "LICENSE.wordnet").write_text(licence)


if __name__ == "__main__":
    main()

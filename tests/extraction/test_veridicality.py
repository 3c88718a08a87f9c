import subprocess
import sys

from drsalign.extraction.veridicality import CLASSES


def test_the_shipped_classes_are_what_the_script_derives(root, shared, tmp_path):
    source, built = shared / "real/facts/mega-veridicality.tsv", tmp_path / "classes.toml"
    command = [sys.executable, "-m", "scripts.build_veridicality", source, "--output", built]
    subprocess.run(command, check=True, cwd=root)
    assert built.read_text() == CLASSES.read_text()

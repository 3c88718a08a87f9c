"""Score verbs' participants and names on labelled sentences, from a model or from a file of its DRSs."""

import argparse

import drsalign
from drsalign.errors import DrsalignError
from drsalign.experiments.newspaper import read_sentences, report, score
from drsalign.formats import read

options = argparse.ArgumentParser(description=__doc__)
options.add_argument("labels", help="such as data/newspaper/dev.jsonl")
source = options.add_mutually_exclusive_group(required=True)
source.add_argument("--model", help="a model's name or path")
source.add_argument("--parsed", help="a file with one DRS for each sentence")
options.add_argument("--errors", action="store_true", help="list every error")
given = options.parse_args()
try:
    sentences = list(read_sentences(given.labels))
    texts = [sentence.text for sentence in sentences]
    documents = drsalign.load(given.model).parse(texts) if given.model else read(given.parsed)
    print(report(score(documents, sentences), given.errors))
except DrsalignError as error:
    options.exit(1, f"{error}\n")

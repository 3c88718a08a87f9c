"""What is and is not a plain fact, in texts as the shipped model parses them."""

from dataclasses import replace

import pytest

import drsalign
from drsalign.drs import Span
from drsalign.extraction.quotations import quotations

# Each line is a text, then verbs with a context that they must have (`fact` for none) and, after `<`, their source.
CASES = """
Tessa knew that Omar stole the money. => steal fact
Tessa didn't know that Omar stole the money. => steal fact
I don't know that Omar won. => win attribution
Tessa doesn't know whether Omar won. => win attribution
Tessa said that Omar knew that Lina stole the money. => steal attribution <Tessa
Tessa regrets that she sold the mill. => sell fact
Tessa realised that Omar had left. => leave fact
Tessa was surprised that Omar won. => win fact
Tessa is glad that Omar sold the mill. => sell fact
Tessa pretended that she owned the firm. => own negation <Tessa
Tessa denied stealing the money. => steal attribution <Tessa; steal negation <Tessa
Norvik announced that it had bought Aldane. => buy attribution <Norvik
Norvik managed to buy Aldane. => buy fact
Tessa never managed to sell the mill. => sell negation
Norvik failed to buy Aldane. => fail fact; buy negation
Tessa forgot to lock the door. => lock negation
Tessa prevented Omar from selling the mill. => sell negation
Tessa avoided paying the tax. => pay negation
Tessa went on to found Norvik. => found fact
Norvik began selling diesel cars in 1990. => sell fact
Omar was forced to sell the mill. => sell fact
Tessa was able to sell the mill. => sell fact
Omar thanked Tessa for selling the mill. => sell fact
Tessa used to own a mill. => own fact
Tessa started a firm to sell cars. => sell embedded
Omar was arrested for stealing the money. => steal embedded
Police accused Omar of stealing the money. => steal attribution <Police
Omar is said to have stolen the money. => steal attribution
Omar seems to own the mill. => own attribution
Tessa never said that Omar stole the money. => steal attribution
Omar allegedly stole the money and fled to Riga. => steal attribution; flee attribution
Omar, who allegedly stole the money, fled to Riga. => steal attribution; flee fact
Apparently, Norvik bought Aldane. => buy attribution
Norvik potentially violated the law. => violate possibility
According to the police, Omar stole the money. => steal attribution <police
Omar, according to Tessa, stole the money. => steal attribution <Tessa
The goods were sorted according to size. => sort fact
Omar, police say, stole the money. => say fact; steal attribution <police
"We did nothing. Omar stole the money. He lied to us," Tessa said. => steal attribution <Tessa; say fact
Tessa said, "Omar stole the money. He lied to us." Lina left. => lie attribution <Tessa; leave fact
"It is safe," said Tessa. "We checked it twice." Omar disagreed. => check attribution <Tessa; disagree fact
"I think that Omar left," Tessa said. => leave attribution <Tessa
The rumour is that Omar left. => leave attribution
"Who took it?" Tessa asked. => take question <Tessa; ask fact
Tessa claims that her passport was taken and she was locked in a cabin. => lock attribution <Tessa
Norvik is expected to buy Aldane, creating a giant. => create attribution
Tessa acted as if she owned the firm. => act fact; own possibility
Norvik ships the goods provided that Aldane pays. => ship condition; pay condition
The tenant keeps the key as long as she pays the rent. => keep condition; pay condition
Tessa bought a boat instead of selling the mill. => buy fact; sell negation
Brian May wrote the song. => write fact
Norvik not only bought Aldane but also closed it. => buy fact
Norvik no longer sells cars. => sell negation
Tessa did not resign, but she sold her shares. => resign negation; sell fact
Norvik opens a plant next year. => open future
Start cleaning the kitchen. => start command; clean command
Please contact Vernon and get the details. => contact command; get command
Let's sell the mill. => sell command
Both banks approved the loan. => approve fact
All three directors resigned. => resign fact
Tessa visits Oslo every year. => visit fact
All banks lend money. => lend universal
I live in Oslo, so what should I visit? => live fact; visit question
Omar stole the money, didn't he? => steal question
I lost my key yesterday what should I do? => lose fact
Can you send me the file that you made? => make fact
Did Omar leave because Tessa shouted? => leave question; shout fact
Tessa said that Omar left because Lina shouted. => shout attribution <Tessa
Tessa had to sell the mill. => sell fact
Tessa has to sell the mill. => sell necessity
The trouble is that Omar left. => leave fact
Tessa tried everything. => try fact
Tessa read every book. => read universal
Everyone left. => leave universal
Tessa lives in Oslo or Riga, and Omar sold the mill. => sell fact
The gate stays shut until we have paid. => pay condition
Did Omar steal the money => steal question
Lets sell the mill. => sell command
Omar went on to win the cup. => win fact
Omar came to buy a mill. => buy embedded
Everything except the display worked. => work negation
Somebody fetch a doctor! => fetch command
Somebody fetched a doctor! => fetch fact
I saw somebody open the gate. => see fact
All dogs bark. Omar sleeps. => bark universal; sleep fact
If it rains, Omar stays. Tessa sings. => stay condition; sing fact
It is late, lets sell the mill. => sell command
"""
EXPECTED = dict(line.split(" => ") for line in CASES.strip().splitlines())


@pytest.fixture(scope="module")
def parsed(shipped):
    return {document.text: document for document in shipped("en").parse(list(EXPECTED))}


@pytest.mark.parametrize("text", EXPECTED)
def test_context_and_source(parsed, text):
    for check in EXPECTED[text].split("; "):
        claim, _, source = check.partition(" <")
        lemma, context = claim.split()
        [triple] = [triple for triple in drsalign.triples(parsed[text]) if triple.relation.lemma == lemma]
        assert context in (triple.context or ["fact"])
        assert (triple.source.text if triple.source else "") == source


def test_without_alignments_a_question_covers_only_the_verbs_that_may_be_in_it(shipped):
    [document] = shipped("en").parse(["Omar sold the mill. Did Tessa leave?"])
    unaligned = replace(document, clauses=tuple(clause.aligned() for clause in document.clauses))
    contexts = {triple.relation.lemma: triple.context for triple in drsalign.triples(unaligned)}
    assert contexts == {"sell": (), "leave": ("question",)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Go. Now,” she said. “Please.”", ["“Go. Now,”", "“Please.”"]),
        ('"One.\n\n"Two," he said.', ['"One.\n\n"Two,"']),
        ('She said "never closed.\n\nOmar left.', ['"never closed.']),
        ("\"He said 'no' to me.\"", ["\"He said 'no' to me.\""]),
        ("‘It’s the dogs’ bowl,’ he said.", ["‘It’s the dogs’ bowl,’"]),
        ("The dogs' 5\" tails wagged in the '90s, didn't they?", []),
        ('He said , " It rained . " She left .', ['" It rained . "']),
    ],
)
def test_quotations(text, expected):
    assert [text[slice(*span)] for span in quotations(text)] == expected


def test_a_quotation_that_is_never_closed_ends_with_the_text():
    assert list(quotations('Hm. "It rained.')) == [Span(4, 15)]


def test_a_pronoun_before_the_verb_is_its_subject_though_it_comes_again_after(shipped):
    [document] = shipped("en").parse(["If you cannot wait you should book an earlier flight."])
    assert [triple.subject.text for triple in drsalign.triples(document)] == ["you", "you"]

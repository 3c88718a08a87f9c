"""Which words of a text speak of one thing. docs/reference/texts.md gives the method.

`mentions` picks the words that head a mention, and `pairs` the possible antecedents of each. `head` scores those, and
`chains` decides between them. `referents` finds the mentions in the DRS, `links` says which referents are to be one,
and `clauses` makes them so. `resolver` takes a text through all but the last, which is done as its passages are joined.
"""

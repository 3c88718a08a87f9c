"""Words, sentences, numbers, dates and word lists of English. Nothing here knows what a DRS is."""

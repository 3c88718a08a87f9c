"""The default parser at run time: from words to candidates, to a graph, to an aligned DRS."""

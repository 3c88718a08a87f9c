"""Holding a graph to the syntax of its passage while it is decoded.

The syntax head says which words are names, and which depend on which. The network still picks the senses, the roles
and the boxes.
"""

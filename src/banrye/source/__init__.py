"""The language-independent model of a solution's source: its syntax tree, and edits of it."""

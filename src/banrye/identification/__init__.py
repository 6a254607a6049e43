"""Identification of the puzzle that a program solves. It starts no process itself, so it also runs in a browser."""

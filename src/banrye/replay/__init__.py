"""Replays of the reference solution and its mutants, aligned step by step."""

"""Tests of `memoize_iterator`."""

from itertools import islice

import pytest

from banrye.generation.memoization import memoize_iterator


def test_items_are_generated_lazily_and_once():
    generated = []

    @memoize_iterator
    def generate_multiples(factor):
        for number in range(4):
            generated.append(number * factor)
            yield generated[-1]

    assert list(islice(generate_multiples(2), 2)) == generated == [0, 2]
    assert list(zip(generate_multiples(2), generate_multiples(2))) == [(0, 0), (2, 2), (4, 4), (6, 6)]
    assert list(generate_multiples(2)) == generated
    assert list(generate_multiples(3)) == [0, 3, 6, 9]


def test_interrupted_iterator_loses_no_item():
    interruptions = [KeyboardInterrupt()]

    @memoize_iterator
    def generate_letters():
        yield "a"
        if interruptions:
            raise interruptions.pop()
        yield "b"

    with pytest.raises(KeyboardInterrupt):
        list(generate_letters())
    assert list(generate_letters()) == ["a", "b"]

"""Tests of the tokenizer and the parser on pasted and malformed input."""

import pytest

import banrye

CANONICAL_INPUT = "5 1\n0 0 0 0 3\n2 3 3 3 2\n2 3 0 2 3\n2 3 2 3 2\n3 3 3 2 2\n4 2\n"


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL_INPUT.replace("\n", "\r\n"),
        CANONICAL_INPUT.replace("\n", "\r"),
        CANONICAL_INPUT.replace("\n", " "),
        CANONICAL_INPUT.replace("\n", "\n\n"),
        CANONICAL_INPUT.replace(" ", "\n"),
        CANONICAL_INPUT.replace(" ", "\t"),
        CANONICAL_INPUT.replace(" ", "\xa0"),
        CANONICAL_INPUT.replace(" ", "\u3000"),
        CANONICAL_INPUT.replace(" ", ", "),
        CANONICAL_INPUT.replace(" ", ";").replace("\n", ";;\n"),
        CANONICAL_INPUT.replace("3", "03"),
        CANONICAL_INPUT.replace("3", "３"),
        CANONICAL_INPUT.replace("4", "+4"),
        "\ufeff" + CANONICAL_INPUT,
        "예제 입력 1\n-----\n" + CANONICAL_INPUT,
        "21611 예제\n" + CANONICAL_INPUT,
        f"```text\n{CANONICAL_INPUT}```\n",
        f"```\n{CANONICAL_INPUT.strip()}```",
        CANONICAL_INPUT + "\x1a",
    ],
    ids=ascii,
)
def test_tokenizer_accepts_pasted_formatting(text):
    assert banrye.solve("blizzard", text) == "40"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CANONICAL_INPUT + "예제 출력 1\n40\n", "Line 8: '예제' is not a whole number"),
        (CANONICAL_INPUT + "40\n", "Line 8: the input is complete, yet it goes on with 40"),
        ("title\n\n" + CANONICAL_INPUT.replace("4 2", "4 2.5"), "Line 9: '2.5'"),
        (CANONICAL_INPUT.replace("5 1", "5 l"), "Line 1, '5 l', is not all numbers"),
        (CANONICAL_INPUT.replace("\n", " ").replace("4", "four"), "Line 1: 'four'"),
        (CANONICAL_INPUT.replace("4 2", "4 \x1b[2J"), r"'\x1b[2J'"),
        (CANONICAL_INPUT.replace("4 2", "4 1_0"), "'1_0' is not a whole number"),
        (CANONICAL_INPUT.replace("2 3 0", "23 0"), "row 3, column 1 is 23"),
        ("2\n" + CANONICAL_INPUT + CANONICAL_INPUT.replace("4 2", "4 2.5"), "Line 15: '2.5'"),
        ("1 " * 1_500_001, "more than 1,500,000 numbers"),
        ("ab\n" * 5_000_000, "more than 1,500,000 numbers"),
    ],
    ids=lambda value: ascii(value[:25]),
)
def test_malformed_input_error_has_location(text, message):
    with pytest.raises(banrye.InputError) as caught:
        banrye.solve("blizzard", text)
    assert message in caught.value.message.en

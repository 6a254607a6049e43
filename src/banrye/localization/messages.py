"""User-facing explanations of a divergence. Each claims only what was observed."""

from collections.abc import Sequence

from banrye.localization.alignment.encoding import ExpectedValue
from banrye.localization.alignment.projections import Key, Projection
from banrye.model.text import Text

INPUT_IGNORED = Text(
    "The program prints the same for every input. Does it read standard input?",
    "어떤 입력을 줘도 출력이 똑같습니다. 표준 입력을 읽고 있는지 확인하세요.",
)

_WRONG_ENTRY_MESSAGES = {
    "value": Text(
        "`{name}` is {actual}, and by the rules it {expected}.", "`{name}` 값이 {actual}입니다. 규칙대로면 {expected}."
    ),
    "length": Text(
        "the length of `{name}` is {actual}, and by the rules it {expected}.",
        "`{name}`의 길이가 {actual}입니다. 규칙대로면 {expected}.",
    ),
    "sum": Text(
        "the sum of `{name}` is {actual}, and by the rules it {expected}.",
        "`{name}`의 합이 {actual}입니다. 규칙대로면 {expected}.",
    ),
    "histogram": Text(
        "the number of entries in `{name}` at {key} is {actual}, and by the rules it {expected}.",
        "`{name}`에서 위치가 {key}인 것의 개수가 {actual}입니다. 규칙대로면 {expected}.",
    ),
}


def describe_wrong_entry(
    turn: int, phase: Text | None, projection: Projection, key: Key, actual: int, expected: ExpectedValue
) -> Text:
    """`key` is in the solution's indexing, and `expected` in its encoding."""
    prefix = Text(f"In turn {turn},", f"{turn}턴에서")
    if phase:
        prefix = Text(f"After the {phase.en} phase of turn {turn},", f"{turn}턴의 {phase.ko} 단계가 끝났을 때")
    expected_clause = (
        Text(f"is {expected}", f"{expected}입니다")
        if isinstance(expected, int)
        else Text("is not 0", "0이 아니어야 합니다")
    )
    return prefix + _WRONG_ENTRY_MESSAGES[projection.view].format(
        name=projection.format_entry(key), key=key, actual=actual, expected=expected_clause
    )


def describe_wrong_step(turn: int, phase: Text) -> Text:
    return Text(
        f"The game first goes wrong in the {phase.en} phase of turn {turn}.",
        f"{turn}턴의 {phase.ko} 단계부터 달라집니다.",
    )


def describe_early_exit(turn: int) -> Text:
    return Text(
        f"By the rules the game goes on in turn {turn}, but the program has left its loop by then.",
        f"규칙대로면 {turn}턴도 끝까지 진행해야 하는데, 그 전에 반복문을 빠져나옵니다.",
    )


def describe_late_exit(turn: int) -> Text:
    return Text(
        f"By the rules the game ends in turn {turn}, but the program plays on.",
        f"규칙대로면 {turn}턴에서 끝나야 하는데, 멈추지 않고 계속 진행합니다.",
    )


def describe_matching_state(variables: Sequence[str]) -> Text:
    names = ", ".join(f"`{name}`" for name in variables)
    return Text(
        f"What the program keeps in {names} is right to the end. Look at its other variables, and at how it works out "
        "the answer.",
        f"{names}에 담긴 값은 끝까지 맞습니다. 그 밖의 변수와 답을 계산하는 부분을 보세요.",
    )


def describe_wrong_answer(turn: int) -> Text:
    return Text(f"The answer is wrong from turn {turn} on.", f"{turn}턴부터 답이 다릅니다.")


def describe_crash(turn: int | None) -> Text:
    if turn:
        return Text(f"The program crashes by the end of turn {turn}.", f"{turn}턴까지 가는 중에 런타임 에러가 납니다.")
    return Text("The program crashes.", "런타임 에러가 납니다.")

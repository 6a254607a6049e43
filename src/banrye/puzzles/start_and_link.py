"""Start and Link: try every split once. Enumerate teams as combinations, since order within a team doesn't matter."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import Grid, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text
from banrye.puzzles.fast.start_and_link import find_min_difference

METADATA = PuzzleMetadata(
    id="start-and-link",
    title=Text("Start and Link", "스타트와 링크"),
    aliases=("14889", "three-at-dawn-and-four-at-dusk", "조삼모사"),
    exam="2017 H2",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "Split N people, an even number, into two teams of N/2. If i and j are in one team, it gains both S[i][j] "
            "and S[j][i], which may differ. S[i][i] is 0.",
            "N명(짝수)을 N/2명씩 두 팀으로 나눕니다. i번과 j번이 같은 팀이면 그 팀의 능력치에 S[i][j]와 S[j][i]를 "
            "모두 더합니다. 두 값은 다를 수 있고, S[i][i]는 0입니다.",
        ),
        Text(
            "A team's strength is what it gains from all its pairs. Print the smallest possible difference between "
            "the two strengths.",
            "팀 안의 모든 쌍을 더한 값이 팀의 능력치입니다. 두 팀의 능력치 차이의 최솟값을 출력합니다.",
        ),
    ),
)


# The input

PEOPLE = Field(Text("N (the number of people, even)", "N(사람 수, 짝수)"), 4, 20, small=6, hard_min=2, step=2)
GAIN = Field(
    Text("S at row {row}, column {column}", "{row}행 {column}열의 S"), 1, 100, small=9, hard_min=0, hard_max=1000
)
DIAGONAL = Field(Text("S at row {row}, column {row}", "{row}행 {row}열의 S"), 0, 0)

_ODD_COUNT = Text("N must be even, to make two equal teams.", "두 팀의 인원이 같아야 하므로 N은 짝수여야 합니다.")


def read_input(schema: InputSchema) -> Grid:
    count = schema.read_size(PEOPLE)
    if count % 2:
        schema.reject_input("odd_count", _ODD_COUNT)
    return schema.read_grid(GAIN, count, count, fixed={(person, person): DIAGONAL for person in range(count)})


# The rules

Team = tuple[int, ...]


def simulate_case(gains: Grid) -> EventStream:
    yield render_start(0, gains)
    difference, teams = min(
        (abs(compute_strength(gains, one) - compute_strength(gains, other)), (one, other))
        for one, other in generate_splits(gains)
    )

    # The search is complete. The rest replays the best choice.
    for team in teams:
        yield render_team(1, gains, team, compute_strength(gains, team))
    yield render_compare(1, gains, teams, [compute_strength(gains, team) for team in teams], difference)
    return difference


def generate_splits(gains: Grid) -> Iterator[tuple[Team, Team]]:
    """Swapping the teams gives the same difference, so person 0 is always in the first team."""
    people = range(len(gains))
    for other in combinations(people[1:], len(people) // 2):
        yield tuple(person for person in people if person not in other), other


def compute_strength(gains: Grid, team: Team) -> int:
    return sum(gains[first][second] + gains[second][first] for first, second in combinations(team, 2))


# The replay


def build_scene(gains: Grid) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("S", "능력치 S"), "table")},
        value_labels={"score": Text("Difference", "능력치 차이")},
        legend={"best": Text("person 1's team", "1번이 속한 팀"), "focus": Text("the other team", "상대 팀")},
    )


def build_frame(gains: Grid, teams: tuple[Team, ...], difference: int, caption: Text) -> Frame:
    frame = Frame(caption, gains, score=difference)
    for team in teams:
        frame.mark_cells(
            "best" if 0 in team else "focus", [(row, column) for row in team for column in team if row != column]
        )
    return frame


@start
def render_start(gains: Grid) -> Frame:
    caption = Text(
        "Row i, column j is S[i][j]. It counts only if i and j are in one team.",
        "i행 j열이 S[i][j]입니다. i번과 j번이 같은 팀일 때만 더합니다.",
    )
    return build_frame(gains, (), 0, caption)


@phase("team", "팀 나누기")
def render_team(gains: Grid, team: Team, total: int) -> Frame:
    people = format_list((person + 1 for person in team), max_items=PEOPLE.high)
    caption = Text(
        f"People {people} form a team. Its pairs are marked, and its strength is {total}.",
        f"{people}번이 한 팀입니다. 표시한 칸이 이 팀의 쌍이고, 능력치는 {total}입니다.",
    )
    return build_frame(gains, (team,), 0, caption)


@phase("compare", "차이 구하기")
def render_compare(gains: Grid, teams: tuple[Team, Team], totals: list[int], difference: int) -> Frame:
    caption = Text(
        f"The strengths are {totals[0]} and {totals[1]}, so the difference is {difference}. "
        "No split has a smaller one.",
        f"두 팀의 능력치는 {totals[0]} 대 {totals[1]}, 차이는 {difference}입니다. "
        "어떻게 나눠도 이보다 작아지지 않습니다.",
    )
    return build_frame(gains, teams, difference, caption)


# The mistakes

_PAIR = "gains[first][second] + gains[second][first]"
_PAIR_RULE = Text("A pair adds S[i][j] and S[j][i], once each.", "한 쌍마다 S[i][j]와 S[j][i]를 한 번씩 더합니다.")
_CHOICES = "combinations(people[1:], len(people) // 2)"

MISTAKES = [
    Mistake(
        "one-way-only",
        "team",
        {_PAIR: "gains[first][second]"},
        Text("S[j][i] is left out", "S[j][i]를 빠뜨림"),
        _PAIR_RULE + Text("The program reads only one of them.", "이 프로그램은 둘 중 하나만 봅니다."),
        variants=[{_PAIR: "gains[second][first]"}, {_PAIR: "2 * gains[first][second]"}],
    ),
    Mistake(
        "pairs-counted-twice",
        "team",
        {"combinations(team, 2)": "[*combinations(team, 2)] * 2"},
        Text("Every pair counts twice", "같은 쌍을 두 번 더함"),
        _PAIR_RULE
        + Text(
            "The program's loops meet both (i, j) and (j, i), and add both values each time.",
            "이 프로그램은 반복문이 (i, j)와 (j, i)를 모두 도는데도 매번 두 값을 다 더합니다.",
        ),
    ),
    Mistake(
        "unequal-teams",
        "team",
        {_CHOICES: "(team for size in people[1:] for team in combinations(people[1:], size))"},
        Text("The teams may differ in size", "인원이 다른 팀도 허용"),
        Text(
            "Each team has exactly N/2 people. The program also counts other splits.",
            "두 팀은 정확히 N/2명씩입니다. 이 프로그램은 인원이 다르게 나눈 경우도 답으로 칩니다.",
        ),
    ),
    Mistake(
        "smallest-starts-too-low",
        None,
        {"return difference": "return min(difference, 100)"},
        Text("The smallest difference starts too low", "최솟값의 초깃값이 너무 작음"),
        Text(
            "With one very strong person, even the best split can differ by over 1,700. The program starts its "
            "minimum below that.",
            "한 명만 능력치가 아주 높으면 가장 잘 나눠도 차이가 1,700을 넘을 수 있습니다. 이 프로그램은 최솟값을 "
            "그보다 작은 수로 초기화합니다.",
        ),
        variants=[{"return difference": f"return min(difference, {first})"} for first in (101, 200, 999, 1000)],
    ),
]


# The shapes


def generate_outlier_gains(context: GeneratorContext, outlier_count: int) -> Rows:
    """Uniform gains nearly always give the answer 0. An odd number of strong people cannot be split evenly."""
    count, noise = context.pick_size(PEOPLE, small=8), context.choice((0, 1, 5))
    outliers = context.sample(range(count), outlier_count)
    gains = [[0] * count for _ in range(count)]
    for row, column in list_cells(count, count):
        if row != column:
            gains[row][column] = 1 + context.randint(0, noise) + (row in outliers or column in outliers) * (99 - noise)
    return [[count], *gains]


SHAPES = [
    Shape(
        "star",
        Text("one very strong person", "한 명만 능력치가 높음"),
        lambda context: generate_outlier_gains(context, 1),
    ),
    Shape(
        "stars",
        Text("three very strong people", "세 명만 능력치가 높음"),
        lambda context: generate_outlier_gains(context, 3),
    ),
    Shape("uneven", Text("only 1 and 100", "1과 100만 있음"), {GAIN: (1, 1, 100)}),
]


def estimate_cost(gains: Grid) -> int:
    return (comb(len(gains), len(gains) // 2) // 16 + 20) * len(gains) ** 2


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    fast_solver=find_min_difference,
    goals=["min"],
)

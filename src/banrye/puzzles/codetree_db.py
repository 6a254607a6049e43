"""Codetree DB: the rules sort or sum the whole table for each query. The intended solution uses a Fenwick tree."""

from array import array
from bisect import bisect_right
from typing import NamedTuple

from banrye.kit.fields import Choice, Field, Word
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="codetree-db",
    title=Text("Codetree DB", "코드트리 DB"),
    aliases=(),
    exam="2024 H2",
    kind="queries",
    judges=[Codetree(2)],
    source="reconstructed",
    rules=(
        Text(
            "A table holds rows of a name and a value. `init` empties it. `insert name value` prints 0 if that name or "
            "that value is there already; otherwise it adds the row and prints 1. `delete name` removes that row and "
            "prints its value, or prints 0 if there is none.",
            "테이블의 row는 name과 value로 이루어집니다. `init`은 테이블을 비웁니다. `insert name value`는 같은 "
            "name이나 같은 value가 이미 있으면 0을, 없으면 row를 추가하고 1을 출력합니다. `delete name`은 그 row를 "
            "지우고 value를 출력합니다(없으면 0).",
        ),
        Text(
            "`rank k` prints the name with the kth smallest value, or `None` if there are fewer than k rows. `sum k` "
            "prints the total of the values that are at most k, which can exceed 32 bits.",
            "`rank k`는 value가 k번째로 작은 row의 name을 출력합니다(row가 k개보다 적으면 `None`). `sum k`는 k 이하인 "
            "value의 합을 출력하며, 이 값은 int 범위를 넘을 수 있습니다.",
        ),
    ),
    assumed=Text(
        "The bounds come from accepted programs. banrye assumes that `init` comes first, and makes names of at most "
        "eight letters.",
        "입력 범위는 정답 코드에서 추정했습니다. 첫 명령은 `init`이라고 가정했고, name은 영문자 8자 이하로만 만듭니다.",
    ),
)


# The input

INIT, INSERT, DELETE, RANK, SUM = "init", "insert", "delete", "rank", "sum"

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 100_000, small=20, hard_max=200_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (INIT,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (INIT, INSERT, DELETE, RANK, SUM))
NAME = Word(Text("a name", "name(이름)"), r"\w+", tuple("abcdefgh"))
VALUE = Field(Text("a value", "value(값)"), 1, 10**9, small=9, hard_max=10**12)
RANK_K = Field(Text("the k of `rank`", "`rank`의 k"), 1, 100_000, small=4, hard_max=10**12)
SUM_LIMIT = Field(Text("the k of `sum`", "`sum`의 k"), 1, 10**9, small=9, hard_min=0, hard_max=10**12)


class Command(NamedTuple):
    code: str
    name: str = ""
    number: int = 0  # the value, or k


def read_input(schema: InputSchema) -> list[Command]:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    commands = [Command(schema.read_choice(FIRST_CODE))]
    numbers = {INSERT: VALUE, RANK: RANK_K, SUM: SUM_LIMIT}
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        name = schema.read_word(NAME) if code in (INSERT, DELETE) else ""
        commands.append(Command(code, name, schema.read_number(numbers[code]) if code in numbers else 0))
    return commands


# The rules

Table = dict[str, int]  # each name's value


def simulate_case(commands: list[Command]) -> EventStream:
    table: Table = {}
    answers: list[int | str] = []
    yield render_start(0, table)
    for turn, (code, name, number) in enumerate(commands, 1):
        if code == INIT:
            table.clear()
            yield render_init(turn, table)
        elif code == INSERT:
            if is_new := name not in table and number not in table.values():
                table[name] = number
            answers.append(int(is_new))
            yield render_insert(turn, table, name, number, is_new)
        elif code == DELETE:
            value = table.pop(name, 0)
            answers.append(value)
            yield render_delete(turn, table, name, value)
        elif code == RANK:
            names = sorted(table, key=table.__getitem__)
            found = names[number - 1] if number <= len(names) else None
            answers.append(found or "None")
            yield render_rank(turn, table, number, found)
        else:
            total = sum(value for value in table.values() if value <= number)
            answers.append(total)
            yield render_sum(turn, table, number, total)
    return list(map(str, answers))


# The intended solution


class FenwickTree:
    """Row counts and value sums over indices 1 to `size`. Node i covers the i & -i indices that end at i."""

    def __init__(self, size: int) -> None:
        self.counts, self.sums = [0] * (size + 1), array("q", [0]) * (size + 1)

    def add_value(self, node: int, count: int, value: int) -> None:
        counts, sums, end = self.counts, self.sums, len(self.sums)
        while node < end:
            counts[node] += count
            sums[node] += value
            node += node & -node

    def get_prefix_sum(self, node: int) -> int:
        total = 0
        while node:
            total += self.sums[node]
            node &= node - 1
        return total

    def find_kth_index(self, k: int) -> int:
        """Return the index of the `k`th row, by skipping the longest prefix with fewer than `k` rows."""
        counts, end = self.counts, len(self.counts)
        node, step = 0, 1 << end.bit_length()
        while step := step >> 1:
            if node + step < end and counts[node + step] < k:
                node += step
                k -= counts[node]
        return node + 1


def solve_with_fenwick_tree(commands: list[Command]) -> list[str]:
    """Solve each segment between `init` commands with a tree of its own size, so that `init` clears nothing."""
    starts = [index for index, command in enumerate(commands) if command.code == INIT]
    segments = (commands[first + 1 : end] for first, end in zip(starts, [*starts[1:], len(commands)]))
    return [line for segment in segments for line in solve_segment(segment)]


def solve_segment(commands: list[Command]) -> list[str]:
    """Answer `commands`, which contain no `init`. Values and names are coordinate-compressed offline."""
    values = sorted(number for code, _, number in commands if code == INSERT)
    names = sorted(name for code, name, _ in commands if code == INSERT)
    row_names, row_values = [""] * (len(values) + 1), [0] * (len(names) + 1)
    tree, row_count, answers = FenwickTree(len(values)), 0, []
    for code, name, number in commands:
        if code == RANK:
            answers.append(row_names[tree.find_kth_index(number)] if number <= row_count else "None")
        elif code == SUM:
            answers.append(str(tree.get_prefix_sum(bisect_right(values, number))))
        else:
            name_index = bisect_right(names, name)
            value_index = bisect_right(values, number if code == INSERT else row_values[name_index])
            if code == INSERT and not (row_values[name_index] or row_names[value_index]):
                row_names[value_index], row_values[name_index], row_count = name, number, row_count + 1
                tree.add_value(value_index, 1, number)
                answers.append("1")
            elif code == DELETE and row_names[value_index] == name:
                tree.add_value(value_index, -1, -row_values[name_index])
                answers.append(str(row_values[name_index]))
                row_names[value_index], row_values[name_index], row_count = "", 0, row_count - 1
            else:
                answers.append("0")
    return answers


# The replay


def build_scene(commands: list[Command]) -> Scene:
    labels = [Text("rank", "순위"), Text("name", "name"), Text("value", "value")]
    return Scene(
        panels={BOARD: Panel(Text("The table, by value", "테이블(value 순)"), "table", column_labels=labels)},
        value_labels={"score": Text("Rows", "row 수")},
        legend={"focus": Text("the rows that decide the output", "출력을 정하는 row")},
    )


def build_frame(table: Table, caption: Text, *focus: str | None) -> Frame:
    rows = [(rank, name, table[name]) for rank, name in enumerate(sorted(table, key=table.__getitem__), 1)]
    marked = set(focus)
    cells = [(rank - 1, 1) for rank, name, _ in rows if name in marked]
    return Frame(caption, rows, score=len(rows)).mark_cells("focus", cells)


def describe_output(line: int | str) -> Text:
    return Text(f"It prints {line}.", f"출력: {line}")


@start
def render_start(table: Table) -> Frame:
    return build_frame(table, Text("The table is empty.", "테이블이 비어 있습니다."))


@phase("init", "초기화")
def render_init(table: Table) -> Frame:
    return build_frame(
        table, Text("`init` empties the table, and prints nothing.", "테이블을 비웁니다. 출력은 없습니다.")
    )


@phase("insert", "추가")
def render_insert(table: Table, name: str, value: int, is_new: bool) -> Frame:
    row = f"({name}, {value})"
    if is_new:
        caption = Text(
            f"{row} is added: its name and value are new.", f"name과 value가 모두 새것이라 추가합니다: {row}."
        )
    else:
        column = "name" if name in table else "value"
        caption = Text(f"{row} is refused: its {column} is taken.", f"{column} 중복이라 추가하지 않습니다: {row}.")
    matching = (other for other in table if other == name or table[other] == value)
    return build_frame(table, caption + describe_output(int(is_new)), *matching)


@phase("delete", "삭제")
def render_delete(table: Table, name: str, value: int) -> Frame:
    if value:
        caption = Text(f"({name}, {value}) is removed.", f"row를 지웁니다: ({name}, {value}).")
    else:
        caption = Text(f"There is no row named {name} to remove.", f"지울 row가 없습니다: {name}.")
    return build_frame(table, caption + describe_output(value))


@phase("rank", "순위")
def render_rank(table: Table, k: int, name: str | None) -> Frame:
    if name:
        caption = Text(
            f"Rank {k} from the smallest is the value {table[name]}.", f"{k}번째로 작은 value는 {table[name]}입니다."
        )
    else:
        caption = Text(
            f"With {format_count(len(table), 'row')}, there is no rank {k}.",
            f"row가 {len(table)}개라 {k}번째는 없습니다.",
        )
    return build_frame(table, caption + describe_output(name or "None"), name)


@phase("sum", "합")
def render_sum(table: Table, k: int, total: int) -> Frame:
    caption = Text(f"The values up to and including {k} are added.", f"{k} 이하인 value를 모두 더합니다.")
    return build_frame(table, caption + describe_output(total), *(name for name in table if table[name] <= k))


# The mistakes

MISTAKES = [
    Mistake(
        "same-value-is-inserted",
        "insert",
        {" and number not in table.values()": ""},
        Text("Only the name is checked", "name 중복만 확인"),
        Text(
            "A row is refused if its name or its value is taken. The program lets a value in twice.",
            "name이나 value 중 하나만 겹쳐도 추가하지 않습니다. 이 프로그램은 같은 value를 또 넣습니다.",
        ),
    ),
    Mistake(
        "value-stays-taken",
        "insert",
        {
            "table.clear()": "table.clear()\nused = set()",
            "not in table.values():": "not in used:\n    used.add(number)",
        },
        Text("A deleted value can't be used again", "지운 value를 다시 쓰지 못함"),
        Text(
            "`delete` frees both the name and the value. The program still takes the value for a duplicate.",
            "`delete` 뒤에는 name과 value를 모두 다시 쓸 수 있습니다. 이 프로그램은 지운 value도 중복으로 봅니다.",
        ),
    ),
    Mistake(
        "delete-prints-no-value",
        None,
        {"answers.append(value)": "answers.append(int(value > 0))"},
        Text("`delete` doesn't print the value", "`delete`가 value를 출력하지 않음"),
        Text(
            "`delete` prints the value of the row that it removes. The program prints a fixed number.",
            "`delete`는 지운 row의 value를 출력합니다. 이 프로그램은 항상 같은 수를 출력합니다.",
        ),
        variants=[{"answers.append(value)": "answers.append(0)"}],
    ),
    Mistake(
        "last-rank-is-none",
        "rank",
        {"number <= len(names)": "number < len(names)"},
        Text("The last rank is `None`", "마지막 순위에서 `None`을 출력"),
        Text(
            "With exactly k rows, `rank k` is the largest. The program prints `None`.",
            "row가 정확히 k개면 `rank k`는 value가 가장 큰 row입니다. 이 프로그램은 `None`을 출력합니다.",
        ),
    ),
    Mistake(
        "sum-leaves-out-k",
        "sum",
        {"if value <= number": "if value < number"},
        Text("`sum k` leaves out k itself", "`sum k`에서 k를 빼고 더함"),
        Text(
            "A value equal to k belongs to the sum. The program adds only smaller ones.",
            "value가 정확히 k인 row도 더합니다. 이 프로그램은 k 미만만 더합니다.",
        ),
    ),
    Mistake(
        "sum-in-32-bits",
        "sum",
        {"answers.append(total)": "total = (total + 2**31) % 2**32 - 2**31\nanswers.append(total)"},
        Text("The sum overflows an int", "합이 int 범위를 넘침"),
        Text(
            "Three values can add up to more than 32 bits hold. The program's sum wraps round.",
            "value 세 개만 더해도 int 범위를 넘을 수 있습니다. 이 프로그램은 합에서 오버플로가 납니다.",
        ),
    ),
]


# The shapes

_LETTERS = str.maketrans("0123456789", "abcdefghij")


def generate_commands(context: GeneratorContext, *, is_rising: bool) -> Rows:
    """Generate commands. `is_rising` inserts increasing values: the worst case for an unbalanced tree or a scan."""
    count = min(context.pick_size(COMMANDS), COMMANDS.high if is_rising else 3000)
    prefix = context.choice(("", "", "Row"))
    max_value = context.choice((count + 2, VALUE.high)) if context.size is Size.SMALL else VALUE.high
    values = [
        max_value,
        *context.choices(
            range(1 if max_value < VALUE.high else context.choice((1, max_value // 2)), max_value), k=count // 2
        ),
    ]
    values.sort()
    names = [prefix + str(number).translate(_LETTERS) for number in range(len(values))]
    # A long input has few `init` commands, so that the table can grow.
    weights = (0, 5, 0.3, 2.5, 2.5) if is_rising else (min(0.4, 20 / count), 4, 2, 2, 2)
    rows: list[tuple[int | str, ...]] = [(count,), (INIT,)]
    insert_count, choose = 0, context.choice
    for code in context.choices(CODE.options, weights, k=count - 1):
        if code == INSERT:
            index = insert_count % len(values)
            rows.append((code, names[index], values[index]) if is_rising else (code, choose(names), choose(values)))
            insert_count += 1
        elif code == DELETE:
            rows.append((code, choose(names)))
        elif code == RANK:
            rows.append((code, 1 + int(context.random() * (insert_count + 1 if is_rising else insert_count / 2 + 1))))
        else:
            rows.append((code, max(choose(values) - (context.random() < 0.3), 1)) if code == SUM else (code,))
    return rows


SHAPES = [
    Shape(
        "random",
        Text("rows clash, go and return, in up to 3,000 commands", "중복, 삭제, 재추가가 잦고 명령은 3,000개까지"),
        lambda context: generate_commands(context, is_rising=False),
    ),
    Shape(
        "rising",
        Text("a growing table of rising values", "value가 오름차순으로 계속 쌓임"),
        lambda context: generate_commands(context, is_rising=True),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_fenwick_tree)

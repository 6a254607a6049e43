"""Color Tree: the rules paint every node of a subtree. The intended solution only timestamps the subtree's root."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import Event, EventStream, Frame, format_list, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="color-tree",
    title=Text("Color Tree", "색깔 트리"),
    aliases=(),
    exam="2024 H1",
    kind="queries",
    judges=[Codetree(2.5)],
    source="reconstructed",
    rules=(
        Text(
            "`100 m_id p_id color max_depth` adds a node under p_id, or as a new root if p_id is -1. A node's subtree "
            "may have at most max_depth levels, counting the node as one. If the new node would break that limit of "
            "any ancestor, it isn't added.",
            "`100 m_id p_id color max_depth`는 p_id 아래에 노드를 추가합니다(p_id가 -1이면 새 루트). 서브트리의 깊이는 "
            "자기 자신을 1로 세어 max_depth까지만 가능하고, 조상 중 하나라도 이를 넘게 되면 추가하지 않습니다.",
        ),
        Text(
            "`200 m_id color` paints the node and all that is below it now. `300 m_id` prints a node's color. A node's "
            "value is the number of different colors in its subtree, and `400` prints the sum of all values' squares.",
            "`200 m_id color`는 그 노드의 서브트리에 지금 있는 노드를 모두 칠하고, `300 m_id`는 노드의 색을 "
            "출력합니다. 노드의 가치는 서브트리에 있는 색의 가짓수이고, `400`은 모든 노드의 가치를 제곱해 더한 값을 "
            "출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes the bounds, at most 20,000 of `100` and 100 of `400`, and "
        "that a node that wasn't added is never named again.",
        "값의 범위는 추정한 것입니다. `100`은 20,000번, `400`은 100번까지만 나오고, 추가되지 못한 "
        "노드는 다시 나오지 않는다고 가정했습니다.",
    ),
)


# The input

ADD, PAINT, LOOK_UP, SCORE = 100, 200, 300, 400
NO_PARENT = -1
QUOTAS = {ADD: 20_000, SCORE: 100}

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 100_000, small=20, hard_max=200_000)
CODE = Choice(Text("a command", "명령"), (ADD, PAINT, LOOK_UP, SCORE))
NODE = Field(Text("m_id (the node)", "m_id(노드 번호)"), 1, 100_000, hard_max=10**9)
PARENT = Field(Text("p_id (the parent)", "p_id(부모 번호)"), NO_PARENT, 100_000, hard_max=10**9)
COLOR = Field(Text("color", "color(색깔)"), 1, 5)
LIMIT = Field(Text("max_depth", "max_depth(최대 깊이)"), 1, 100, hard_max=500)

_DUPLICATE_ID = Text("node {node} was given before.", "{node}번 노드는 앞에서 이미 나왔습니다.")
_UNKNOWN_ID = Text("node {node} is not in any tree.", "{node}번 노드는 트리에 없습니다.")


class Command(NamedTuple):
    code: int
    node: int = 0
    color: int = 0
    parent: int = 0
    limit: int = 0


def read_input(schema: InputSchema) -> list[Command]:
    commands = []
    levels = {NO_PARENT: 10**9}  # the maximum height of each node's subtree; 0 if the node was rejected
    for _ in schema.iterate_records(schema.read_turn_count(COMMANDS)):
        code = schema.read_choice(CODE)
        if code == SCORE:
            commands.append(Command(code))
        elif code == ADD:
            node, parent, color, limit = (
                schema.read_number(NODE),
                schema.read_number(PARENT),
                schema.read_number(COLOR),
                schema.read_number(LIMIT),
            )
            if node in levels:
                schema.reject_input("repeated_id", _DUPLICATE_ID.format(node=node))
            elif not levels.get(parent):
                schema.reject_input("unknown_id", _UNKNOWN_ID.format(node=parent))
            else:
                levels[node] = min(limit, levels[parent] - 1)
                commands.append(Command(code, node, color, parent, limit))
        elif levels.get(node := schema.read_number(NODE)):
            commands.append(Command(code, node, schema.read_number(COLOR) if code == PAINT else 0))
        else:
            schema.reject_input("unknown_id", _UNKNOWN_ID.format(node=node))
    schema.check_quotas((command.code for command in commands), QUOTAS)
    return commands


# The rules


@dataclass
class Node:
    parent: int
    color: int
    limit: int
    children: list[int] = field(default_factory=list)


Forest = dict[int, Node]


def simulate_case(commands: list[Command]) -> EventStream:
    forest: Forest = {}
    answers = []
    yield render_start(0, forest)
    for turn, (code, node, color, parent, limit) in enumerate(commands, 1):
        if code == ADD:
            yield add_node(turn, forest, node, Node(parent, color, limit))
        elif code == PAINT:
            for descendant in collect_subtree(forest, node):
                forest[descendant].color = color
            yield render_recoloring(turn, forest, node)
        elif code == LOOK_UP:
            answers.append(forest[node].color)
            yield render_lookup(turn, forest, node, len(answers))
        else:
            values = [count_colors(forest, each) for each in forest]
            answers.append(sum(value**2 for value in values))
            yield render_score(turn, forest, values, answers[-1], len(answers))
    return answers


def add_node(turn: int, forest: Forest, node: int, new: Node) -> Event:
    for levels, ancestor in enumerate(iterate_ancestors(forest, new.parent), 2):
        if levels > forest[ancestor].limit:
            return render_addition(turn, forest, node, (ancestor, levels))
    forest[node] = new
    if new.parent != NO_PARENT:
        forest[new.parent].children.append(node)
    return render_addition(turn, forest, node, None)


def iterate_ancestors(forest: Forest, node: int) -> Iterator[int]:
    while node != NO_PARENT:
        yield node
        node = forest[node].parent


def collect_subtree(forest: Forest, root: int) -> list[int]:
    nodes = [root]
    for node in nodes:
        nodes += forest[node].children
    return nodes


def count_colors(forest: Forest, root: int) -> int:
    return len({forest[node].color for node in collect_subtree(forest, root)})


# The intended solution


def solve_with_timestamps(commands: list[Command]) -> list[int]:
    """A node's color is the newest among it and its ancestors. Adding a node stamps it, so older paint is ignored."""
    indices, parents, allowed_levels, answers = {NO_PARENT: 0}, [0], [10**9], []  # index 0 is a virtual root
    stamps = [0]  # 8 × time + color, so that the greatest is the newest
    for time, (code, node, color, parent, limit) in enumerate(commands, 1):
        if code == ADD and allowed_levels[parent_index := indices[parent]] > 1:
            indices[node] = len(parents)
            parents.append(parent_index)
            allowed_levels.append(min(limit, allowed_levels[parent_index] - 1))
            stamps.append(8 * time + color)
        elif code == PAINT:
            stamps[indices[node]] = 8 * time + color
        elif code == LOOK_UP:
            index, newest = indices[node], 0
            while index:
                if stamps[index] > newest:
                    newest = stamps[index]
                index = parents[index]
            answers.append(newest % 8)
        elif code == SCORE:
            answers.append(_compute_score(parents, stamps))
    return answers


_SQUARES = [colors.bit_count() ** 2 for colors in range(64)]


def _compute_score(parents: list[int], stamps: list[int]) -> int:
    """Propagate stamps down, then merge color bitmasks up. One pass each suffices, as parents precede children."""
    for index, parent in enumerate(parents):
        if stamps[parent] > stamps[index]:
            stamps[index] = stamps[parent]
    colors = [1 << (stamp & 7) for stamp in stamps]
    for parent, mask in zip(reversed(parents), reversed(colors)):
        colors[parent] |= mask
    return sum(map(_SQUARES.__getitem__, colors[1:]))


# The replay

_COLUMNS = [
    Text("node", "노드"),
    Text("parent", "부모"),
    Text("color", "색"),
    Text("max_depth", "최대 깊이"),
    Text("value", "가치"),
]


def build_scene(commands: list[Command]) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Nodes", "노드"), "table", column_labels=_COLUMNS)},
        value_labels={"score": Text("Score", "점수")},
        legend={"focus": Text("this command's nodes", "이번 명령과 관련된 노드")},
    )


def build_frame(forest: Forest, caption: Text, focus: Iterable[int] = ()) -> Frame:
    rows = [(id, node.parent, node.color, node.limit, count_colors(forest, id)) for id, node in forest.items()]
    chosen = set(focus)
    cells = ((row, 0) for row, node in enumerate(forest) if node in chosen)
    return Frame(caption, rows, score=sum(row[-1] ** 2 for row in rows)).mark_cells("focus", cells)


@start
def render_start(forest: Forest) -> Frame:
    return build_frame(forest, Text("There are no nodes yet.", "아직 노드가 없습니다."))


@phase("add", "노드 추가")
def render_addition(forest: Forest, node: int, too_deep: tuple[int, int] | None) -> Frame:
    if too_deep:
        ancestor, levels = too_deep
        limit = forest[ancestor].limit
        caption = Text(
            f"Node {node} isn't added: node {ancestor}'s subtree would have {levels} levels, and may have {limit}.",
            f"{node}번 노드는 추가하지 않습니다. {ancestor}번의 서브트리 깊이가 {levels}까지 늘어나는데, 최대 깊이는 "
            f"{limit}입니다.",
        )
        return build_frame(forest, caption, [ancestor])
    if (parent := forest[node].parent) == NO_PARENT:
        caption = Text(f"Node {node} is the root of a new tree.", f"{node}번 노드가 새 트리의 루트가 됩니다.")
    else:
        caption = Text(
            f"Node {node} goes under node {parent}, since every ancestor's max_depth allows it.",
            f"어느 조상의 최대 깊이도 넘지 않아 {node}번 노드를 {parent}번 아래에 추가합니다.",
        )
    return build_frame(forest, caption, [node])


@phase("paint", "색깔 변경")
def render_recoloring(forest: Forest, node: int) -> Frame:
    color = forest[node].color
    caption = Text(
        f"Node {node} and all below it get color {color}.", f"{node}번 노드의 서브트리를 {color}번 색으로 칠합니다."
    )
    return build_frame(forest, caption, collect_subtree(forest, node))


@phase("look", "색깔 조회")
def render_lookup(forest: Forest, node: int, line: int) -> Frame:
    color = forest[node].color
    caption = Text(
        f"Output line {line} is node {node}'s color: {color}.",
        f"{node}번 노드의 색을 출력합니다({line}번째 줄): {color}",
    )
    return build_frame(forest, caption, [node])


@phase("score", "점수 조회")
def render_score(forest: Forest, values: list[int], score: int, line: int) -> Frame:
    formula = format_list((f"{value}²" for value in values), 8).replace(",", " +") + f" = {score}" if values else "0"
    caption = Text(
        f"Output line {line} is the sum of the values' squares: {formula}.",
        f"가치의 제곱을 모두 더해 출력합니다({line}번째 줄): {formula}",
    )
    return build_frame(forest, caption)


# The mistakes


def count_colors_with_shared_set(forest: Forest) -> list[int]:
    def visit_node(node: int, seen: set[int]) -> Iterator[int]:
        for child in forest[node].children:
            yield from visit_node(child, seen)
        seen.add(forest[node].color)
        yield len(seen)

    return [value for root in forest if forest[root].parent == NO_PARENT for value in visit_node(root, set())]


MISTAKES = [
    Mistake(
        "only-the-parent-is-checked",
        "add",
        {"iterate_ancestors(forest, new.parent)": "list(iterate_ancestors(forest, new.parent))[:1]"},
        Text("Only the parent's limit is checked", "부모의 최대 깊이만 확인"),
        Text(
            "Every ancestor's max_depth must hold. The program looks only at the parent's.",
            "모든 조상의 max_depth를 지켜야 합니다. 이 프로그램은 바로 위 부모만 확인합니다.",
        ),
    ),
    Mistake(
        "one-level-too-many",
        "add",
        {"levels > forest": "levels - 1 > forest"},
        Text("A subtree may grow one level too deep", "깊이를 0부터 셈"),
        Text(
            "A node is level 1 of its own subtree, so max_depth 1 allows no child. The program allows one level more.",
            "자기 자신이 깊이 1이라 max_depth가 1이면 자식을 못 둡니다. 이 프로그램은 한 층을 더 허용합니다.",
        ),
    ),
    Mistake(
        "old-paint-reaches-new-nodes",
        "add",
        {
            "forest[descendant].color = color": "forest[descendant].color = forest[descendant].paint = color",
            "forest[node] = new": "forest[node] = new\nif hasattr(forest.get(new.parent), 'paint'):\n"
            "    new.color = new.paint = forest[new.parent].paint",
        },
        Text("Old paint reaches a new node", "나중에 추가한 노드까지 칠함"),
        Text(
            "A node that comes after a `200` keeps its own color. The program gives it the paint of an ancestor.",
            "`200` 뒤에 추가된 노드는 자기 색 그대로입니다. 이 프로그램은 조상에 칠해 둔 색으로 덮어씁니다.",
        ),
    ),
    Mistake(
        "paint-stops-early",
        "paint",
        {"descendant in collect_subtree(forest, node)": "descendant in [node]"},
        Text("Paint doesn't reach the whole subtree", "서브트리 끝까지 칠하지 않음"),
        Text(
            "`200` paints the whole subtree. The program paints only the node, or only it and its children.",
            "`200`은 서브트리 전체를 칠합니다. 이 프로그램은 그 노드만, 또는 바로 아래 자식까지만 칠합니다.",
        ),
        [{"descendant in collect_subtree(forest, node)": "descendant in [node, *forest[node].children]"}],
    ),
    Mistake(
        "siblings-share-their-colors",
        "score",
        {"[count_colors(forest, each) for each in forest]": "count_colors_with_shared_set(forest)"},
        Text("One set of colors serves a whole tree", "색 체크 배열을 트리 전체가 같이 씀"),
        Text(
            "A value counts only the node's own subtree. The program also counts the branches that it visited before.",
            "가치는 자기 서브트리의 색만 셉니다. 이 프로그램은 먼저 방문한 다른 가지의 색까지 셉니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, count: int, *, is_deep: bool) -> Rows:
    """Attach nodes to random parents, or mostly to the newest node if `is_deep`.

    Accepted programs paint node by node, so a large forest must stay shallow.
    """
    add_count = min(count // 2 + 1, QUOTAS[ADD])
    score_count = min((count - add_count) // 4, QUOTAS[SCORE] - 1)
    codes = (
        [ADD] * (add_count - 1)
        + [SCORE] * score_count
        + context.choices((PAINT, PAINT, LOOK_UP), k=count - add_count - score_count)
    )
    context.shuffle(codes)
    ids = context.sample(range(1, context.choice((add_count, NODE.high)) + 1), add_count)
    if context.random() < 0.3 and NODE.high not in ids:
        ids[-1] = NODE.high
    limits = context.choice(
        ((100,), (3, 100, 100), (2, 3, 4), (1, 2, 3, 5, 100)) if count < 100 else ((100,), (30, 100))
    )
    nodes: list[int] = []
    levels, rows = {NO_PARENT: LIMIT.high + 1}, [[count]]
    for code, color in zip([ADD, *codes[:-1], SCORE], context.choices(COLOR.options, k=count)):
        fraction = context.random() ** (3 if is_deep and code == PAINT else 1)
        node = nodes[int(fraction * len(nodes))] if nodes else NO_PARENT
        if code == ADD:
            if context.random() < 1 / (add_count + 4):
                node = NO_PARENT
            elif is_deep and nodes and levels[nodes[-1]] > 1 and context.random() > 2 / (add_count + 4):
                node = nodes[-1]
            new, limit = ids.pop(), context.choice(limits)
            levels[new] = min(limit, levels[node] - 1)
            nodes += [new] * (levels[new] > 0)
            rows.append([code, new, node, color, limit])
        else:
            rows.append([code, node, color] if code == PAINT else [code, node] if code == LOOK_UP else [code])
    return rows


SHAPES = [
    Shape(
        "random",
        Text("each node under any earlier one", "아무 노드 아래에나 추가"),
        lambda context: generate_commands(context, context.pick_size(COMMANDS), is_deep=False),
    ),
    Shape(
        "chains",
        Text("chains as deep as they may be, painted near the top", "최대 깊이까지 내려간 트리를 위쪽에서 칠함"),
        lambda context: generate_commands(context, min(context.pick_size(COMMANDS), 4000), is_deep=True),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_timestamps)

"""2048 (Easy): BFS over boards. Only the left move is implemented; the others reverse or transpose the board."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import (
    EMPTY,
    FOUR_DIRECTIONS,
    LEFT,
    RIGHT,
    Cell,
    Direction,
    build_board,
    build_grid,
    list_cells,
    shift_cell,
)
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import RANDOM, GeneratorContext, Rows, Shape, ValuePools
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="easy-2048",
    title=Text("2048 (Easy)", "2048 (Easy)"),
    aliases=("12100", "2048-game", "2048 게임"),
    exam="2016 H2",
    kind="search",
    judges=[Baekjoon(1, 512), Codetree()],
    rules=(
        Text(
            "A cell of the N × N board is empty (0) or holds a block, a power of 2 from 2 to 1,024. There is at least "
            "one block, and no new one ever appears. A move slides all blocks up, down, left or right as far as they "
            "go.",
            "N × N 보드의 칸은 빈칸(0)이거나 블록(2부터 1,024까지의 2의 거듭제곱)입니다. 블록은 하나 이상 있고, 새로 "
            "생기지 않습니다. 한 번 이동하면 모든 블록이 상하좌우 중 한쪽으로 끝까지 밀립니다.",
        ),
        Text(
            "Two equal blocks that meet merge into their sum, which can't merge again in that move. Of three, the two "
            "furthest ahead merge. Print the largest block that at most five moves can give.",
            "같은 값의 두 블록이 부딪히면 하나로 합쳐지고, 합쳐진 블록은 그 이동에서 다시 합쳐지지 않습니다. 같은 "
            "값이 셋이면 이동하는 쪽의 둘이 합쳐집니다. 최대 5번 이동해서 얻을 수 있는 가장 큰 블록을 출력합니다.",
        ),
    ),
)


# The input

BLOCKS = [2**power for power in range(1, 11)]

SIDE = Field(Text("N (the side of the board)", "N(보드의 크기)"), 1, 20, small=4, hard_max=30)
CELL = Field(
    Text("the cell at row {row}, column {column} (0, 2, 4, 8, ...)", "{row}행 {column}열의 칸(0, 2, 4, 8, ...)"),
    EMPTY,
    BLOCKS[-1],
    hard_max=2**20,
)

_NO_BLOCK = Text("there must be at least one block.", "블록이 하나 이상 있어야 합니다.")
_NOT_A_POWER = Text(
    "a block must be a power of 2, from 2 up, but one is {block}.",
    "블록은 2 이상인 2의 거듭제곱이어야 합니다. 잘못된 값: {block}.",
)

Line = tuple[int, ...]
Lines = tuple[Line, ...]  # an immutable board, so the search needs no undo


def read_input(schema: InputSchema) -> Lines:
    side = schema.read_size(SIDE)
    board = tuple(map(tuple, schema.read_grid(CELL, side, side)))
    if not any(chain(*board)):
        schema.report_violation("no_block", _NO_BLOCK)
    if invalid_blocks := [block for block in chain(*board) if block == 1 or block.bit_count() > 1]:
        schema.report_violation("not_a_power", _NOT_A_POWER.format(block=invalid_blocks[0]))
    return board


# The rules

MAX_MOVES = 5


def simulate_case(initial: Lines) -> EventStream:
    yield render_start(0, initial)
    moves_to: dict[Lines, list[Direction]] = {initial: []}
    queue = [initial]
    for board in queue:
        if len(moves_to[board]) < MAX_MOVES:
            for direction in FOUR_DIRECTIONS:
                if (after := tilt_board(board, direction)) not in moves_to:
                    moves_to[after] = [*moves_to[board], direction]
                    queue.append(after)
    best = max(queue, key=find_largest_block)

    # The search is complete. The rest replays the best choice.
    board = initial
    for count, direction in enumerate(moves_to[best], 1):
        before, board = board, tilt_board(board, direction)
        yield render_move(1, before, board, direction, count)
    yield render_completion(1, best, len(moves_to[best]))
    return find_largest_block(best)


def tilt_board(board: Lines, direction: Direction) -> Lines:
    if direction == LEFT:
        return tuple(slide_line(row) for row in board)
    if direction == RIGHT:
        return tuple(slide_line(row[::-1])[::-1] for row in board)
    columns = tuple(zip(*board))  # transposed, so up becomes left and down becomes right
    return tuple(zip(*tilt_board(columns, (0, direction[0]))))


def slide_line(line: Line) -> Line:
    """Slide the blocks toward index 0, merging equal neighbours."""
    blocks: list[int] = []
    can_merge = False  # whether blocks[-1] has not merged yet
    for block in filter(None, line):
        if can_merge and blocks[-1] == block:
            blocks[-1] += block
            can_merge = False
        else:
            blocks.append(block)
            can_merge = True
    return (*blocks, *[EMPTY] * (len(line) - len(blocks)))


def find_largest_block(board: Lines) -> int:
    return max(map(max, board))


# The replay


def build_scene(board: Lines) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Board", "보드"))},
        value_labels={"score": Text("Largest block", "가장 큰 블록"), "moves": Text("Moves", "이동 횟수")},
        legend={"focus": Text("just merged", "방금 합쳐진 블록"), "best": Text("largest", "가장 큰 블록")},
    )


def build_frame(board: Lines, moves: int, caption: Text) -> Frame:
    return Frame(caption, board, score=find_largest_block(board), moves=moves)


def find_merged_cells(
    before: dict[Cell, int], after: dict[Cell, int], direction: Direction, side: int
) -> Iterator[Cell]:
    for front in (cell for cell in before if shift_cell(cell, direction) not in before):
        line = [shift_cell(front, direction, -steps) for steps in range(side)]
        blocks = filter(None, map(before.__getitem__, line))
        for cell in line:
            if (total := next(blocks, EMPTY)) < after[cell]:
                yield cell
            while total < after[cell]:
                total += next(blocks, after[cell])


@start
def render_start(board: Lines) -> Frame:
    return build_frame(board, 0, Text("At most five moves may be made.", "최대 5번 이동할 수 있습니다."))


@phase("move", "이동")
def render_move(before: Lines, board: Lines, direction: Direction, count: int) -> Frame:
    merged = list(find_merged_cells(build_board(before), build_board(board), direction, len(board)))
    caption = Text("Move {count}: all blocks slide {way}.", "{count}번째 이동: 블록을 모두 {way}으로 밉니다.")
    if merged:
        caption += Text(
            "Equal blocks that meet merge, the foremost first, which makes {made}.",
            "부딪힌 같은 블록이 앞쪽부터 합쳐져 새 블록 {made}가 됩니다.",
        )
    else:
        caption += Text("No equal blocks meet.", "합쳐지는 블록은 없습니다.")
    new_blocks = Text(format_count(len(merged), "new block"), f"{len(merged)}개")
    caption = caption.format(count=count, way=DIRECTION_NAMES[direction], made=new_blocks)
    return build_frame(board, count, caption).mark_cells("focus", merged)


@phase("finish", "가장 큰 블록")
def render_completion(board: Lines, moves: int) -> Frame:
    block = find_largest_block(board)
    caption = Text(
        f"The largest block is {block}. No way of moving, within the limit, makes a larger one.",
        f"가장 큰 블록은 {block}입니다. 횟수 안에서는 어떻게 이동해도 더 큰 블록이 나오지 않습니다.",
    )
    return build_frame(board, moves, caption).mark_cells(
        "best", [cell for cell, value in build_board(board).items() if value == block]
    )


# The mistakes


def find_largest_merged_block(boards: list[Lines]) -> int:
    initial_counts = Counter(chain(*boards[0]))
    return max(max(Counter(chain(*board)) - initial_counts, default=0) for board in boards)


def merge_from_behind(line: Line) -> Line:
    blocks = tuple(filter(None, slide_line(line[::-1])))[::-1]
    return blocks + (EMPTY,) * (len(line) - len(blocks))


_RIGHTWARD = "slide_line(row[::-1])[::-1]"

MISTAKES = [
    Mistake(
        "merges-twice",
        "move",
        {"if can_merge and": "if blocks and"},
        Text("A merged block merges again", "합쳐진 블록이 또 합쳐짐"),
        Text(
            "A block merges once in a move, so 2 2 4 slides left to 4 4. The program makes 8.",
            "한 번의 이동에서 블록은 한 번만 합쳐지므로 2 2 4를 왼쪽으로 밀면 4 4입니다. 이 프로그램은 8을 만듭니다.",
        ),
    ),
    Mistake(
        "merges-from-behind",
        "move",
        {_RIGHTWARD: "merge_from_behind(row[::-1])[::-1]"},
        Text("Of three blocks, the wrong two merge", "이동 방향의 반대쪽부터 합침"),
        Text(
            "The blocks furthest ahead merge first, so 2 2 2 slides right to 2 4. The program pairs them from the "
            "same end whichever way they go.",
            "이동하는 쪽의 블록부터 합쳐지므로 2 2 2를 오른쪽으로 밀면 2 4입니다. 이 프로그램은 방향과 상관없이 늘 "
            "같은 쪽부터 합칩니다.",
        ),
        variants=[{"slide_line(row) for": "merge_from_behind(row) for"}],
    ),
    Mistake(
        "gap-stops-a-merge",
        "move",
        {
            "for block in filter(None, line):": "for block in line:\n    if not block:\n        can_merge = False\n   "
            "     continue"
        },
        Text("Blocks with a gap between them don't merge", "떨어져 있는 블록을 합치지 않음"),
        Text(
            "Blocks meet across empty cells, so 2 0 2 slides to 4. The program merges only those that touched before "
            "the move.",
            "사이에 빈칸이 있어도 밀리면 부딪히므로 2 0 2는 4가 됩니다. 이 프로그램은 밀기 전부터 붙어 있던 블록만 "
            "합칩니다.",
        ),
    ),
    Mistake(
        "six-moves",
        "move",
        {"< MAX_MOVES": "<= MAX_MOVES"},
        Text("Six moves", "6번 이동"),
        Text(
            "At most five moves are made. The program's search goes one deeper.",
            "이동은 최대 5번입니다. 이 프로그램은 종료 조건이 하나 밀려서 6번 이동합니다.",
        ),
    ),
    Mistake(
        "four-moves",
        "move",
        {"< MAX_MOVES": "< MAX_MOVES - 1"},
        Text("Only four moves", "4번만 이동"),
        Text(
            "Five moves may be made. The program never looks at the board after the fifth.",
            "5번까지 이동할 수 있습니다. 이 프로그램은 5번째 이동 뒤의 보드를 확인하지 않습니다.",
        ),
    ),
    Mistake(
        "only-merged-blocks-count",
        None,
        {"return find_largest_block(best)": "return find_largest_merged_block(queue)"},
        Text("Only merged blocks count", "합쳐질 때만 최댓값을 갱신"),
        Text(
            "The largest block may be one that was there from the start. The program updates its answer only at a "
            "merge.",
            "처음부터 있던 블록이 가장 클 수도 있습니다. 이 프로그램은 블록이 합쳐질 때만 답을 갱신합니다.",
        ),
    ),
]


# The shapes


def generate_few_values(context: GeneratorContext) -> ValuePools:
    min_index = context.choice((0, 0, context.randrange(len(BLOCKS))))
    return {CELL: [EMPTY] * context.randint(0, 3) + BLOCKS[min_index : min_index + context.randint(2, 5)]}


def generate_merge_chain(context: GeneratorContext) -> Rows:
    """Split one block repeatedly and scatter the parts, so that merging them takes about MAX_MOVES moves."""
    side, blocks = context.pick_size(SIDE.replace_bounds(3, SIDE.high), small=5), [BLOCKS[-1]]
    for _ in range(context.randint(4, 8)):
        index = context.choice((-1, -1, context.randrange(len(blocks))))
        blocks += [blocks.pop(index) // 2] * 2
    cells = context.sample(list_cells(side, side), len(blocks))
    return [[side], *build_grid({cell: 2 * block // min(blocks) for cell, block in zip(cells, blocks)}, side, side)]


SHAPES = [
    RANDOM._replace(generator={CELL: [EMPTY, EMPTY, *BLOCKS]}),
    Shape("merging", Text("few values, so many merges", "값의 종류가 적어 많이 합쳐짐"), generate_few_values),
    Shape("ladder", Text("every move is needed", "이동을 모두 써야 합쳐짐"), generate_merge_chain),
    Shape("huge", Text("only 1,024, so the largest answers", "1,024만 있어 답이 최대"), {CELL: BLOCKS[-1:]}),
]


def generate_halving_reductions(board: Lines) -> Iterator[Rows]:
    """Halve all blocks together, since halving only one would change which blocks merge."""
    yield [[len(board)], *([block // 2 for block in row] for row in board)]


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda board: 600 * len(board) ** 2,
    reduction_pass=generate_halving_reductions,
    goals=["max"],
)

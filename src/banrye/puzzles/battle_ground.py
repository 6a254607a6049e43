"""Battle Ground: every cell keeps a list of guns, and one function handles every pick-up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, Event, EventStream, Frame, phase, start
from banrye.kit.grid import (
    EMPTY,
    FOUR_DIRECTIONS,
    Cell,
    Direction,
    find_cells,
    reverse_direction,
    rotate_direction,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Shape, ValuePools
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="battle-ground",
    title=Text("Battle Ground", "싸움땅"),
    aliases=(),
    exam="2022 H2",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "Players start unarmed, on different cells with no gun, and their abilities all differ. In each round "
            "they take turns, from number 1, to step one cell ahead (0 up, 1 right, 2 down, 3 left). One who faces "
            "the edge turns round first. If nobody is there, the player keeps the strongest of their own gun and the "
            "cell's. The rest stay on the cell, which can hold any number.",
            "플레이어는 총이 없는 서로 다른 칸에서 맨손으로 시작하고, 초기 능력치는 모두 다릅니다. 라운드마다 1번부터 "
            "차례로 보는 방향(0 위, 1 오른쪽, 2 아래, 3 왼쪽)으로 한 칸 갑니다. 격자를 벗어나게 되면 반대로 돌아서 "
            "갑니다. 그 칸에 아무도 없으면 자기 총과 바닥의 총 중 가장 센 것만 들고 나머지는 그 칸에 둡니다. 한 칸에 "
            "총이 여러 자루 쌓일 수 있습니다.",
        ),
        Text(
            "If another player is there, the two fight before any gun is picked up. The greater ability + gun wins, "
            "or on a tie the greater ability. The winner scores the difference of the two sums.",
            "그 칸에 다른 플레이어가 있으면 총을 줍기 전에 싸웁니다. 초기 능력치 + 총의 공격력이 큰 쪽이 이기고, "
            "같으면 초기 능력치가 큰 쪽이 이깁니다. 이긴 쪽은 두 합의 차이만큼 포인트를 얻습니다.",
        ),
        Text(
            "The loser drops their gun and turns right for as long as the edge or a player is ahead. Then they step "
            "ahead, keep that direction, and take the strongest gun there. The winner stays, and keeps the strongest "
            "of their own gun and the cell's. After k rounds, print each player's points on one line.",
            "진 쪽은 총을 그 칸에 내려놓고, 앞이 격자 밖이거나 다른 플레이어가 있는 동안 오른쪽으로 90도씩 돕니다. "
            "그다음 한 칸 가서 그 칸의 가장 센 총을 줍고, 바뀐 방향은 그대로 유지합니다. 이긴 쪽은 제자리에서 자기 "
            "총과 바닥의 총 중 가장 센 것을 듭니다. k라운드가 끝나면 각 플레이어의 포인트를 한 줄에 출력합니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("n (the side of the grid)", "n(격자 한 변의 길이)"), 2, 20, small=4, hard_max=50)
PLAYERS = Field(Text("m (the number of players)", "m(플레이어의 수)"), 1, 30, small=6, hard_max=100)
ROUNDS = Field(Text("k (the number of rounds)", "k(라운드의 수)"), 1, 500, small=8, hard_min=0, hard_max=2000)
GUN = Field(
    Text("the gun at row {row}, column {column} (0 for none)", "{row}행 {column}열의 총(없으면 0)"),
    0,
    100_000,
    small=6,
    hard_max=10**9,
)
DIRECTION = Field(Text("d (the direction) of player {index}", "{index}번 플레이어의 d(방향)"), 0, 3)
ABILITY = Field(
    Text("s (the ability) of player {index}", "{index}번 플레이어의 s(초기 능력치)"), 1, 100, hard_min=0, hard_max=10**9
)

_SAME_CELL = Text("two players start on this cell.", "두 플레이어가 같은 칸에서 시작합니다.")
_SAME_ABILITY = Text("two players have this ability.", "초기 능력치가 같은 플레이어가 있습니다.")
_STARTS_ON_GUN = Text("no player may start on a gun.", "플레이어가 시작하는 칸에는 총이 없어야 합니다.")


@dataclass
class Player:
    number: int
    cell: Cell
    direction: Direction
    ability: int
    gun: int = 0  # 0 means no gun
    points: int = 0


class Case(NamedTuple):
    guns: dict[Cell, list[int]]  # the guns on each cell
    players: list[Player]
    rounds: int


def read_input(schema: InputSchema) -> Case:
    side, count, rounds = schema.read_size(SIDE), schema.read_size(PLAYERS), schema.read_turn_count(ROUNDS)
    board, players = schema.read_board(GUN, side, side), list[Player]()
    empty_cells = find_cells(board, EMPTY)
    for number in schema.iterate_records(count):
        del players[number - 1 :]  # drop the player of a line that the input builder rejected
        occupied, abilities = {player.cell for player in players}, {player.ability for player in players}
        free = [cell for cell in empty_cells if cell not in occupied]
        close_abilities = [ability for ability in range(1, count + 4) if ability not in abilities]  # so that fights tie
        cell = schema.read_cell(Text("player {index}", "{index}번 플레이어"), side, side, likely=free)
        players.append(
            Player(
                number,
                cell,
                FOUR_DIRECTIONS[schema.read_number(DIRECTION)],
                schema.read_number(ABILITY, likely=close_abilities),
            )
        )
        if cell in occupied:
            schema.reject_input("same_cell", _SAME_CELL)
        if players[-1].ability in abilities:
            schema.reject_input("same_ability", _SAME_ABILITY)
        if board[cell] != EMPTY:
            schema.report_violation("player_on_a_gun", _STARTS_ON_GUN)
    return Case({cell: [gun] if gun else [] for cell, gun in board.items()}, players, rounds)


# The rules


def simulate_case(case: Case) -> EventStream:
    guns, players, rounds = case
    occupants = {player.cell: player for player in players}
    yield render_start(0, case)
    for turn in range(1, rounds + 1):
        for player in players:
            del occupants[player.cell]
            if bounces := get_next_cell(player) not in guns:
                player.direction = reverse_direction(player.direction)
            player.cell = get_next_cell(player)
            yield render_move(turn, case, player, bounces)
            if player.cell in occupants:
                yield from resolve_fight(turn, case, occupants, player)
            else:
                occupants[player.cell] = player
                yield from take_strongest_gun(turn, case, player)
    return " ".join(str(player.points) for player in players)


def resolve_fight(turn: int, case: Case, occupants: dict[Cell, Player], mover: Player) -> Iterator[Event]:
    loser, winner = sorted([mover, occupants[mover.cell]], key=lambda player: (compute_power(player), player.ability))
    winner.points += compute_power(winner) - compute_power(loser)
    yield render_fight(turn, case, winner, loser)
    old_direction, dropped = loser.direction, loser.gun
    drop_gun(case, loser)
    # The loop terminates, because the mover's previous cell is free.
    while get_next_cell(loser) not in case.guns or get_next_cell(loser) in occupants:
        loser.direction = rotate_direction(loser.direction, 1)
    loser.cell = get_next_cell(loser)
    occupants[winner.cell], occupants[loser.cell] = winner, loser
    yield render_retreat(turn, case, loser, winner.cell, old_direction, dropped)
    yield from take_strongest_gun(turn, case, loser)
    yield from take_strongest_gun(turn, case, winner)


def take_strongest_gun(turn: int, case: Case, player: Player) -> Iterator[Event]:
    pile, held = case.guns[player.cell], player.gun
    if pile and max(pile) > held:
        drop_gun(case, player)
        player.gun = max(pile)
        pile.remove(player.gun)
        yield render_pick_up(turn, case, player, held)


def drop_gun(case: Case, player: Player) -> None:
    if player.gun:
        case.guns[player.cell].append(player.gun)
    player.gun = 0


def get_next_cell(player: Player) -> Cell:
    return shift_cell(player.cell, player.direction)


def compute_power(player: Player) -> int:
    return player.ability + player.gun


# The replay

GUNS, TABLE = "guns", "players"


def build_scene(case: Case) -> Scene:
    rows = [Text("ability", "초기 능력치"), Text("gun", "총"), Text("points", "포인트")]
    return Scene(
        panels={
            BOARD: Panel(Text("Players", "플레이어"), "actors"),
            GUNS: Panel(Text("Guns on the ground", "바닥의 총")),
            TABLE: Panel(Text("By player", "플레이어별 상태"), "table", row_labels=rows),
        },
        value_labels={"score": Text("Points in all", "포인트 합")},
        legend={"focus": Text("this step's cell", "지금 보는 칸")},
    )


def build_frame(case: Case, caption: Text, *focus: Cell) -> Frame:
    board = dict.fromkeys(case.guns, EMPTY) | {player.cell: player.number for player in case.players}
    table = zip(*((player.ability, player.gun, player.points) for player in case.players))
    return (
        Frame(caption, board, score=sum(player.points for player in case.players))
        .add_piece_arrows((player.number, player.cell, player.direction) for player in case.players)
        .add_grid(GUNS, {cell: sorted(pile) for cell, pile in case.guns.items()})
        .add_grid(TABLE, table)
        .mark_cells("focus", focus)
        .mark_cells("focus", focus, GUNS)
    )


@start
def render_start(case: Case) -> Frame:
    return build_frame(
        case, Text("The grid as given. Nobody has a gun yet.", "입력으로 주어진 격자입니다. 모두 맨손입니다.")
    )


@phase("move", "이동")
def render_move(case: Case, player: Player, bounces: bool) -> Frame:
    number, direction, pile = player.number, DIRECTION_NAMES[player.direction], case.guns[player.cell]
    prefix = Text("faces the edge, so turns round and ", "앞이 격자 밖이라 반대로 돌아 ") if bounces else Text("", "")
    caption = Text(
        f"Player {number} {prefix.en}steps {direction.en} to {format_cell(player.cell)}.",
        f"{number}번 플레이어는 {prefix.ko}{direction.ko} {format_cell(player.cell)} 칸으로 갑니다.",
    )
    if opponents := [other.number for other in case.players if other.cell == player.cell and other is not player]:
        caption += Text(f"Player {opponents[0]} is there, so they fight.", f"그 칸에 {opponents[0]}번이 있어 싸웁니다.")
    elif pile and max(pile) <= player.gun:
        caption += Text("No gun there beats the one in hand.", "바닥에 더 센 총이 없어 바꾸지 않습니다.")
    return build_frame(case, caption, player.cell).add_move(
        number, [shift_cell(player.cell, player.direction, -1), player.cell]
    )


@phase("fight", "싸움")
def render_fight(case: Case, winner: Player, loser: Player) -> Frame:
    high, low = (f"{player.ability} + {player.gun} = {compute_power(player)}" for player in (winner, loser))
    caption = Text(
        f"Ability + gun: player {winner.number} has {high}, and player {loser.number} has {low}.",
        f"초기 능력치 + 총: {winner.number}번은 {high}, {loser.number}번은 {low}입니다.",
    )
    if gain := compute_power(winner) - compute_power(loser):
        caption += Text(
            f"Player {winner.number} wins, and scores the difference: {format_count(gain, 'point')}.",
            f"{winner.number}번이 이겨서 그 차이인 {gain}포인트를 얻습니다.",
        )
    else:
        caption += Text(
            f"A tie goes to the greater ability, so player {winner.number} wins, with 0 points.",
            f"합이 같으면 초기 능력치가 큰 쪽이 이기므로 {winner.number}번이 이깁니다(0포인트).",
        )
    return build_frame(case, caption, winner.cell)


@phase("retreat", "패자 이동")
def render_retreat(case: Case, loser: Player, before: Cell, old_direction: Direction, dropped: int) -> Frame:
    old, new, goal = DIRECTION_NAMES[old_direction], DIRECTION_NAMES[loser.direction], format_cell(loser.cell)
    drop = Text(f"drops a gun of {dropped} and ", f"공격력 {dropped}짜리 총을 내려놓고 ") if dropped else Text("", "")
    caption = Text(
        f"The loser, player {loser.number}, {drop.en}steps {new.en} to {goal}.",
        f"싸움에서 진 {loser.number}번이 {drop.ko}{new.ko} {goal} 칸으로 물러납니다.",
    )
    if old_direction != loser.direction:
        obstacle = (
            Text("a player", "다른 플레이어")
            if shift_cell(before, old_direction) in case.guns
            else Text("the edge", "격자 끝")
        )
        caption += Text(
            f"They faced {old.en}, but {obstacle.en} barred the way, so they turned right until it was free.",
            f"원래 보던 {old.ko}은 {obstacle.ko}에 막혀서, 빈칸이 나올 때까지 오른쪽으로 90도씩 돌았습니다.",
        )
    return build_frame(case, caption, loser.cell).add_move(loser.number, [before, loser.cell])


@phase("pick-up", "총 줍기")
def render_pick_up(case: Case, player: Player, held: int) -> Frame:
    caption = Text(
        f"Player {player.number} takes the strongest gun on {format_cell(player.cell)}, of power {player.gun}.",
        f"{player.number}번이 {format_cell(player.cell)} 칸에서 가장 센 공격력 {player.gun}짜리 총을 줍습니다.",
    )
    if held:
        caption += Text(f"Their own, of {held}, stays there.", f"들고 있던 {held}짜리 총은 그 칸에 내려놓습니다.")
    return build_frame(case, caption, player.cell)


# The mistakes

_RETREAT_RULE = Text(
    "While the edge or a player is ahead, the loser turns right by 90°, and then keeps the new direction.",
    "진 플레이어는 앞이 격자 밖이거나 다른 플레이어가 있는 동안 오른쪽으로 90도씩 돌고, 바뀐 방향을 유지합니다.",
)

MISTAKES = [
    Mistake(
        "bounce-is-lost-in-a-fight",
        "move",
        {
            "yield from resolve_fight(": (
                "player.direction = rotate_direction(player.direction, 2 * bounces)\nyield from resolve_fight("
            )
        },
        Text("Turning round is forgotten in a fight", "반대로 돈 방향을 싸울 때 저장하지 않음"),
        Text(
            "A player who turns round at the edge keeps the new direction. The program stores it only if no fight "
            "follows.",
            "격자 끝에서 반대로 돈 플레이어는 그 방향을 유지합니다. 이 프로그램은 바로 싸움이 나면 예전 방향을 그대로 "
            "씁니다.",
        ),
    ),
    Mistake(
        "gun-before-fight",
        "fight",
        {
            "if player.cell in occupants:": "yield from take_strongest_gun(turn, case, player)\nif player.cell in "
            "occupants:"
        },
        Text("Picking up a gun before the fight", "싸우기 전에 총부터 주움"),
        Text(
            "Players fight with the guns that they hold. The program first lets the newcomer take one from the cell.",
            "싸움은 들고 있던 총으로 합니다. 이 프로그램은 들어온 플레이어가 그 칸의 총을 먼저 줍게 합니다.",
        ),
    ),
    Mistake(
        "tie-ignores-ability",
        "fight",
        {"(compute_power(player), player.ability)": "compute_power(player)"},
        Text("A tie ignores the abilities", "합이 같을 때 초기 능력치를 안 봄"),
        Text(
            "If the sums are equal, the greater ability wins. The program decides by who came to the cell first.",
            "합이 같으면 초기 능력치가 큰 쪽이 이깁니다. 이 프로그램은 누가 그 칸에 먼저 있었는지로 정합니다.",
        ),
        variants=[{"(compute_power(player), player.ability)": "(compute_power(player), player is mover)"}],
    ),
    Mistake(
        "loser-turn-is-lost",
        "retreat",
        {"loser.cell = get_next_cell(loser)": "loser.cell = get_next_cell(loser)\nloser.direction = old_direction"},
        Text("The loser's new direction is not stored", "진 플레이어의 바뀐 방향을 저장하지 않음"),
        _RETREAT_RULE
        + Text("The program goes back to the old one.", "이 프로그램은 이동한 뒤에도 예전 방향을 씁니다."),
    ),
    Mistake(
        "loser-turns-add-up",
        "retreat",
        {
            "while get_next_cell(loser)": "quarters = 0\nwhile get_next_cell(loser)",
            "rotate_direction(loser.direction, 1)": "rotate_direction(loser.direction, quarters := quarters + 1)",
        },
        Text("The loser's turns add up", "진 플레이어의 회전이 누적됨"),
        _RETREAT_RULE
        + Text(
            "The program turns by 90°, then 180° more, then 270° more, as `d = (d + i) % 4` does in a loop.",
            "이 프로그램은 반복문 안의 `d = (d + i) % 4`처럼 90도, 180도, 270도를 이어서 더 돕니다.",
        ),
    ),
    Mistake(
        "loser-keeps-the-gun",
        "retreat",
        {"drop_gun(case, loser)": "drop_gun(case, loser)\nloser.gun = dropped"},
        Text("The loser still has the gun", "진 플레이어의 총을 0으로 안 바꿈"),
        Text(
            "The loser drops their gun and leaves unarmed. In the program they still hold it.",
            "진 플레이어는 총을 내려놓고 맨손으로 떠납니다. 이 프로그램에서는 그 총을 계속 들고 있습니다.",
        ),
        variants=[{"drop_gun(case, loser)": "dropped = 0"}],
    ),
    Mistake(
        "one-gun-a-cell",
        "pick-up",
        {
            "yield from take_strongest_gun(turn, case, winner)": "yield from take_strongest_gun(turn, case, winner)\n"
            "case.guns[winner.cell] = sorted(case.guns[winner.cell])[-1:]"
        },
        Text("A cell holds only one gun", "한 칸에 총을 하나만 저장"),
        Text(
            "Every gun that is dropped stays on its cell. The program keeps just the strongest, so the rest are lost.",
            "내려놓은 총은 모두 그 칸에 쌓입니다. 이 프로그램은 가장 센 것만 남겨서 나머지가 사라집니다.",
        ),
    ),
]


# The shapes


def generate_small_grid_hints(context: GeneratorContext) -> ValuePools:
    """Return hints for a small, crowded grid, where frequent fights make players drop and pick up many guns."""
    side = context.choice((2, 3, 3, 4))
    return {
        SIDE: (side,),
        PLAYERS: range(side, side * side),
        ROUNDS: (context.pick_size(ROUNDS, small=20),),
        GUN: (0,) * 8 + tuple(range(1, 9)),
    }


SHAPES = [
    Shape(
        "ties", Text("weak guns, so that sums are often equal", "총이 약해 합이 자주 같음"), {GUN: (0, 0, 0, 1, 2, 3)}
    ),
    Shape("brawl", Text("fight after fight, and piles of guns", "싸움이 잦아 총이 쌓임"), generate_small_grid_hints),
    Shape(
        "crowd",
        Text("hardly a free cell for the loser", "진 플레이어가 갈 빈칸이 거의 없음"),
        {GUN: (0,) * 9 + (2,), SIDE: (2, 3, 3, 4), PLAYERS: range(4, 13)},
    ),
    Shape(
        "strong-guns",
        Text("guns of every strength, up to the limit", "공격력이 최댓값까지 다양함"),
        lambda context: {GUN: [0] * 20 + [GUN.high, *context.sample(GUN.options, 19)]},
    ),
]


def estimate_cost(case: Case) -> int:
    return 2 * len(case.guns) + 4 * (case.rounds + 2) * len(case.players)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)

"""Tests of the kit's grid geometry and breadth-first search."""

from itertools import pairwise

import pytest

from banrye.kit.bfs import compute_distances, find_components, find_shortest_path, iterate_bfs_layers, order_neighbors
from banrye.kit.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    EqualRun,
    build_board,
    build_grid,
    drop_pieces,
    find_equal_runs,
    get_eight_neighbors,
    get_neighbors,
    get_spiral_cells,
    rotate_direction,
    rotate_square,
    shift_cell,
    split_rows,
    wrap_cell,
)


def test_split_rows_returns_rows_of_given_width():
    assert split_rows(b"\1\2\3\4\5\6", 3) == [[1, 2, 3], [4, 5, 6]]


def test_directions_rotate_and_cells_wrap():
    assert [rotate_direction(UP, quarters) for quarters in (1, 2, -1, 4)] == [RIGHT, DOWN, LEFT, UP]
    assert wrap_cell((-1, 7), 3, 5) == (2, 2)
    assert get_eight_neighbors((0, 0))[:3] == [(-1, 0), (-1, 1), (0, 1)]


@pytest.mark.parametrize(
    ("direction", "expected"),
    [(DOWN, [[0, 0, 0], [0, 2, 0], [1, 9, 3], [4, 0, 5]]), (LEFT, [[1, 2, 3], [0, 0, 0], [0, 9, 0], [4, 5, 0]])],
)
def test_drop_pieces_keeps_order_and_stops_at_obstacles(direction, expected):
    board = build_board([[1, 2, 3], [0, 0, 0], [0, 9, 0], [4, 0, 5]])
    assert drop_pieces(board, direction, fixed=[9]) == build_board(expected)


RING = set(build_board([[0] * 3] * 3)) - {(1, 1)}


def test_bfs_avoids_impassable_cells():
    assert compute_distances([(0, 1)], RING)[2, 1] == 4
    assert compute_distances([(0, 1), (2, 2)], RING)[2, 1] == 1
    assert list(map(len, iterate_bfs_layers([(0, 1)], RING))) == [1, 2, 2, 2, 1]


def test_shortest_path_breaks_ties_by_neighbor_order():
    assert find_shortest_path((0, 1), (2, 1), RING) == [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]
    assert find_shortest_path((0, 1), (2, 1), RING, order_neighbors(LEFT, DOWN, RIGHT))[1] == (0, 0)
    assert find_shortest_path((0, 1), (1, 1), RING) == []


def test_shift_cell_increases_row_downward_and_column_rightward():
    assert [shift_cell((5, 7), direction, 2) for direction in (UP, DOWN, LEFT, RIGHT)] == [
        (3, 7),
        (7, 7),
        (5, 5),
        (5, 9),
    ]
    assert shift_cell((5, 7), UP) == (4, 7)


def test_neighbors_are_clockwise_and_unbounded():
    assert get_neighbors((0, 0)) == ((-1, 0), (0, 1), (1, 0), (0, -1))


@pytest.mark.parametrize(
    ("angle", "expected"),
    [
        (0, [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        (90, [[7, 4, 1], [8, 5, 2], [9, 6, 3]]),
        (180, [[9, 8, 7], [6, 5, 4], [3, 2, 1]]),
        (270, [[3, 6, 9], [2, 5, 8], [1, 4, 7]]),
    ],
)
def test_rotation_is_clockwise(angle, expected):
    assert rotate_square(build_board([[1, 2, 3], [4, 5, 6], [7, 8, 9]]), (0, 0), 3, angle // 90) == build_board(
        expected
    )


def test_rotate_square_changes_only_block_of_copy():
    board = build_board(split_rows(range(1, 17), 4))
    assert build_grid(rotate_square(board, (0, 1), 3), 4, 4) == [
        [1, 10, 6, 2],
        [5, 11, 7, 3],
        [9, 12, 8, 4],
        [13, 14, 15, 16],
    ]
    assert board == build_board(split_rows(range(1, 17), 4))


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        pytest.param([[1, 2], [2, 1]], [[(0, 0)], [(0, 1)], [(1, 0)], [(1, 1)]], id="corners don't join"),
        pytest.param([[1, 1], [1, 1]], [[(0, 0), (0, 1), (1, 0), (1, 1)]], id="a square has each cell once"),
        pytest.param([[1, 2, 1]], [[(0, 0)], [(0, 1)], [(0, 2)]], id="edges don't wrap round"),
        pytest.param([[1, 2, 1], [1, 1, 1]], [[(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)], [(0, 1)]], id="a U is whole"),
    ],
)
def test_find_components_joins_equal_adjacent_cells(grid, expected):
    assert sorted(map(sorted, find_components(build_board(grid)))) == expected


def test_spiral_of_side_five_has_expected_order():
    indices = {cell: index for index, cell in enumerate(get_spiral_cells(5), 1)}
    assert [[indices.get((row, column), 0) for column in range(5)] for row in range(5)] == [
        [24, 23, 22, 21, 20],
        [9, 8, 7, 6, 19],
        [10, 1, 0, 5, 18],
        [11, 2, 3, 4, 17],
        [12, 13, 14, 15, 16],
    ]


@pytest.mark.parametrize("side", [1, 3, 7, 49])
def test_spiral_visits_each_cell_once_from_center_to_corner(side):
    walk = [(side // 2, side // 2), *get_spiral_cells(side)]
    assert sorted(walk) == [(row, column) for row in range(side) for column in range(side)]
    assert all(after in get_neighbors(before) for before, after in pairwise(walk))
    assert walk[-1] == (0, 0)


def test_find_equal_runs_returns_maximal_runs():
    assert find_equal_runs([2, 2, 1, 2, 2, 2]) == [EqualRun(0, 2, 2), EqualRun(2, 1, 1), EqualRun(3, 3, 2)]
    assert EqualRun(start=3, length=2, number=1).stop == 5
    assert find_equal_runs([]) == []

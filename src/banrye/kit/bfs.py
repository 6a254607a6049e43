"""Breadth-first search on a grid: distances, layers, shortest paths and connected components.

`passable` contains the cells that may be entered, and `list_neighbors` returns the cells adjacent to a cell. A cell is
marked as visited when it is enqueued, not when it is dequeued, so that it is enqueued only once.
"""

import operator
from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from banrye.kit.grid import Cell, Direction, get_neighbors

NeighborFunction = Callable[[Cell], Iterable[Cell]]


def order_neighbors(*directions: Direction) -> NeighborFunction:
    """Return a neighbor function that follows the order of `directions`, which breaks ties between paths."""
    return lambda cell: [(cell[0] + down, cell[1] + right) for down, right in directions]


def compute_distances(
    starts: Iterable[Cell], passable: Container[Cell], list_neighbors: NeighborFunction = get_neighbors
) -> dict[Cell, int]:
    """Return the distance from the nearest of `starts` to every reachable cell, in ascending order of distance."""
    distance = dict.fromkeys(starts, 0)
    queue = list(distance)
    for cell in queue:  # a list may grow during iteration, so it serves as a queue
        for neighbor in list_neighbors(cell):
            if neighbor in passable and neighbor not in distance:
                distance[neighbor] = distance[cell] + 1
                queue.append(neighbor)
    return distance


def iterate_bfs_layers(
    starts: Iterable[Cell], passable: Container[Cell], list_neighbors: NeighborFunction = get_neighbors
) -> Iterator[list[Cell]]:
    """Lazily yield the cells at distance 0, 1, 2 and so on from `starts`."""
    layer = list(starts)
    visited = set(layer)
    while layer:
        yield layer
        reached = dict.fromkeys(neighbor for cell in layer for neighbor in list_neighbors(cell))
        layer = [cell for cell in reached if cell in passable and cell not in visited]
        visited.update(layer)


def find_shortest_path(
    start: Cell, goal: Cell, passable: Container[Cell], list_neighbors: NeighborFunction = get_neighbors
) -> list[Cell]:
    """Return the path with both endpoints, or [] if there is none. Ties follow the order of `list_neighbors`."""
    parents, queue = {start: start}, [start]
    for cell in queue:
        if cell == goal:
            reversed_path = [goal]
            while reversed_path[-1] != start:
                reversed_path.append(parents[reversed_path[-1]])
            return reversed_path[::-1]
        for neighbor in list_neighbors(cell):
            if neighbor in passable and neighbor not in parents:
                parents[neighbor] = cell
                queue.append(neighbor)
    return []


def find_components[Item](
    board: Mapping[Cell, Item], joins: Callable[[Item, Item], bool] = operator.eq
) -> Iterator[list[Cell]]:
    """Yield the connected components in board order. Neighbors are connected if `joins` is true of their values."""
    unvisited = dict(board)
    for start in board:
        if start in unvisited:
            del unvisited[start]
            component = [start]
            for cell in component:
                for neighbor in get_neighbors(cell):
                    if neighbor in unvisited and joins(board[cell], board[neighbor]):
                        del unvisited[neighbor]
                        component.append(neighbor)
            yield component

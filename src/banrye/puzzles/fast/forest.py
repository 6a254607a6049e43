"""A fast solver that is independent of the rules.

A fall reads only a map of the centres where a golem would not fit, so a straight drop is one `find`. There is no path
search: each golem stores its lowest reachable row, and a new golem propagates its own to the golems that lead into it.
"""

from collections.abc import Iterable, Sequence

_TOP_PADDING = 3  # padding rows above the forest, so that row 1 has index 3


class Pile:
    """The golems in the forest. A position is column × height + row, with a padding column at each wall."""

    def __init__(self, rows: int, columns: int) -> None:
        self.height = height = _TOP_PADDING + rows + 1
        wall, open_column = b"\1" * height, bytes(height - 2) + b"\1\1"
        self.empty = wall * 2 + open_column * (columns - 2) + wall * 2
        self.arms = (-1, height, 1, -height)  # position offsets, indexed by the direction code d
        # Two golems overlap when their centres are at most two steps apart.
        self.overlap_offsets = tuple({one + other for one in (0, *self.arms) for other in (0, *self.arms)})
        self.clear_forest()

    def clear_forest(self) -> None:
        self.blocked = bytearray(self.empty)
        self.centre_by_arm: dict[int, int] = {}  # keyed by the arm's position
        self.lowest_row: dict[int, int] = {}  # by centre: the lowest row that a rider can reach
        self.adjacent_exits: dict[int, list[int]] = {}  # by free position: the centres whose exit touches it
        self.predecessors_by_centre: dict[int, list[int]] = {}  # the centres of the golems that lead into each

    def find_landing_position(self, column: int) -> tuple[int, int]:
        """Return the centre's final position, and the golem's rotation in clockwise quarter turns."""
        blocked, height = self.blocked, self.height
        position = column * height + 1
        while True:
            if not blocked[position + 1]:
                position = blocked.find(1, position + 1) - 1
            if not (blocked[position - height + 1] or blocked[position - height]):
                position += 1 - height
            elif not (blocked[position + height + 1] or blocked[position + height]):
                position += 1 + height
            else:
                return position, position // height - column

    def get_bottom_row(self, centre: int) -> int:
        return centre % self.height - _TOP_PADDING + 2

    def is_overflowing(self, centre: int) -> bool:
        return centre % self.height <= _TOP_PADDING

    def drop_golem(self, column: int, direction: int) -> int:
        """Simulate one turn, and return its points."""
        centre, quarters = self.find_landing_position(column)
        if self.is_overflowing(centre):
            self.clear_forest()
            return 0
        blocked = self.blocked
        for offset in self.overlap_offsets:
            blocked[centre + offset] = 1
        row = self._link_golem(centre, self.arms[(direction + quarters) % 4])
        self._propagate_row(centre, row)
        return row

    def _link_golem(self, centre: int, exit_offset: int) -> int:
        """Record the edges into and out of a new golem, and return its lowest reachable row."""
        centre_by_arm, adjacent_exits = self.centre_by_arm, self.adjacent_exits
        row = self.get_bottom_row(centre)
        predecessors = self.predecessors_by_centre[centre] = []
        for arm in self.arms:
            centre_by_arm[centre + arm] = centre
            predecessors += adjacent_exits.get(centre + arm, ())
            if arm != -exit_offset:
                outside = centre + exit_offset + arm
                if other := centre_by_arm.get(outside):
                    self.predecessors_by_centre[other].append(centre)
                    row = max(row, self.lowest_row[other])
                else:
                    adjacent_exits.setdefault(outside, []).append(centre)
        return row

    def _propagate_row(self, centre: int, row: int) -> None:
        lowest_row = self.lowest_row
        lowest_row[centre] = row
        queue = [centre]
        for golem in queue:
            for other in self.predecessors_by_centre[golem]:
                if lowest_row[other] < row:
                    lowest_row[other] = row
                    queue.append(other)


def compute_answer(rows: int, columns: int, drops: Iterable[Sequence[int]]) -> int:
    drop_golem = Pile(rows, columns).drop_golem
    return sum(drop_golem(column, direction) for column, direction in drops)

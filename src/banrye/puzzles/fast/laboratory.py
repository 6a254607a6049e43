"""A set of cells is a bitmask, so the virus spreads by shifts. Walls are tried only on cells that get infected."""

from banrye.kit.grid import Board


def maximize_safe_cells(lab: Board) -> int:
    stride = max(lab)[1] + 2  # a padding column keeps a shift from wrapping onto the next row
    empty, viruses = (
        sum(1 << row * stride + column for (row, column), number in lab.items() if number == kind) for kind in (0, 2)
    )

    def spread_virus(free: int) -> int:
        reached, frontier = 0, viruses
        while frontier := (frontier << 1 | frontier >> 1 | frontier << stride | frontier >> stride) & free & ~reached:
            reached |= frontier
        return reached

    def search_walls(free: int, walls: int, excluded: int) -> int:
        """Return the maximum safe cell count with `walls` walls left to build, none on the `excluded` cells."""
        infected = spread_virus(free)
        # Leftover walls cost no safe cell if they go on infected cells.
        max_safe = (free & ~infected).bit_count() - max(walls - infected.bit_count(), 0)
        candidates = infected & ~excluded if walls else 0
        while candidates:
            cell = candidates & -candidates
            candidates, excluded = candidates ^ cell, excluded | cell
            max_safe = max(max_safe, search_walls(free ^ cell, walls - 1, excluded))
        return max_safe

    return search_walls(empty, 3, 0)

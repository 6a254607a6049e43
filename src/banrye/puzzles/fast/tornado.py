"""Tornado on a flattened grid, with two cells of padding that collect the lost sand."""

from banrye.kit.grid import Grid


def compute_lost_sand(grid: Grid) -> int:
    side = len(grid)
    width = side + 4
    sand = [0] * width**2
    row_starts = range(2 * width + 2, (side + 2) * width, width)  # excluding the padding
    for first, row in zip(row_starts, grid):
        sand[first : first + side] = row
    position, ahead, sideways = len(sand) // 2, -1, width
    for segment in range(2 * side - 1):
        for _ in range(min(segment // 2 + 1, side - 1)):
            position += ahead
            amount, sand[position] = sand[position], 0
            ten, seven, five, two, one = amount // 10, amount * 7 // 100, amount // 20, amount // 50, amount // 100
            for adjacent in position + sideways, position - sideways:
                sand[adjacent + ahead] += ten
                sand[adjacent] += seven
                sand[adjacent + adjacent - position] += two
                sand[adjacent - ahead] += one
            sand[position + ahead + ahead] += five
            sand[position + ahead] += amount - five - 2 * (ten + seven + two + one)
        ahead, sideways = sideways, -ahead
    return sum(sand) - sum(sum(sand[first : first + side]) for first in row_starts)

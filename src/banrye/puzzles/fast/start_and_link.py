"""Subset-sum DP on bitsets. A person's weight is the sum of their row and column.

The difference between the teams' strengths is the total weight of one team minus the sum of the whole table.
"""

from banrye.kit.grid import Grid


def find_min_difference(gains: Grid) -> int:
    half, table_sum = len(gains) // 2, sum(map(sum, gains))
    sums = [1] + [0] * half  # bit s of sums[k] is set if some k people add up to s
    for row, column in zip(gains, zip(*gains)):
        for size in range(half, 0, -1):
            sums[size] |= sums[size - 1] << sum(row) + sum(column)
    differences = sums[half] >> table_sum  # one of the two teams has a non-negative difference
    return (differences & -differences).bit_length() - 1

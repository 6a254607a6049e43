turns, _ = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(5)]
wall = iter(map(int, input().split()))  # one iterator for the whole game, so no number is used twice


def rotated(board, row, column, quarters):
    """A copy with the 3x3 block about this centre turned clockwise."""
    for _ in range(quarters):
        before, board = board, [line[:] for line in board]
        for down in (-1, 0, 1):
            for right in (-1, 0, 1):
                board[row + right][column - down] = before[row + down][column + right]
    return board


def relic_cells(board):
    cells, seen = [], set()
    for start in [(row, column) for row in range(5) for column in range(5)]:
        if start in seen:
            continue
        seen.add(start)
        group = [start]
        for row, column in group:  # the group is its own queue
            for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                if 0 <= r < 5 and 0 <= c < 5 and (r, c) not in seen and board[r][c] == board[row][column]:
                    seen.add((r, c))
                    group.append((r, c))
        if len(group) >= 3:
            cells += group
    return cells


totals = []
for _ in range(turns):
    # Listed in tie-break order, because max() keeps the first of the best.
    candidates = [
        rotated(board, row, column, quarters) for quarters in (1, 2, 3) for column in (1, 2, 3) for row in (1, 2, 3)
    ]
    board = max(candidates, key=lambda candidate: len(relic_cells(candidate)))
    holes = relic_cells(board)
    if not holes:
        break
    total = 0
    while holes:
        total += len(holes)
        for row, column in sorted(holes, key=lambda hole: (hole[1], -hole[0])):
            board[row][column] = next(wall)
        holes = relic_cells(board)
    totals.append(total)

print(*totals)

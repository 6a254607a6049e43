import sys


def turned(grid, cy, cx, degrees):
    result = [row[:] for row in grid]
    for y in (-1, 0, 1):
        for x in (-1, 0, 1):
            if degrees == 90:
                result[cy + x][cx - y] = grid[cy + y][cx + x]
            elif degrees == 180:
                result[cy - y][cx - x] = grid[cy + y][cx + x]
            else:
                result[cy - x][cx + y] = grid[cy + y][cx + x]
    return result


def treasure(grid):
    left = {(y, x) for y in range(5) for x in range(5)}
    cells = []
    while left:
        stack, group = [min(left)], []
        left.remove(stack[0])
        while stack:
            y, x = stack.pop()
            group.append((y, x))
            for ny, nx in ((y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)):
                if (ny, nx) in left and grid[ny][nx] == grid[y][x]:
                    left.remove((ny, nx))
                    stack.append((ny, nx))
        if len(group) >= 3:
            cells += group
    return cells


def replaced(grid, cells, numbers):
    result = [row[:] for row in grid]
    for (y, x), number in zip(sorted(cells, key=lambda p: (p[1], -p[0])), numbers):
        result[y][x] = number
    return result


def main():
    k, m, *data = map(int, sys.stdin.read().split())
    grid = [data[i : i + 5] for i in range(0, 25, 5)]
    wall = data[25 : 25 + m]
    moves = [(y, x, degrees) for degrees in (90, 180, 270) for x in (1, 2, 3) for y in (1, 2, 3)]
    used = 0
    scores = []
    for _ in range(k):
        move = max(moves, key=lambda move: len(treasure(turned(grid, *move))))
        grid = turned(grid, *move)
        cells = treasure(grid)
        if not cells:
            break
        score = 0
        while cells:
            score += len(cells)
            grid = replaced(grid, cells, wall[used:])
            used += len(cells)
            cells = treasure(grid) if used <= m else []
        scores.append(score)
    print(*scores)


if __name__ == "__main__":
    main()

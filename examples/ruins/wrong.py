from collections import deque

K, M = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(5)]
wall = deque(map(int, input().split()))

dr = [-1, 1, 0, 0]
dc = [0, 0, -1, 1]


def rotate(grid, r, c, times):
    result = [row[:] for row in grid]
    for _ in range(times):
        block = [row[c - 1 : c + 2] for row in result[r - 1 : r + 2]]
        for i in range(3):
            for j in range(3):
                result[r - 1 + j][c + 1 - i] = block[i][j]
    return result


def find_relics(grid):
    visited = [[False] * 5 for _ in range(5)]
    found = []
    for i in range(5):
        for j in range(5):
            if visited[i][j]:
                continue
            visited[i][j] = True
            queue = deque([(i, j)])
            group = []
            while queue:
                r, c = queue.popleft()
                group.append((r, c))
                for d in range(4):
                    nr, nc = r + dr[d], c + dc[d]
                    if 0 <= nr < 5 and 0 <= nc < 5 and not visited[nr][nc] and grid[nr][nc] == grid[i][j]:
                        visited[nr][nc] = True
                        queue.append((nr, nc))
            if len(group) >= 3:
                found += group
    return found


def best_rotation():
    best, best_value = None, 0
    for times in range(1, 4):
        for r in range(1, 4):
            for c in range(1, 4):
                candidate = rotate(board, r, c, times)
                value = len(find_relics(candidate))
                if value > best_value:
                    best, best_value = candidate, value
    return best


def collect():
    found = find_relics(board)
    for r, c in found:
        board[r][c] = 0
    return len(found)


def refill():
    for c in range(5):
        for r in range(4, -1, -1):
            if board[r][c] == 0:
                board[r][c] = wall.popleft()


answer = []
for _ in range(K):
    board = best_rotation()
    if board is None:
        break
    total = 0
    while True:
        points = collect()
        if points == 0:
            break
        total += points
        refill()
    answer.append(total)

print(*answer)

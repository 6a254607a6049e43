from collections import deque

R, C, K = map(int, input().split())
TOP = 3  # spare rows above the forest

dr = [-1, 0, 1, 0]
dc = [0, 1, 0, -1]


def new_grid():
    return [[0] * C for _ in range(TOP + R)]


def inside(r, c):
    return 0 <= r < TOP + R and 0 <= c < C


def cells(r, c):
    return [(r, c)] + [(r + dr[i], c + dc[i]) for i in range(4)]


def fits(r, c):
    return all(inside(nr, nc) and board[nr][nc] == 0 for nr, nc in cells(r, c))


def fall(c, d):
    r = 1
    while True:
        if fits(r + 1, c):
            r += 1
        elif fits(r, c - 1) and fits(r + 1, c - 1):
            r, c, d = r + 1, c - 1, (d + 3) % 4
        elif fits(r, c + 1) and fits(r + 1, c + 1):
            r, c, d = r + 1, c + 1, (d + 1) % 4
        else:
            return r, c, d


def walk(r, c):
    visited = {(r, c)}
    queue = deque([(r, c)])
    lowest = r
    while queue:
        r, c = queue.popleft()
        lowest = max(lowest, r)
        for i in range(4):
            nr, nc = r + dr[i], c + dc[i]
            if not inside(nr, nc) or board[nr][nc] == 0 or (nr, nc) in visited:
                continue
            if board[nr][nc] == board[r][c] or is_exit[r][c]:
                visited.add((nr, nc))
                queue.append((nr, nc))
    return lowest - TOP + 1


board, is_exit = new_grid(), new_grid()
answer = 0
for number in range(1, K + 1):
    c, d = map(int, input().split())
    r, c, d = fall(c - 1, d)
    if r < TOP:
        board, is_exit = new_grid(), new_grid()
        continue
    for nr, nc in cells(r, c):
        board[nr][nc] = number
    is_exit[r + dr[d]][c + dc[d]] = 1
    answer += walk(r, c)

print(answer)

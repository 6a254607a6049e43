import sys
from collections import deque

input = sys.stdin.readline
dx = [-1, 0, 1, 0]
dy = [0, 1, 0, -1]

K, M = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(5)]
wall = list(map(int, input().split()))
idx = 0


def rotate(arr, x, y):
    old = [row[:] for row in arr]
    for i in range(3):
        for j in range(3):
            arr[x + i][y + j] = old[x + 2 - j][y + i]


def bfs(arr, visited, sx, sy):
    q = deque([(sx, sy)])
    visited[sx][sy] = True
    cells = []
    while q:
        x, y = q.popleft()
        cells.append((x, y))
        for d in range(4):
            nx, ny = x + dx[d], y + dy[d]
            if 0 <= nx < 5 and 0 <= ny < 5 and not visited[nx][ny] and arr[nx][ny] == arr[x][y]:
                visited[nx][ny] = True
                q.append((nx, ny))
    if len(cells) < 3:
        return 0
    for x, y in cells:
        arr[x][y] = 0
    return len(cells)


def remove(arr):
    visited = [[False] * 5 for _ in range(5)]
    cnt = 0
    for i in range(5):
        for j in range(5):
            if not visited[i][j]:
                cnt += bfs(arr, visited, i, j)
    return cnt


def fill():
    global idx
    for j in range(5):
        for i in range(4, -1, -1):
            if board[i][j] == 0:
                board[i][j] = wall[idx]
                idx += 1


def find_best():
    best = (0, 1, 0, 0)
    for times in range(1, 4):
        for y in range(3):
            for x in range(3):
                temp = [row[:] for row in board]
                for _ in range(times):
                    rotate(temp, x, y)
                value = remove(temp)
                if value > best[0]:
                    best = (value, times, x, y)
    return best


answer = []
for _ in range(K):
    value, times, x, y = find_best()
    if value == 0:
        break
    for _ in range(times):
        rotate(board, x, y)
    total = 0
    while True:
        got = remove(board)
        if got == 0:
            break
        total += got
        fill()
    answer.append(total)
print(*answer)

N, M, P, C, D = map(int, input().split())
rr, rc = map(int, input().split())

board = [[0] * (N + 1) for _ in range(N + 1)]
pos = [None] * (P + 1)
for _ in range(P):
    number, r, c = map(int, input().split())
    board[r][c] = number
    pos[number] = (r, c)

alive = [False] + [True] * P
stun = [0] * (P + 1)
score = [0] * (P + 1)

dr = [-1, 0, 1, 0]
dc = [0, 1, 0, -1]


def inside(r, c):
    return 1 <= r <= N and 1 <= c <= N


def distance(r, c):
    return (r - rr) ** 2 + (c - rc) ** 2


def place(santa, r, c, step_r, step_c):
    if not inside(r, c):
        alive[santa] = False
        return
    if board[r][c] != 0:
        place(board[r][c], r + step_r, c + step_c, step_r, step_c)
    board[r][c] = santa
    pos[santa] = (r, c)


def collide(santa, step_r, step_c, power):
    score[santa] += power
    stun[santa] = 2
    place(santa, rr + step_r * power, rc + step_c * power, step_r, step_c)


def move_rudolph():
    global rr, rc
    target = None
    for santa in range(1, P + 1):
        if not alive[santa]:
            continue
        r, c = pos[santa]
        if target is None or distance(r, c) < distance(*target):
            target = (r, c)
        elif distance(r, c) == distance(*target):
            target = max(target, (r, c), key=lambda cell: cell[0])
    step_r = (target[0] > rr) - (target[0] < rr)
    step_c = (target[1] > rc) - (target[1] < rc)
    rr, rc = rr + step_r, rc + step_c
    if board[rr][rc] != 0:
        santa = board[rr][rc]
        board[rr][rc] = 0
        collide(santa, step_r, step_c, C)


def move_santa(santa):
    r, c = pos[santa]
    best, best_d = distance(r, c), -1
    for d in range(4):
        nr, nc = r + dr[d], c + dc[d]
        if inside(nr, nc) and board[nr][nc] == 0 and distance(nr, nc) < best:
            best, best_d = distance(nr, nc), d
    if best_d == -1:
        return
    board[r][c] = 0
    if best == 0:
        collide(santa, -dr[best_d], -dc[best_d], D)
    else:
        place(santa, r + dr[best_d], c + dc[best_d], 0, 0)


for _ in range(M):
    if not any(alive):
        break
    move_rudolph()
    for santa in range(1, P + 1):
        if alive[santa] and stun[santa] == 0:
            move_santa(santa)
    for santa in range(1, P + 1):
        if alive[santa]:
            score[santa] += 1
        if stun[santa] > 0:
            stun[santa] -= 1

print(*score[1:])

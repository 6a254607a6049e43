"""Magical Forest Exploration: drop each golem, then search from golem to golem through the exits."""

ARMS = [(-1, 0), (0, 1), (1, 0), (0, -1)]  # up, right, down, left
PLUS = [(0, 0), *ARMS]

R, C, K = map(int, input().split())
centre_at = {}  # for each cell of a golem, that golem's centre. A dict needs no spare rows above the forest.
exit_of = {}  # for each centre, the cell of its exit


def fits(r, c):
    return r < R and 1 < c < C and all((r + dr, c + dc) not in centre_at for dr, dc in PLUS)


def fall(c, d):
    r = -1
    while True:
        if fits(r + 1, c):
            r += 1
        elif fits(r, c - 1) and fits(r + 1, c - 1):
            r, c, d = r + 1, c - 1, (d - 1) % 4
        elif fits(r, c + 1) and fits(r + 1, c + 1):
            r, c, d = r + 1, c + 1, (d + 1) % 4
        else:
            return r, c, d


def lowest_row(start):
    seen, stack = {start}, [start]
    while stack:
        r, c = exit_of[stack.pop()]
        for dr, dc in ARMS:
            centre = centre_at.get((r + dr, c + dc))
            if centre and centre not in seen:
                seen.add(centre)
                stack.append(centre)
    return max(r for r, _ in seen) + 1


total = 0
for _ in range(K):
    r, c, d = fall(*map(int, input().split()))
    if r < 2:  # the top arm, at least, is outside
        centre_at.clear()
        exit_of.clear()
        continue
    for dr, dc in PLUS:
        centre_at[r + dr, c + dc] = r, c
    exit_of[r, c] = r + ARMS[d][0], c + ARMS[d][1]
    total += lowest_row((r, c))
print(total)

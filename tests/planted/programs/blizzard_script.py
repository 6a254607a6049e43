n, m = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(n)]
spells = [tuple(map(int, input().split())) for _ in range(m)]
move = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}

# 바깥에서 안으로 번호 매기기 (0번은 상어)
num = [[-1] * n for _ in range(n)]
a = [0] * (n * n)
y, x, dy, dx = 0, 0, 0, 1
for i in range(n * n - 1, -1, -1):
    num[y][x] = i
    a[i] = grid[y][x]
    if not (0 <= y + dy < n and 0 <= x + dx < n) or num[y + dy][x + dx] != -1:
        dy, dx = dx, -dy
    y, x = y + dy, x + dx

cnt = [0, 0, 0, 0]
for d, s in spells:
    # 블리자드
    dy, dx = move[d]
    for k in range(1, s + 1):
        a[num[n // 2 + dy * k][n // 2 + dx * k]] = 0

    while True:
        # 당기기
        alive = [v for v in a if v]
        size = len(alive)
        a = [0, *alive] + [0] * (n * n - 1 - size)

        # 폭발
        boom = False
        left = 1
        while left <= size:
            right = left
            while right <= size and a[right] == a[left]:
                right += 1
            if right - left >= 4:
                cnt[a[left]] += right - left
                a[left:right] = [0] * (right - left)
                boom = True
            left = right
        if not boom:
            break

    # 변화
    b = [0]
    run = 1
    for i in range(2, size + 1):
        if a[i] == a[i - 1]:
            run += 1
        else:
            b += [run, a[i - 1]]
            run = 1
    if size > 0:
        b += [run, a[size]]
    a = [0] * (n * n)
    for i in range(min(len(b), n * n)):
        a[i] = b[i]

print(cnt[1] + 2 * cnt[2] + 3 * cnt[3])

K, M = map(int, input().split())
arr = [list(map(int, input().split())) for _ in range(5)]
nums = list(map(int, input().split()))
p = 0
ans = []

for _turn in range(K):
    # 1. 탐사
    best_cnt, best_arr = 0, None
    for rot in range(1, 4):
        for sj in range(3):
            for si in range(3):
                part = [row[sj : sj + 3] for row in arr[si : si + 3]]
                for _ in range(rot):
                    part = [list(row) for row in zip(*part[::-1])]
                narr = [row[:] for row in arr]
                for i in range(3):
                    narr[si + i][sj : sj + 3] = part[i]
                cnt = 0
                v = set()
                for i in range(5):
                    for j in range(5):
                        if (i, j) in v:
                            continue
                        v.add((i, j))
                        q = [(i, j)]
                        for a, b in q:
                            for c, d in ((a - 1, b), (a + 1, b), (a, b - 1), (a, b + 1)):
                                if 0 <= c < 5 and 0 <= d < 5 and (c, d) not in v and narr[c][d] == narr[i][j]:
                                    v.add((c, d))
                                    q.append((c, d))
                        if len(q) >= 3:
                            cnt += len(q)
                if cnt > best_cnt:
                    best_cnt, best_arr = cnt, narr
    if best_cnt == 0:
        break
    arr = best_arr

    # 2. 연쇄 획득
    score = 0
    while True:
        gone = []
        used = set()
        for i in range(5):
            for j in range(5):
                if (i, j) in used:
                    continue
                used.add((i, j))
                piece = [(i, j)]
                for y, x in piece:
                    for dy, dx in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                        ny, nx = y + dy, x + dx
                        if 0 <= ny < 5 and 0 <= nx < 5 and (ny, nx) not in used and arr[ny][nx] == arr[i][j]:
                            used.add((ny, nx))
                            piece.append((ny, nx))
                if len(piece) >= 3:
                    gone += piece
        if not gone:
            break
        score += len(gone)
        for y, x in gone:
            arr[y][x] = 0
        for x in range(5):
            for y in range(4, -1, -1):
                if arr[y][x] == 0:
                    arr[y][x] = nums[p]
                    p += 1
    ans.append(score)

print(" ".join(map(str, ans)))

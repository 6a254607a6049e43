from collections import deque


class Site:
    def __init__(self, rows, numbers):
        self.grid = [[-1] * 7] + [[-1, *row, -1] for row in rows] + [[-1] * 7]
        self.spare = deque(numbers)

    def spin(self, r, c, quarters):
        ring = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
        values = deque(self.grid[r + a][c + b] for a, b in ring)
        values.rotate(2 * quarters)
        for (a, b), value in zip(ring, values):
            self.grid[r + a][c + b] = value

    def dfs(self, r, c, seen, group):
        seen.add((r, c))
        group.append((r, c))
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if (nr, nc) not in seen and self.grid[nr][nc] == self.grid[r][c]:
                self.dfs(nr, nc, seen, group)

    def groups(self):
        seen, found = set(), []
        for r in range(1, 6):
            for c in range(1, 6):
                if (r, c) not in seen:
                    group = []
                    self.dfs(r, c, seen, group)
                    found.append(group)
        return found

    def worth(self):
        return sum(len(group) for group in self.groups() if len(group) > 2)

    def search(self):
        options = []
        for r in range(2, 5):
            for c in range(2, 5):
                for quarters in (1, 2, 3):
                    self.spin(r, c, quarters)
                    options.append((-self.worth(), quarters, c, r))
                    self.spin(r, c, 4 - quarters)
        return min(options)

    def dig(self):
        gained = 0
        for group in self.groups():
            if len(group) >= 3:
                gained += len(group)
                for r, c in group:
                    self.grid[r][c] = 0
        return gained

    def restock(self):
        for c in range(1, 6):
            for r in range(5, 0, -1):
                if self.grid[r][c] == 0:
                    self.grid[r][c] = self.spare.popleft()

    def explore(self):
        loss, angle, col, row = self.search()
        if loss == 0:
            return None
        self.spin(row, col, angle)
        score = 0
        while gained := self.dig():
            score += gained
            self.restock()
        return score


k, m = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(5)]
site = Site(rows, map(int, input().split()))
for _ in range(k):
    result = site.explore()
    if result is None:
        break
    print(result, end=" ")

import sys

DIRECTIONS = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}


class Game:
    def __init__(self, field):
        self.field = field
        self.center = len(field) // 2
        self.total = 0
        self.route = []
        for ring in range(1, self.center + 1):
            low, high = self.center - ring, self.center + ring
            self.route += [(y, low) for y in range(low + 1, high)]
            self.route += [(high, x) for x in range(low, high)]
            self.route += [(y, high) for y in range(high, low, -1)]
            self.route += [(low, x) for x in range(high, low - 1, -1)]

    def attack(self, direction, reach):
        dy, dx = DIRECTIONS[direction]
        y = x = self.center
        for _ in range(reach):
            y, x = y + dy, x + dx
            self.field[y][x] = 0

    def unwind(self):
        return [self.field[y][x] for y, x in self.route if self.field[y][x]]

    def chunks(self, items):
        result = []
        for item in items:
            if result and result[-1][0] == item:
                result[-1].append(item)
            else:
                result.append([item])
        return result

    def explode(self, items):
        kept = []
        for chunk in self.chunks(items):
            if len(chunk) >= 4:
                self.total += sum(chunk)
            else:
                kept += chunk
        return kept

    def transform(self, items):
        pairs = []
        for chunk in self.chunks(items):
            pairs += [len(chunk), chunk[0]]
        return pairs

    def write_back(self, items):
        for y, x in self.route:
            self.field[y][x] = 0
        for (y, x), item in zip(self.route, items):
            self.field[y][x] = item

    def play(self, direction, reach):
        self.attack(direction, reach)
        items = self.unwind()
        while True:
            before = len(items)
            items = self.explode(items)
            if len(items) == before:
                break
        items = self.transform(items)
        self.write_back(items)


if __name__ == "__main__":
    lines = [list(map(int, line.split())) for line in sys.stdin]
    n, m = lines[0]
    game = Game(lines[1 : n + 1])
    for direction, reach in lines[n + 1 : n + 1 + m]:
        game.play(direction, reach)
    print(game.total)

n, turns, count, charge_power, bounce_power = map(int, input().split())
rudolph_row, rudolph_column = map(int, input().split())

board = [[0] * (n + 1) for _ in range(n + 1)]  # Santas' numbers; rows and columns count from 1
position = {}  # only the Santas who are still on the board
for _ in range(count):
    santa, row, column = map(int, input().split())
    board[row][column] = santa
    position[santa] = (row, column)
score = [0] * (count + 1)
wake_turn = [0] * (count + 1)


def distance(row, column):
    return (row - rudolph_row) ** 2 + (column - rudolph_column) ** 2


def hit(santa, down, right, power, turn):
    """Throw a Santa, who is already lifted off the board, from Rudolph's cell."""
    score[santa] += power
    wake_turn[santa] = turn + 2
    row, column = rudolph_row + down * power, rudolph_column + right * power
    while santa:
        if not (1 <= row <= n and 1 <= column <= n):
            del position[santa]
            return
        position[santa] = (row, column)
        santa, board[row][column] = board[row][column], santa  # whoever stood there goes on
        row, column = row + down, column + right


def charge(turn):
    global rudolph_row, rudolph_column
    row, column = min(position.values(), key=lambda cell: (distance(*cell), -cell[0], -cell[1]))
    down = (row > rudolph_row) - (row < rudolph_row)
    right = (column > rudolph_column) - (column < rudolph_column)
    rudolph_row += down
    rudolph_column += right
    if distance(row, column) == 0:
        santa, board[row][column] = board[row][column], 0
        hit(santa, down, right, charge_power, turn)


def walk(santa, turn):
    row, column = position[santa]
    best, step = distance(row, column), None
    for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1)):
        # A cell that is nearer to Rudolph is always on the board.
        if distance(row + down, column + right) < best and not board[row + down][column + right]:
            best, step = distance(row + down, column + right), (down, right)
    if step is None:
        return
    down, right = step
    board[row][column] = 0
    if best == 0:
        hit(santa, -down, -right, bounce_power, turn)
    else:
        board[row + down][column + right] = santa
        position[santa] = (row + down, column + right)


for turn in range(1, turns + 1):
    if not position:
        break
    charge(turn)
    for santa in range(1, count + 1):
        if santa in position and wake_turn[santa] <= turn:
            walk(santa, turn)
    for santa in position:
        score[santa] += 1

print(*score[1:])

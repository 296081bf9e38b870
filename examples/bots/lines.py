"""A ConnectX agent: it wins if it can, blocks if it must, and otherwise builds its longest line.

fourfold match examples/bots/lines.py computer:easy
"""


def longest_line(board, columns, column, mark):
    """The line that a disc of this mark would make in this column."""
    cells = {divmod(index, columns): cell for index, cell in enumerate(board)}
    row = max(row for (row, place), cell in cells.items() if place == column and cell == 0)

    def run(down, right, step=1):
        return run(down, right, step + 1) if cells.get((row + step * down, column + step * right)) == mark else step - 1

    return max(1 + run(down, right) + run(-down, -right) for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)])


def agent(observation, configuration):
    board, columns, inarow = observation.board, configuration.columns, configuration.inarow

    def worth(column):
        own = longest_line(board, columns, column, observation.mark)
        other = longest_line(board, columns, column, 3 - observation.mark)
        return own >= inarow, other >= inarow, own, -abs(column - columns // 2)

    return max((column for column in range(columns) if board[column] == 0), key=worth)

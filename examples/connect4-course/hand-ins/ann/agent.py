def choose_column(board):
    return min(board.open_columns(), key=lambda column: abs(column - board.width // 2))

def choose_column(board):
    return board.free_columns()[0]

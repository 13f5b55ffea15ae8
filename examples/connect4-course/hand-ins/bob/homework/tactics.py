def leftmost(board):
    return board.open_columns()[0]

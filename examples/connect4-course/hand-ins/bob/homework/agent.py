from tactics import leftmost


def choose_column(board):
    return leftmost(board)

import agent
from board import Board


def getmove(board, player, context):
    column = agent.choose_column(Board(board, context.legal_moves))
    # The course counts columns from 0, and Abax from 1.
    return column + 1

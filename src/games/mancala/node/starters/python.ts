/** The Python program that `abax new` writes. */
export const PYTHON_STARTER = `"""A Mancala entrant. A board is [store0, store1, [row0, row1]]. A move is a bowl and a direction, as in ("c", "l")."""

from abax import mancala

# The best move found so far.
best = None


def getmove(board, player, context):
    global best
    best = None
    state = mancala.State(board, player, context.quiet_moves)
    # Put your search here. This one looks one move ahead, for the fullest store.
    most_stones = -1
    for move in mancala.legal_moves(context.rules, state):
        stones = mancala.apply_move(context.rules, state, move).board[player]
        if stones > most_stones:
            best, most_stones = move, stones
        if context.seconds_left() < context.seconds / 10:
            break
    return best


def getfinalmove(board, player, context):
    """The last chance: called if getmove is interrupted for using up its time."""
    return best or mancala.legal_moves(context.rules, mancala.State(board, player, context.quiet_moves))[0]
`;

/** The Python program that `abax new` writes. */
export const PYTHON_STARTER = `"""An entrant. getmove returns one of context.legal_moves, and can search with context.state."""

import math

DEPTH = 2
WIN = 1_000_000

# The best move found so far.
best = None


def evaluate(state, player):
    """How good the state is for the player. Put your own judgement of state.board here."""
    if state.result and state.result.winner is not None:
        return WIN if state.result.winner == player else -WIN
    return state.scores[player] - state.scores[1 - player]


def minimax(state, player, depth):
    if depth == 0 or state.to_move is None:
        return evaluate(state, player)
    values = [minimax(state.play(move), player, depth - 1) for move in state.legal_moves]
    return max(values) if state.to_move == player else min(values)


def getmove(board, player, context):
    global best
    best = None
    # If the whole game has a budget, most of it must be left for later moves.
    seconds_to_leave = context.seconds - min(context.seconds / 2, context.game_seconds_left / 30)
    best_value = -math.inf
    for move in context.legal_moves:
        value = minimax(context.state.play(move), player, DEPTH - 1)
        if value > best_value:
            best, best_value = move, value
        if context.seconds_left() < seconds_to_leave:
            break
    return best


def getfinalmove(board, player, context):
    """The last chance: called if getmove is interrupted for using up its time."""
    return best if best in context.legal_moves else context.legal_moves[0]
`;

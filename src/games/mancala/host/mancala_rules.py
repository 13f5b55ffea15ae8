"""The rules of Mancala for Python entrants: `from abax import mancala`. `rules` is always `context.rules`."""

from collections import namedtuple

BOWL_LETTERS = "abcdefghijkl"

State = namedtuple("State", ["board", "player", "quiet_moves"], defaults=[0])
State.__doc__ = "A board, who moves, and the moves since a stone entered a store. After the end, player is None."


def start_position(rules):
    return State([0, 0, [[rules.stones] * rules.bowls for _ in range(2)]], 0)


def bowls_of(board, player):
    """The stones in a player's bowls, from a onwards."""
    return board[2][0][:] if player == 0 else board[2][1][::-1]


def winner_of(board):
    """Who has the larger store, or None if they are level."""
    if board[0] == board[1]:
        return None
    return 0 if board[0] > board[1] else 1


def legal_moves(rules, state):
    board, player, quiet_moves = state
    if player is None or _is_over(rules, board, quiet_moves):
        return []
    return [
        (letter, direction)
        for letter, stones in zip(BOWL_LETTERS, bowls_of(board, player))
        if stones
        for direction in _directions(rules)
    ]


def apply_move(rules, state, move):
    """The state after one sowing. An illegal move raises ValueError. `state` is never changed."""
    board, player, quiet_moves = state
    if player is None or _is_over(rules, board, quiet_moves):
        raise ValueError("the game is over")
    letter, direction = move
    store = rules.bowls
    if letter not in tuple(BOWL_LETTERS[:store]) or direction not in _directions(rules):
        raise ValueError(f"{move!r} is not a move under these rules")

    # The ring runs counterclockwise: the mover's bowls from last to a, the mover's store, then the other's likewise.
    sides = [[*board[2][0][::-1], board[0]], [*board[2][1], board[1]]]
    ring = sides[player] + sides[1 - player]
    origin = store - 1 - BOWL_LETTERS.index(letter)
    if ring[origin] == 0:
        raise ValueError(f"player {player}'s bowl {letter} is empty")
    step = 1 if direction == "l" else -1
    last = _sow(rules, ring, origin, step)
    while rules.relay and ring[last] > 1 and last not in (store, len(ring) - 1):
        last = _sow(rules, ring, last, step)

    if rules.capture != "none" and last < store and ring[last] == 1:
        facing = 2 * store - last
        if ring[facing] > 0 or rules.capture == "even-if-empty":
            ring[store] += 1 + ring[facing]
            ring[last] = ring[facing] = 0

    sides[player], sides[1 - player] = ring[: store + 1], ring[store + 1 :]
    after = [sides[0][-1], sides[1][-1], [sides[0][-2::-1], sides[1][:-1]]]
    quiet_moves = 0 if after[0] + after[1] > board[0] + board[1] else quiet_moves + 1
    if _is_over(rules, after, quiet_moves):
        return State(_final_board(rules, after), None, quiet_moves)
    return State(after, player if rules.extra_turn and last == store else 1 - player, quiet_moves)


def _directions(rules):
    return ("l", "r") if rules.directions == "both" else ("l",)


def _sow(rules, ring, origin, step):
    """Returns the place of the last stone."""
    skipped = [origin] if rules.skip_origin else []
    if rules.sown_stores == "none":
        skipped.append(rules.bowls)
    if rules.sown_stores != "both":
        skipped.append(len(ring) - 1)
    stones = ring[origin]
    ring[origin] = 0
    place = origin
    while stones:
        place = (place + step) % len(ring)
        if place not in skipped:
            ring[place] += 1
            stones -= 1
    return place


def _is_over(rules, board, quiet_moves):
    row0, row1 = map(sum, board[2])
    has_majority = abs(board[0] - board[1]) > row0 + row1
    return row0 == 0 or row1 == 0 or quiet_moves >= rules.quiet_limit or (rules.end_at_majority and has_majority)


def _final_board(rules, board):
    row0, row1 = map(sum, board[2])
    leftovers = rules.leftovers if row0 == 0 or row1 == 0 else "owner"
    if leftovers == "nobody":
        return board
    if leftovers == "emptied":
        row0, row1 = row1, row0
    return [board[0] + row0, board[1] + row1, [[0] * rules.bowls for _ in range(2)]]

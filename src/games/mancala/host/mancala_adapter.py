"""A Python entrant gets a board such as [0, 0, [[8, ...], [8, ...]]], and returns a move such as ("c", "l")."""

import re

import mancala_rules

LIBRARY_NAME = "mancala"
LIBRARY = mancala_rules


def value_of(text):
    return int(text) if text.isdigit() else {"true": True, "false": False}.get(text, text)


class Adapter:
    # Only a defined game runs code that may be faulty.
    take_suspect_moves = None

    def __init__(self, settings, _node, _game_file):
        self.rules = {name: value_of(text) for name, text in settings.items()}

    def parse_position(self, text):
        """Returns the board, and what to add to the context."""
        quiet_moves, store0, store1, *bowls = map(int, re.findall(r"\d+", text))
        half = len(bowls) // 2
        return [store0, store1, [bowls[:half], bowls[half:]]], {"quietMoves": quiet_moves}

    def format_move(self, move):
        """None if the value does not have the form of a move."""
        if not isinstance(move, (tuple, list)) or len(move) != 2:
            return None
        if not all(isinstance(part, str) and re.fullmatch("[a-zA-Z]", part) for part in move):
            return None
        return "".join(move)

    def example_move(self):
        return '("a", "l")'

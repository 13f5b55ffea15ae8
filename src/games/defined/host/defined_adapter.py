"""A Python entrant of a defined game gets the board as the game shows it, and returns one of the legal moves."""

import json
import numbers

import defined_rules

LIBRARY_NAME = "games"
LIBRARY = defined_rules


class Adapter:
    def __init__(self, settings, node, game_file):
        self.server = defined_rules.RulesServer(settings, node, game_file)
        self.rules = self.server.rules
        self.latest = self.server.start
        self.take_suspect_moves = self.server.take_suspect_moves

    def parse_position(self, text):
        """Returns the board, and what to add to the context."""
        words = iter(text.split(" "))
        scores = [json.loads(next(words)) for _ in range(2)]
        legal_moves = [next(words) for _ in range(int(next(words)))]
        moves = [next(words) for _ in range(int(next(words)))]
        context = {"legalMoves": legal_moves, "scores": scores, "moves": moves, "state": self.state_after(moves)}
        return json.loads(next(words)), context

    def state_after(self, moves):
        known = self.latest.moves
        if moves[: len(known)] != known:
            self.latest = self.server.start
        for move in moves[self.latest.ply :]:
            self.latest = self.latest.play(move)
        return self.latest

    def format_move(self, move):
        """None if the value does not have the form of a move. numpy's integers count as integers."""
        is_integer = isinstance(move, numbers.Integral) and not isinstance(move, bool)
        return str(move) if is_integer or isinstance(move, str) else None

    def example_move(self):
        return json.dumps(self.latest.legal_moves[0])

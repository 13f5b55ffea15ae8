"""The board that a made-up course gives to its students."""


class Board:
    def __init__(self, rows, legal_moves):
        self.rows = rows
        self.width = len(rows[0])
        self._open = [int(move) - 1 for move in legal_moves]

    def open_columns(self):
        return list(self._open)

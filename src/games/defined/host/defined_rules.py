"""A game's positions for a Python entrant. The rules themselves run in defined-rules-server.ts, a child process.

The host may interrupt the entrant at any line of this file, so no step relies on the one after it.
"""

import itertools
import json
import os
import subprocess
import threading
import weakref
from types import SimpleNamespace

SERVER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "defined-rules-server.mjs")
# A request must stay within the 512 bytes that every system writes to a pipe whole or not at all.
MAX_DROPPED_PER_REQUEST = 32


class Position:
    """A point in a game. It never changes: play returns another."""

    __slots__ = ("_server", "_id", "_history", "_facts", "_board", "__weakref__")

    def __init__(self, server, position_id, history):
        self._server = server
        self._id = position_id
        self._history = history

    @property
    def to_move(self):
        """None once the game is over."""
        return self._facts[0]

    @property
    def legal_moves(self):
        return list(self._facts[1])

    @property
    def scores(self):
        return list(self._facts[2])

    @property
    def result(self):
        """None while the game goes on. Its winner is None for a draw."""
        return SimpleNamespace(winner=self._facts[3], scores=self.scores) if self.to_move is None else None

    @property
    def board(self):
        return json.loads(self._board)

    @property
    def moves(self):
        return moves_of(self._history)

    @property
    def ply(self):
        return len(self.moves)

    toMove = to_move
    legalMoves = legal_moves

    def play(self, move):
        text = str(move)
        if text in self._facts[1]:
            return self._server.play(self, text)
        if self.to_move is None:
            raise ValueError("the game is over")
        raise ValueError(f"{move!r} is not legal here; the legal moves are {' '.join(self.legal_moves)}")

    def __copy__(self):
        return self

    def __deepcopy__(self, _memo):
        return self

    def __repr__(self):
        return f"Position(to_move={self.to_move}, scores={self.scores}, board={self.board})"


def moves_of(history):
    """A history is () at the start, or else the earlier history and a move. It keeps no position alive."""
    moves = []
    while history:
        history, move = history
        moves.append(move)
    return moves[::-1]


class PositionReference(weakref.ref):
    __slots__ = ("id",)


class RulesServer:
    def __init__(self, settings, node, game_file):
        command = [node, "--v8-pool-size=1", SERVER, game_file, *(f"{name}={text}" for name, text in settings.items())]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.owner = os.getpid()
        # An interrupt may leave it held, which must not block the main thread.
        self.lock = threading.RLock()
        self.ids = itertools.count(1)
        self.references = {}
        self.dropped = []
        # The histories of the position that has been asked for and not given, and of the first that was faulty.
        self.unanswered = None
        self.faulty = None
        self.rules = json.loads(self.process.stdout.readline())
        self.start = self.receive(Position(self, 0, ()))

    def play(self, parent, move):
        if os.getpid() != self.owner:
            raise RuntimeError("a state can be played only in the process that getmove was called in")
        position = Position(self, next(self.ids), (parent._history, move))
        # Unlike __del__, this callback runs no Python, so it cannot swallow an interrupt.
        reference = PositionReference(position, self.dropped.append)
        reference.id = position._id
        self.references[reference.id] = reference
        with self.lock:
            self.unanswered = position._history
            self.send(f"{position._id} {parent._id} {move}")
            return self.receive(position)

    def send(self, request):
        """Adds some of the positions that Python has dropped. Freeing one twice does no harm."""
        dropped_ids = [reference.id for reference in self.dropped[-MAX_DROPPED_PER_REQUEST:]]
        os.write(self.process.stdin.fileno(), (" ".join([request, *map(str, dropped_ids)]) + "\n").encode())
        for dropped_id in dropped_ids:
            self.references.pop(dropped_id, None)
        while self.dropped and self.dropped[-1].id not in self.references:
            self.dropped.pop()

    def receive(self, position):
        """Skips the replies, or the ends of replies, that interrupted calls have left unread."""
        prefix = b"\t%d\t" % position._id
        line = b""
        while not line.startswith(prefix):
            line = self.process.stdout.readline()
            if not line:
                raise RuntimeError("the process that runs the rules has ended")
        facts, board = line[len(prefix) :].decode().split("\t")
        self.unanswered = None
        if facts == "fault":
            self.faulty = self.faulty or position._history
            raise RuntimeError(f"its call of the rules failed: {json.loads(board)}")
        position._facts = json.loads(facts)
        position._board = board
        return position

    def take_suspect_moves(self):
        history = self.faulty or self.unanswered
        self.faulty = self.unanswered = None
        return history and moves_of(history)

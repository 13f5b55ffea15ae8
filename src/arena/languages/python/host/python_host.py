"""The process of a Python entrant: python -S python_host.py ADAPTER NODE GAME-FILE FOLDER MAIN [SITE-PACKAGES...]"""

import sys

STARTUP_MODULES = set(sys.modules)

import contextlib
import math
import os
import queue
import reprlib
import threading

# A child that multiprocessing spawns runs this file again, but with the entrant's sys.path.
if __name__ == "__mp_main__":
    sys.path.insert(0, os.path.dirname(__file__))

from python_clock import Countdown
from python_errors import describe_error, format_traceback
from python_interrupt import Interrupter, TimeIsUp
from python_load import import_file, import_entrant, install_library, install_packages, seed_generators

MAX_REPLY_CHARACTERS = 2000
# A move has at most 40 characters, so this many fit in a reply.
MOVES_PER_REPLY = 40


class Record(dict):
    """A dict whose keys are attributes too. Each is spelled both ways: quiet_moves, and quietMoves as in TypeScript."""

    def __init__(self, values):
        super().__init__(values)
        for name, value in values.items():
            self["".join("_" + letter.lower() if letter.isupper() else letter for letter in name)] = value
        self.__dict__ = self


class Context(Record):
    """The countdown is no key, so that the context stays plain data."""

    __slots__ = ("countdown",)

    def seconds_left(self):
        return self.countdown.seconds_left()

    secondsLeft = seconds_left


class Host:
    def __init__(self, folder):
        self.adapter = None
        self.game_seconds_left = math.inf
        self.folder = folder
        self.interrupter = Interrupter()
        self.requests = queue.SimpleQueue()
        # The protocol gets descriptors of its own. The entrant finds its input empty, and may close its output.
        self.input = open(os.dup(0), encoding="utf-8")
        self.output = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        # With one pipe for both, what is printed stays in order.
        os.dup2(1, 2)
        threading.Thread(target=self.read_requests, daemon=True).start()

    def read_requests(self):
        """Runs in a thread, because the main one may be deep in getmove."""
        for line in self.input:
            words = line.split()
            self.requests.put(words)
            if words[0] in ("getfinalmove", "stop"):
                self.interrupter.stop_questions_before(int(words[1]))
        os._exit(0)

    def write(self, text):
        data = text.encode("utf-8", "replace")
        while data:
            data = data[os.write(self.output, data) :]

    def write_reply(self, word, text):
        self.write(f"@abax {word} {' '.join(text.split())[:MAX_REPLY_CHARACTERS]}\n")

    def reply(self, word, text=""):
        """The referee first hears of any sign that the game's own code is at fault."""
        moves = self.adapter.take_suspect_moves and self.adapter.take_suspect_moves()
        for index in range(0, len(moves or ()), MOVES_PER_REPLY):
            self.write_reply("suspect", " ".join([str(index), *moves[index : index + MOVES_PER_REPLY]]))
        self.write_reply(word, text)

    def fail(self, error, prefix=""):
        # The reply matters more than the traceback, which needs memory and modules that the entrant may have taken.
        with contextlib.suppress(Exception):
            self.write(format_traceback(error, self.folder))
        self.reply("memory" if isinstance(error, MemoryError) else "error", prefix + describe_error(error, self.folder))

    def run(self, open_adapter, main):
        _, _, seed, _, *settings = self.requests.get()
        self.seed = int(seed)
        self.adapter = open_adapter(dict(setting.split("=") for setting in settings))
        seed_generators(self.seed)
        self.reply("loading")
        self.load(main)
        while True:
            kind, *words = self.requests.get()
            if kind == "clock":
                self.game_seconds_left = float(words[0])
            elif kind == "stop":
                self.reply("stopped")
            else:
                self.answer(kind, *words)

    def load(self, main):
        try:
            self.entrant, early_exit = import_entrant(self.folder, main, STARTUP_MODULES)
        except BaseException as error:
            return self.fail(error)
        if not callable(getattr(self.entrant, "getmove", None)):
            if early_exit:
                return self.fail(early_exit)
            return self.reply("error", f"{main} defines no function getmove(board, player, context)")
        if early_exit:
            self.reply("warning", f"{describe_error(early_exit, self.folder)}, so loading ended there")
        abilities = ["clock"]
        if callable(getattr(self.entrant, "getfinalmove", None)):
            abilities.append("final")
        if self.adapter.take_suspect_moves:
            abilities.append("suspects")
        self.reply("ready", " ".join(abilities))

    def answer(self, question, question_id, player, seconds, *position):
        countdown = Countdown(float(seconds))

        def ask():
            # Reading a position may run the game's rules, which can fail or hang.
            board, details = self.adapter.parse_position(" ".join(position))
            times = {"seconds": float(seconds), "gameSecondsLeft": self.game_seconds_left}
            context = Context({"rules": Record(self.adapter.rules), **times, "seed": self.seed, **details})
            context.countdown = countdown
            return getattr(self.entrant, question)(board, int(player), context)

        if question == "getfinalmove":
            self.reply("stopped")
        try:
            returned = self.interrupter.call(int(question_id), ask)
            move = self.adapter.format_move(returned)
        except TimeIsUp:
            return
        except BaseException as error:
            return self.fail(error, f"{question}: ")
        if move is None:
            example = self.adapter.example_move()
            return self.reply("illegal", f"{question} returned {reprlib.repr(returned)}, not a move such as {example}")
        self.reply("move", f"{question_id} {move}")


def start(adapter_path, node, game_file, folder, main, *site_folders):
    adapter = import_file("abax_adapter", adapter_path)
    install_library(adapter.LIBRARY_NAME, adapter.LIBRARY)
    install_packages(site_folders)
    if __name__ == "__mp_main__":
        import_entrant(folder, main, STARTUP_MODULES)
    else:
        Host(folder).run(lambda settings: adapter.Adapter(settings, node, game_file), main)


# A spawned child inherits the environment, but not the arguments. They are in hex, since a path may hold anything.
arguments = os.environ.setdefault("ABAX_HOST_ARGUMENTS", os.fsencode("\0".join(sys.argv[1:])).hex())
start(*os.fsdecode(bytes.fromhex(arguments)).split("\0"))

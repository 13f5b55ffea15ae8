"""Describes an entrant's exception by the entrant's own files and lines."""

import os
import re
# A new Python imports this only to print a traceback, when it could find the entrant's own token.py.
import tokenize
import traceback

HOSTS_FOLDER = os.path.dirname(os.path.abspath(__file__))
COURSE_FILES = os.environ.get("ABAX_COURSE_FILES", "").split(":")
CELL_START = re.compile(r"# abax: cell (\d+)$")


def is_inside(path, folder):
    return path.startswith(os.path.join(folder, ""))


def without_folder(text, folder):
    return text.replace(os.path.join(folder, ""), "")


def format_traceback(error, folder):
    report = traceback.TracebackException.from_exception(error)
    part = report
    while part:
        part.stack[:] = [
            frame
            for frame in part.stack
            if not is_inside(frame.filename, HOSTS_FOLDER) and not frame.filename.startswith("<frozen importlib")
        ]
        part = part.__cause__ or part.__context__
    return without_folder("".join(report.format()), folder)


def describe_error(error, folder):
    """One line, such as `ZeroDivisionError: division by zero (search.py, line 7, in score)`."""
    place = place_of(error, folder)
    return without_folder(message_of(error) + (f" ({place})" if place else "") + advice_for(error), folder)


def message_of(error):
    if isinstance(error, SystemExit):
        return "exit was called"
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)[:1000]
    except Exception:
        # The entrant's own __str__ has failed.
        text = ""
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def place_of(error, folder):
    if isinstance(error, SyntaxError) and is_inside(error.filename or "", folder):
        return line_of(error.filename, error.lineno)
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    # A student's line comes before a course's, even where it only called the code that failed.
    for frame, line in sorted(frames, key=lambda entry: is_courses(entry[0].f_code.co_filename, folder)):
        code = frame.f_code
        if is_inside(code.co_filename, folder):
            function = "" if code.co_name == "<module>" else f", in {code.co_name}"
            return line_of(code.co_filename, line) + function
    return None


def is_courses(path, folder):
    return without_folder(path, folder).replace(os.sep, "/") in COURSE_FILES


def line_of(path, line):
    """In a module that notebook.ts has made, the line is counted within its cell."""
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            starts = [CELL_START.match(text) for _, text in zip(range(line or 0), file)]
    except (OSError, MemoryError):
        starts = []
    if not starts or not starts[0]:
        return f"{path}, line {line}"
    lines_before, start = [(index + 1, start) for index, start in enumerate(starts) if start][-1]
    return f"{os.path.splitext(path)[0]}.ipynb, cell {start[1]}, line {line - lines_before}"


def advice_for(error):
    if isinstance(error, ModuleNotFoundError):
        return ". Hand in your own modules in one folder with the main file. A package must be in the referee's Python"
    if isinstance(error, EOFError):
        return '. An entrant has no keyboard, so put any input() under `if __name__ == "__main__":`'
    return ""

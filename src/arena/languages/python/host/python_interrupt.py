"""Stops getmove by raising an exception in it, so that its finally blocks run and the globals stay as they are."""

import signal
import sys
import threading

SECONDS_BETWEEN_INTERRUPTS = 0.05


class TimeIsUp(BaseException):
    """It is no Exception, so `except Exception` lets it pass. A bare `except:` catches it, and then drops it."""

    def __init__(self, on_drop=None):
        super().__init__("the time for getmove is up")
        self.on_drop = on_drop

    def __del__(self):
        if self.on_drop:
            self.on_drop()


class Interrupter:
    def __init__(self):
        self.first_live_id = 0
        self.running_id = None
        self.interrupted_id = None
        self.returned = threading.Event()
        signal.signal(signal.SIGINT, self.on_signal)

    def call(self, question_id, function):
        """Calls the function in the main thread. Once the time is up it raises TimeIsUp, however the function ends."""
        # The entrant may have set a handler of its own.
        signal.signal(signal.SIGINT, self.on_signal)
        self.returned.clear()
        try:
            result = self.run_entrant(question_id, function)
        except BaseException:
            if question_id >= self.first_live_id:
                raise
        finally:
            self.running_id = None
            self.returned.set()
            if self.interrupted_id == question_id:
                sys.settrace(None)
        if question_id < self.first_live_id:
            raise TimeIsUp()
        return result

    def run_entrant(self, question_id, function):
        """Only the frames that this one calls are ever interrupted."""
        self.running_id = question_id
        return function() if question_id >= self.first_live_id else None

    def stop_questions_before(self, question_id):
        """Runs in another thread. The process signals itself, which works even where the referee cannot signal it."""
        self.first_live_id = question_id
        while self.is_overdue():
            if hasattr(signal, "pthread_kill"):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            else:
                signal.raise_signal(signal.SIGINT)
            self.returned.wait(SECONDS_BETWEEN_INTERRUPTS)

    def is_overdue(self):
        running_id = self.running_id
        return running_id is not None and running_id < self.first_live_id

    def overdue_frames(self):
        """The entrant's frames on this thread's stack, if its time is up."""
        frames = []
        frame = sys._getframe() if self.is_overdue() else None
        while frame:
            if frame.f_code is Interrupter.run_entrant.__code__:
                return frames
            if frame.f_globals is not globals():
                frames.append(frame)
            frame = frame.f_back
        return []

    def on_signal(self, *_):
        if not self.overdue_frames():
            return
        if self.interrupted_id == self.running_id:
            # The entrant has kept the last exception, so this one must be followed by another in its except block.
            self.raise_at_next_line()
        self.interrupted_id = self.running_id
        raise TimeIsUp(self.raise_at_next_line)

    def raise_at_next_line(self):
        """The line after an except block is outside its try, so each exception gets further out than the last."""
        frames = self.overdue_frames()
        for frame in frames:
            frame.f_trace = self.on_trace
        if frames:
            sys.settrace(lambda *_: None)

    def on_trace(self, _frame, event, _argument):
        if event == "line" and self.is_overdue():
            raise TimeIsUp(self.raise_at_next_line)

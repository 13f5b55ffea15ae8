"""The clock that the referee charges by: the CPU time of the entrant and all its children, or else wall time."""

import os
import time

IS_WALL_TIME = os.environ.get("ABAX_CLOCK") == "wall"
# A reading takes some 0.1 ms, and a search may ask at every node.
SECONDS_BETWEEN_READINGS = 0.002
TICK_SECONDS = 0.01


def read_proc(path):
    with open(f"/proc/{path}", "rb", buffering=0) as file:
        return file.read()


def cpu_seconds(pid):
    """Of a process and its descendants, among which may be the one that runs the rules."""
    seconds = 0
    try:
        # This is the clock that clock_getcpuclockid(3) names. It is much finer than the ticks of /proc.
        seconds += time.clock_gettime(~pid << 3 | 2)
        # These are cutime and cstime in proc(5), for the children that have ended.
        seconds += TICK_SECONDS * sum(map(int, read_proc(f"{pid}/stat").rpartition(b")")[2].split()[13:15]))
        for thread in os.listdir(f"/proc/{pid}/task"):
            seconds += sum(cpu_seconds(int(child)) for child in read_proc(f"{pid}/task/{thread}/children").split())
    except OSError:
        # The process or thread has just ended.
        pass
    return seconds


class Countdown:
    """It can be pickled, and gives the same time in a child process."""

    def __init__(self, seconds):
        self.pid = os.getpid()
        self.left = seconds
        self.read_at = time.perf_counter()
        self.deadline = self.now() + seconds

    def now(self):
        return time.perf_counter() if IS_WALL_TIME else cpu_seconds(self.pid)

    def seconds_left(self):
        if time.perf_counter() - self.read_at > SECONDS_BETWEEN_READINGS:
            # A child that ends during a reading may be missed, which must not turn the clock back.
            self.left = max(0.0, min(self.left, self.deadline - self.now()))
            self.read_at = time.perf_counter()
        return self.left

"""Jobs for the runner's tests, in a module that workers can import."""

import os
import signal
import time
import uuid
from pathlib import Path


class Traced:
    """Shared data that gets a new mark whenever it is unpickled."""

    def __init__(self):
        self.mark = "original"
        self.ballast = bytes(10_000)

    def __setstate__(self, state):
        vars(self).update(state, mark=uuid.uuid4().hex)


def power(base, exponent, tick):
    return base**exponent


def whereabouts(shared, item, tick):
    time.sleep(0.01)
    return os.getpid(), shared.mark


def fail_at(bad, item, tick):
    if item == bad:
        raise ZeroDivisionError(f"item {item}")
    return item


def die_at(bad, item, tick):
    if item == bad:
        os.kill(os.getpid(), signal.SIGKILL)
    return item


def die_once(marker, item, tick):
    if item == 3 and not Path(marker).exists():
        Path(marker).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return item


def wait_for_release(folder, item, tick):
    """Leave a trace of having started, and go on until the folder has a file `release`."""
    Path(folder, f"started-{item}").write_text(str(os.getpid()))
    while not Path(folder, "release").exists():
        time.sleep(0.01)

# Patches `threading`. There is one thread. Work that would run beside the caller runs to its end at
# once, which is one of the orders that real threads allow. Work that waits for another is refused.
import time as _clock

import _host

_running = []


def _start(self):
    if self._started.is_set():
        raise RuntimeError("threads can only be started once")
    ident, caller = get_ident(), current_thread()
    self._ident = id(self)
    self._started.set()
    _running.append(self)
    _active[ident] = self
    try:
        self.run()
    except BaseException:
        self._invoke_excepthook(self)
    finally:
        _active[ident] = caller
        _running.pop()


def _join(self, timeout=None):
    if not self._started.is_set():
        raise RuntimeError("cannot join thread before it is started")
    if self.is_alive():
        _wait(self)


def _wait(self, timeout=None):
    if _running or timeout is None:
        _host.refuse(
            "waiting for another thread",
            "threads run one after another, so use a loop, ThreadPoolExecutor or asyncio",
        )
    _clock.sleep(max(timeout, 0))
    return False


class Lock:
    "The built-in one would wait for ever, since no other thread can run and release it."

    def __init__(self):
        self._lock = _allocate_lock()
        for name in "release", "locked", "_at_fork_reinit":
            setattr(self, name, getattr(self._lock, name))

    def acquire(self, blocking=True, timeout=-1):
        if self._lock.acquire(False):
            return True
        return bool(blocking and timeout) and _wait(self, None if timeout < 0 else timeout)

    def __exit__(self, *error):
        self._lock.release()

    __enter__ = acquire


def __getattr__(name):
    if name != "local":
        raise AttributeError(f"module 'threading' has no attribute {name!r}")
    # The built-in one would see a single thread.
    from _threading_local import local

    return local


del local
Thread.start, Thread.join, Condition.wait = _start, _join, _wait
Thread.is_alive = lambda self: self is _main_thread or self in _running

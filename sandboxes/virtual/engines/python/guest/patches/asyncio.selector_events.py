# Patches `asyncio.selector_events`: with no sockets and no threads, only timers wake a loop.
import time

import _host


async def _no_subprocess(self, *args, **keywords):
    _host.refuse("starting a command from asyncio", "use subprocess.run")


def _select(timeout=None):
    if timeout is None:
        raise RuntimeError("deadlock: every task is waiting, and nothing can wake one")
    if timeout > 0:
        time.sleep(timeout)
    return []


def _make_self_pipe(self):
    self._selector.select = _select


BaseSelectorEventLoop.subprocess_exec = BaseSelectorEventLoop.subprocess_shell = _no_subprocess
BaseSelectorEventLoop._make_self_pipe = _make_self_pipe
BaseSelectorEventLoop._close_self_pipe = BaseSelectorEventLoop._write_to_self = lambda self: None

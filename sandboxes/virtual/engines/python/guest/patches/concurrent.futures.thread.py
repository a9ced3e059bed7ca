# Patches `concurrent.futures.thread`.
import time

import _host


class _Future(_base.Future):
    def result(self, timeout=None):
        if timeout is not None and self.seconds > timeout > 0:
            _host.refuse(
                "giving up on a job at a timeout", "use asyncio.wait_for or the timeout command"
            )
        return super().result()


def _submit(self, fn, /, *args, **kwargs):
    if self._shutdown:
        raise RuntimeError("cannot schedule new futures after shutdown")
    initializer, self._initializer = self._initializer, None
    if initializer:
        initializer(*self._initargs)
    future, start = _Future(), time.monotonic()
    _WorkItem(future, fn, args, kwargs).run()
    future.seconds = time.monotonic() - start
    return future


ThreadPoolExecutor.submit = _submit

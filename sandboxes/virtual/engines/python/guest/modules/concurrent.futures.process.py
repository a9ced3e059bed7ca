# Replaces `concurrent.futures.process`.
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from copy import deepcopy

from _sluice_worker import Worker


class BrokenProcessPool(BrokenExecutor):
    pass


class ProcessPoolExecutor(ThreadPoolExecutor):
    def __init__(
        self,
        max_workers=None,
        mp_context=None,
        initializer=None,
        initargs=(),
        *,
        max_tasks_per_child=None,
    ):
        super().__init__(max_workers, initializer=initializer, initargs=initargs)
        self._worker = None

    def _fork(self):
        self._worker = Worker(self._initializer, self._initargs)
        self._initializer = None

    def submit(self, fn, /, *args, **kwargs):
        if not self._worker:
            self._fork()
        # Another process would work on copies.
        fn, args, kwargs = deepcopy((fn, args, kwargs))
        return super().submit(self._worker.run, fn, *args, **kwargs)

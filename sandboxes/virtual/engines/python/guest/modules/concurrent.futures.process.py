# Replaces `concurrent.futures.process`.
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from copy import deepcopy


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

    def submit(self, fn, /, *args, **kwargs):
        # Another process would work on copies.
        return super().submit(fn, *deepcopy(args), **deepcopy(kwargs))

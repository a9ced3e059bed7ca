# Replaces `multiprocessing.pool`.
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor


def _call_each(func, calls):
    return [func(*args) for args in calls]


class AsyncResult:
    def __init__(self, future, callback, error_callback):
        self.get, self.ready = future.result, future.done
        self.wait = lambda timeout=None: None
        self.successful = lambda: future.exception() is None
        if self.successful() and callback:
            callback(future.result())
        elif not self.successful() and error_callback:
            error_callback(future.exception())


class Pool:
    _Executor = ProcessPoolExecutor

    def __init__(
        self, processes=None, initializer=None, initargs=(), maxtasksperchild=None, context=None
    ):
        executor = self._Executor(processes, initializer=initializer, initargs=initargs)
        self._submit = executor.submit
        # Unlike an executor, a pool starts its workers at once.
        if isinstance(executor, ProcessPoolExecutor):
            executor._fork()

    def apply_async(self, func, args=(), kwds=None, callback=None, error_callback=None):
        return AsyncResult(self._submit(func, *args, **(kwds or {})), callback, error_callback)

    def map_async(self, func, iterable, chunksize=None, callback=None, error_callback=None):
        return self.starmap_async(func, zip(iterable), chunksize, callback, error_callback)

    def starmap_async(self, func, iterable, chunksize=None, callback=None, error_callback=None):
        return self.apply_async(_call_each, [func, list(iterable)], {}, callback, error_callback)

    def apply(self, func, args=(), kwds=None):
        return self.apply_async(func, args, kwds).get()

    def map(self, func, iterable, chunksize=None):
        return self.map_async(func, iterable).get()

    def starmap(self, func, iterable, chunksize=None):
        return self.starmap_async(func, iterable).get()

    def imap(self, func, iterable, chunksize=1):
        results = [self.apply_async(func, [item]) for item in iterable]
        return (result.get() for result in results)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pass

    imap_unordered = imap
    close = join = terminate = __exit__


class ThreadPool(Pool):
    _Executor = ThreadPoolExecutor


ApplyResult = MapResult = AsyncResult

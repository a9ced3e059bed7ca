// There is one thread. Work that would run beside the caller runs to its end at once, which is one
// of the orders that real threads allow. Work that waits for another thread is refused.

/** Patches `threading`. */
export const THREADING: string = String.raw`
import _host, time as _clock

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
        _host.refuse("waiting for another thread",
                     "threads run one after another, so use a loop, ThreadPoolExecutor or asyncio")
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
`;

/** Patches `queue`. The one written in C would wait out its timeout, and a worker would give up. */
export const QUEUE: string = "SimpleQueue = _PySimpleQueue";

/** Patches `concurrent.futures.thread`. */
export const THREAD_POOL: string = String.raw`
import _host, time

class _Future(_base.Future):
    def result(self, timeout=None):
        if timeout is not None and self.seconds > timeout > 0:
            _host.refuse("giving up on a job at a timeout", "use asyncio.wait_for or the timeout command")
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
`;

/** Replaces `concurrent.futures.process`. */
export const PROCESS_POOL: string = String.raw`
from copy import deepcopy
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

class BrokenProcessPool(BrokenExecutor):
    pass

class ProcessPoolExecutor(ThreadPoolExecutor):
    def __init__(self, max_workers=None, mp_context=None, initializer=None, initargs=(), *,
                 max_tasks_per_child=None):
        super().__init__(max_workers, initializer=initializer, initargs=initargs)

    def submit(self, fn, /, *args, **kwargs):
        # Another process would work on copies.
        return super().submit(fn, *deepcopy(args), **deepcopy(kwargs))
`;

/** Replaces `multiprocessing.pool`. */
export const POOL: string = String.raw`
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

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

    def __init__(self, processes=None, initializer=None, initargs=(), maxtasksperchild=None, context=None):
        self._submit = self._Executor(processes, initializer=initializer, initargs=initargs).submit

    def apply_async(self, func, args=(), kwds={}, callback=None, error_callback=None):
        return AsyncResult(self._submit(func, *args, **kwds), callback, error_callback)

    def map_async(self, func, iterable, chunksize=None, callback=None, error_callback=None):
        each = lambda items: [func(item) for item in items]
        return self.apply_async(each, [list(iterable)], {}, callback, error_callback)

    def starmap_async(self, func, iterable, *args, **kwargs):
        return self.map_async(lambda item: func(*item), iterable, *args, **kwargs)

    def apply(self, func, args=(), kwds={}):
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
`;

/** Patches `multiprocessing`. */
export const MULTIPROCESSING: string = String.raw`
import _host

def _start(self):
    _host.refuse("multiprocessing.Process", "use a loop or multiprocessing.Pool")

process.BaseProcess.start = _start
`;

/** Patches `asyncio.selector_events`: with no sockets and no threads, only timers wake a loop. */
export const ASYNCIO: string = String.raw`
import _host, time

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
`;

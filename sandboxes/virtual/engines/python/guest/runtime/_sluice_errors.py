# Reports an uncaught exception as CPython does, without our frames and with a way round.
import sys

import _host

# What to use in place of the standard modules that this build lacks.
MISSING = {
    "_ctypes": "C libraries cannot be loaded here; struct reads binary data.",
    "_curses": "There is no terminal here; print plain text.",
    "_lzma": "lzma is not here; gzip, bz2, zlib and zipfile are.",
    "_multiprocessing": "There are no processes here; use a loop or multiprocessing.Pool.",
    "_ssl": "Python has no network here; where curl exists, download with it first.",
    "fcntl": "fcntl is not here; with one process, files need no locks.",
    "grp": "There are no groups here.",
    "pwd": "There are no users here.",
    "resource": "resource is not here; tracemalloc and time.process_time are.",
    "tkinter": "There is no display here; write SVG or HTML to a file.",
}


def hide_our_frames(error, seen):
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    kept, entry = [], error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename not in ("<sluice>", "<frozen importlib._bootstrap>"):
            kept.append(entry)
        entry = entry.tb_next
    following = None
    for entry in reversed(kept):
        following = type(entry)(following, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    error.__traceback__ = following
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for other in (error.__cause__, error.__context__, *members):
        hide_our_frames(other, seen)


def way_round(name):
    if name in MISSING:
        return MISSING[name]
    if name in sys.stdlib_module_names:
        return f"This Python was built or prepared without {name}."
    return _host.ask("packages")


def report(error):
    if isinstance(error, MemoryError):
        _host.ask("out_of_memory")
    hide_our_frames(error, set())
    sys.last_exc = error
    sys.excepthook(type(error), error, error.__traceback__)
    if isinstance(error, OverflowError) and ("ssize_t" in str(error) or "C long" in str(error)):
        print("This Python is 32-bit: sizes and C longs end at 2**31 - 1.", file=sys.stderr)
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        print(way_round(error.name), file=sys.stderr)


def exit_code(error):
    if not isinstance(error, SystemExit):
        try:
            report(error)
        except SystemExit as exit:
            return exit_code(exit)
        except BaseException as failure:
            hide_our_frames(failure, set())
            sys.__excepthook__(type(failure), failure, failure.__traceback__)
        return 130 if isinstance(error, KeyboardInterrupt) else 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 255
    print(error.code, file=sys.stderr)
    return 1

# The end of a process. CPython's own finalisation would take longer than most scripts, so this
# does what a script can observe: exit handlers, finalisers, and the files that it left open.
import _io
import atexit
import gc
import sys


def open_files():
    "Those that the script made, outermost wrapper first."
    files = list(filter(_io._IOBase.__instancecheck__, gc.get_objects()))
    layers = (_io._TextIOBase, _io._BufferedIOBase, _io._IOBase)

    def depth(file):
        return [isinstance(file, layer) for layer in layers].index(True), type(
            file
        ).__module__ == "_io"

    return sorted(files, key=depth)


def attempt(file, action):
    try:
        getattr(file, action)()
    except (ValueError, AttributeError):
        pass  # It is closed already, or was never fully opened.


def flush_standard_streams():
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        attempt(getattr(sys, name, None), "flush")


def flush_files():
    for file in open_files():
        # A compressed file is whole only once it is closed.
        attempt(file, "close" if type(file).__module__ in ("gzip", "bz2") else "flush")


def shut_down(modules_before):
    atexit._run_exitfuncs()
    flush_standard_streams()
    flush_files()
    sys.last_exc = None
    for name in sys.modules.keys() - modules_before:
        if name.partition(".")[0] not in sys.stdlib_module_names:
            del sys.modules[name]
    gc.collect()
    flush_standard_streams()
    flush_files()

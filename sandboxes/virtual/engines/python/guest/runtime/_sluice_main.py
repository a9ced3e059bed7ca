# One run of `python3`: applies the command line and the environment, and runs the program.
import builtins
import collections
import io
import linecache
import os
import posix
import random
import runpy
import sys
import warnings
from _frozen_importlib import BuiltinImporter
from _frozen_importlib_external import SourceFileLoader

import _host
import _sluice_errors
import _sluice_imports
import _sluice_platform
import _sluice_shutdown


def apply_flags(job, env):
    flags = job["flags"]
    changes = {
        "ignore_environment": int("E" in flags or "I" in flags),
        "isolated": int("I" in flags),
        "no_site": int("S" in flags),
        "no_user_site": int("s" in flags or "I" in flags),
        "optimize": flags.count("O") or int(bool(env.get("PYTHONOPTIMIZE"))),
        "quiet": int("q" in flags),
        "safe_path": "P" in flags or "I" in flags or bool(env.get("PYTHONSAFEPATH")),
    }
    sys.flags = FLAGS._replace(**changes)
    SourceFileLoader.source_to_code.__kwdefaults__["_optimize"] = sys.flags.optimize
    sys.warnoptions[:] = [*filter(None, env.get("PYTHONWARNINGS", "").split(",")), *job["warnings"]]
    sys._xoptions.clear()
    for name, has_value, value in (option.partition("=") for option in job["xoptions"]):
        sys._xoptions[name] = value if has_value else True
    if "dev" in sys._xoptions:
        sys.warnoptions.insert(0, "default")
    warnings._processoptions(sys.warnoptions)
    if digits := sys._xoptions.get("int_max_str_digits", env.get("PYTHONINTMAXSTRDIGITS")):
        sys.set_int_max_str_digits(int(digits))


def apply_streams(job, env):
    # The snapshot's standard input remembers that it cannot seek.
    raw = io.FileIO(0, closefd=False)
    if raw.seekable():
        raw.name = "<stdin>"
        sys.stdin = sys.__stdin__ = io.TextIOWrapper(
            io.BufferedReader(raw), "utf-8", "surrogateescape", "\n"
        )
        sys.stdin.mode = "r"
    if "u" in job["flags"] or env.get("PYTHONUNBUFFERED"):
        raw = io.FileIO(1, "w", closefd=False)
        raw.name = "<stdout>"
        sys.stdout = sys.__stdout__ = io.TextIOWrapper(
            raw, "utf-8", "surrogateescape", "\n", write_through=True
        )
        sys.stderr.reconfigure(write_through=True)
    if setting := env.get("PYTHONIOENCODING"):
        encoding, _, errors = setting.partition(":")
        for stream in (sys.stdin, sys.stdout):
            stream.reconfigure(encoding=encoding or None, errors=errors or None)


def start(job):
    _sluice_imports.supplied, _sluice_imports.patched = job["supplied"], job["patched"]
    if job["site"]:
        _sluice_imports.add_site(job["site"])
    os.environ.update(job["env"])
    if "TZ" in job["env"]:
        _sluice_platform.tzset()
    random.seed()
    env = {} if "E" in job["flags"] or "I" in job["flags"] else job["env"]
    apply_flags(job, env)
    apply_streams(job, env)
    sys.argv, sys.orig_argv = job["argv"], ["python3", *job["args"]]
    if env.get("PYTHONPATH"):
        sys.path[:0] = map(os.path.abspath, env["PYTHONPATH"].split(":"))
    sys.modules["__main__"] = module = type(sys)("__main__")
    vars(module).update(__loader__=BuiltinImporter, __annotations__={}, __builtins__=builtins)


def search_first(directory):
    if not sys.flags.safe_path:
        sys.path.insert(0, directory)


def run_module(name):
    search_first(os.getcwd())
    try:
        runpy._run_module_as_main(name)
    except SystemExit as exit:
        package = name.partition(".")[0]
        if isinstance(exit.__context__, runpy._Error) and package not in sys.modules:
            exit.code += "\n" + _sluice_errors.way_round(package)
        raise


def read_script(path, skips_first_line):
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        print(
            f"python3: can't open file {path!r}: [Errno {error.errno}] {error.strerror}",
            file=sys.stderr,
        )
        sys.exit(2)
    return b"\n" + source.partition(b"\n")[2] if skips_first_line else source


def load(job):
    "Gives the code of the main module, or None when runpy has run it."
    kind, target = job["kind"], job["target"]
    namespace = vars(sys.modules["__main__"])
    if kind == "module":
        return run_module(target)
    if kind == "file":
        name = os.path.join(os.getcwd(), target)
        if os.path.isdir(name) or name.endswith((".zip", ".pyz")):
            sys.path.insert(0, name)
            runpy._run_module_as_main("__main__", alter_argv=False)
            return None
        source = read_script(name, "x" in job["flags"])
        search_first(os.path.dirname(os.path.realpath(name)))
        namespace.update(
            __file__=name, __cached__=None, __loader__=SourceFileLoader("__main__", name)
        )
    elif kind == "stdin":
        name, source = "<stdin>", sys.stdin.buffer.read()
        search_first("")
        namespace.update(__file__=name, __cached__=None)
    else:
        name, source = "<string>", target + "\n"
        search_first("")
        linecache._register_code(name, source, name)
    return compile(source, name, "exec", dont_inherit=True, optimize=sys.flags.optimize)


def compile_and_exit(path):
    try:
        _sluice_imports.compile_for_host(path)
    finally:
        posix._exit(0)


def main():
    exit_code = 1
    try:
        sys.stderr = sys.__stderr__
        modules_before = set(sys.modules) - {"__main__"}
        try:
            job = _host.ask("job")
            if job["kind"] == "compile":
                compile_and_exit(job["target"])
            start(job)
            if code := load(job):
                exec(code, vars(sys.modules["__main__"]))
            status = 0
        except BaseException as error:
            status = _sluice_errors.exit_code(error)
        _sluice_shutdown.shut_down(modules_before)
        exit_code = status
    except BaseException as error:
        posix.write(2, f"python3: {error!r} at exit\n".encode())
    finally:
        posix._exit(exit_code)


# The real sys.flags cannot be changed or copied.
FLAG_NAMES = [name for name in vars(type(sys.flags)) if name[0] != "_" and name[:2] != "n_"]
FLAGS = collections.namedtuple("flags", FLAG_NAMES)(*(getattr(sys.flags, n) for n in FLAG_NAMES))
os.environ.clear()
linecache.cache.clear()

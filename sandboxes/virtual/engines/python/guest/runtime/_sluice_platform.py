# Mends the built-in modules where this 32-bit build on musl would differ from Linux in silence.
import _csv
import _locale
import array
import errno
import operator
import os
import re
import sys
import time

import _host

# The error numbers and messages of Linux, for the errors that can arise here.
LINUX_ERRORS = {
    "EPERM": [1, "Operation not permitted"],
    "ENOENT": [2, "No such file or directory"],
    "ESRCH": [3, "No such process"],
    "EINTR": [4, "Interrupted system call"],
    "EIO": [5, "Input/output error"],
    "EBADF": [9, "Bad file descriptor"],
    "ECHILD": [10, "No child processes"],
    "EAGAIN": [11, "Resource temporarily unavailable"],
    "ENOMEM": [12, "Cannot allocate memory"],
    "EACCES": [13, "Permission denied"],
    "EBUSY": [16, "Device or resource busy"],
    "EEXIST": [17, "File exists"],
    "EXDEV": [18, "Invalid cross-device link"],
    "ENOTDIR": [20, "Not a directory"],
    "EISDIR": [21, "Is a directory"],
    "EINVAL": [22, "Invalid argument"],
    "EMFILE": [24, "Too many open files"],
    "ENOTTY": [25, "Inappropriate ioctl for device"],
    "EFBIG": [27, "File too large"],
    "ENOSPC": [28, "No space left on device"],
    "ESPIPE": [29, "Illegal seek"],
    "EROFS": [30, "Read-only file system"],
    "EPIPE": [32, "Broken pipe"],
    "ERANGE": [34, "Numerical result out of range"],
    "ENAMETOOLONG": [36, "File name too long"],
    "ENOSYS": [38, "Function not implemented"],
    "ENOTEMPTY": [39, "Directory not empty"],
    "ELOOP": [40, "Too many levels of symbolic links"],
    "ENETUNREACH": [101, "Network is unreachable"],
    "ETIMEDOUT": [110, "Connection timed out"],
    "ECONNREFUSED": [111, "Connection refused"],
}
C_MAXSIZE = sys.maxsize
c_strerror, c_strftime = os.strerror, time.strftime
c_setlocale, c_field_size_limit = _locale.setlocale, _csv.field_size_limit
from_c, error_types, messages = {}, {}, {}


def renumber_errors():
    numbers = {}
    for code, name in errno.errorcode.items():
        # The rest move out of the way of Linux's numbers.
        number, message = LINUX_ERRORS.get(name) or (1000 + code, c_strerror(code))
        from_c[code, c_strerror(code)] = number, message
        error_types[number] = type(OSError(code, ""))
        messages[number] = message
        numbers[code] = number
    for name, code in list(vars(errno).items()):
        if name.startswith("E"):
            setattr(errno, name, numbers.get(code, code))
    errno.errorcode = {numbers[code]: name for code, name in errno.errorcode.items()}
    os.strerror = lambda number: messages.get(number, f"Unknown error {number}")


def new_os_error(*args, **keywords):
    "Answers every call of OSError itself, which is how C code raises its errors."
    if len(args) < 2 or type(args[0]) is not int:
        return type.__call__(OSError, *args, **keywords)
    if type(args[1]) is str:
        args = from_c.get(args[:2], args[:2]) + args[2:]
    if error_types.get(args[0], OSError) is not OSError:
        return error_types[args[0]](*args, **keywords)
    # Given the number, the constructor would choose a subclass by Emscripten's numbers.
    error = type.__call__(OSError, None, *args[1:], **keywords)
    error.errno, error.args = args[0], args[:1] + error.args[1:]
    return error


def new_array(*args, **keywords):
    "Answers every call of array.array itself. A C long has four bytes here, and eight on Linux."
    if args[:1] in (("l",), ("L",)):
        return LongArray("q" if args[0] == "l" else "Q", *args[1:], **keywords)
    return type.__call__(array.array, *args, **keywords)


def staying_long(method):
    def call(self, *args):
        result = method(self, *args)
        return new_array(self.typecode, result) if type(result) is array.array else result

    return call


class LongArray(array.array):
    'An array of type "q" or "Q" that goes by "l" or "L".'

    __slots__ = ()
    __getitem__, __add__, __mul__, __rmul__, __copy__, __deepcopy__ = (
        staying_long(getattr(array.array, f"__{name}__"))
        for name in ("getitem", "add", "mul", "rmul", "copy", "deepcopy")
    )

    @property
    def typecode(self):
        return "l" if super().typecode == "q" else "L"

    def __repr__(self):
        return f"array({self.typecode!r}{f', {self.tolist()}' if self else ''})"

    def __reduce_ex__(self, protocol):
        return array.array, (self.typecode, self.tobytes())


LongArray.__module__ = LongArray.__name__ = LongArray.__qualname__ = "array"


def sys_attribute(name):
    "Scripts use sys.maxsize as infinity. The library hands it to C, and needs the real one."
    if name != "maxsize":
        raise AttributeError(f"module 'sys' has no attribute {name!r}", name=name, obj=sys)
    is_library = sys._getframe(1).f_code.co_filename.startswith(("/usr/lib/python", "<frozen"))
    return C_MAXSIZE if is_library else 2**63 - 1


def field_size_limit(*limit):
    return c_field_size_limit(*(min(size, C_MAXSIZE) for size in limit))


def setlocale(category, locale=None):
    "musl accepts any name, and then formats as in C."
    if locale and not set(locale.split(";")) <= {"C", "POSIX", "C.UTF-8", "C.utf8"}:
        raise _locale.Error("unsupported locale setting: only C is here; use formats like f'{n:,}'")
    return c_setlocale(category, locale)


def sleep(seconds):
    if not isinstance(seconds, float):
        seconds = operator.index(seconds)
    if not 0 <= seconds < 2**63:
        raise ValueError("sleep length must be non-negative and finite")
    threading = sys.modules.get("threading")
    if hasattr(threading, "current_thread") and threading.current_thread().daemon:
        _host.refuse(
            "a background thread that sleeps", "threads run one after another, so leave it out"
        )
    _host.ask("sleep", seconds * 1000)


def tzset():
    standard, summer = _host.ask("tzset", os.environ.get("TZ", ""))
    time.tzname = standard["name"], summer["name"]
    time.timezone, time.altzone = -standard["offset"], -summer["offset"]
    time.daylight = int(time.timezone != time.altzone)


DIRECTIVE = re.compile(r"%([-_0^#]*)(\d*)[EO]?(.?)", re.S)


def directive(match, moment):
    flags, width, letter = match.groups()
    padding = "".join(flag for flag in flags if flag in "-_0")[-1:]
    if letter == "s":
        text = str(int(time.mktime(moment)))
    elif letter == "P":
        text = c_strftime("%p", moment).lower()
    elif letter in ("k", "l"):
        text = c_strftime(f"%{padding or '_'}{'H' if letter == 'k' else 'I'}", moment)
    else:
        text = c_strftime(f"%{padding}{letter}", moment) or (
            "" if letter in ("z", "Z") else match[0]
        )
    if "#" in flags and letter in ("p", "Z"):
        text = text.lower()
    elif "^" in flags or "#" in flags:
        text = text.upper()
    return text.rjust(int(width or 0), "0" if text.isdigit() and padding != "_" else " ")


def strftime(format, *moment):
    "musl gives an empty string for a format with any of glibc's extensions."
    text = c_strftime(format, *moment)
    if text and "%s" not in format:
        return text
    moment = moment[0] if moment else time.localtime()
    return DIRECTIVE.sub(lambda match: directive(match, moment), format)


def system(command):
    import subprocess

    return subprocess.call(command, shell=True) << 8


def fork():
    _host.refuse("os.fork", "call the function directly, or use subprocess.run")


def link(*paths, **options):
    raise OSError(errno.EPERM, "os.link is not supported here; use shutil.copy, os.symlink or ln")


c_utime = os.utime


def utime(path, times=None, **options):
    # This build rounds down to the microsecond, which would make a copied st_mtime older.
    if isinstance(times, tuple):
        times = tuple(t + 5e-7 if isinstance(t, float) else t for t in times)
    c_utime(path, times, **options)


def install():
    import csv
    import locale

    del sys.maxsize
    sys.__getattr__ = sys_attribute
    sys.executable = sys._base_executable = "/usr/bin/python3"
    csv.field_size_limit = field_size_limit
    locale._setlocale = setlocale
    time.sleep, time.strftime, time.tzset = sleep, strftime, tzset
    os.system, os.fork, os.link, os.utime = system, fork, link, utime
    for supported in os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks:
        if c_utime in supported:
            supported.add(utime)
    os.umask = lambda mask: _host.ask("umask", operator.index(mask))


# Before any other module copies the numbers.
renumber_errors()

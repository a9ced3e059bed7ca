# `_sqlite3_base`: the exceptions, the link to the host, and the adapting of values.
import marshal
import os

import _host


class Warning(Exception):
    pass


class Error(Exception):
    pass


class InterfaceError(Error):
    pass


class DatabaseError(Error):
    pass


class DataError(DatabaseError):
    pass


class OperationalError(DatabaseError):
    pass


class IntegrityError(DatabaseError):
    pass


class InternalError(DatabaseError):
    pass


class ProgrammingError(DatabaseError):
    pass


class NotSupportedError(DatabaseError):
    pass


class PrepareProtocol:
    pass


EXCEPTIONS = (
    Warning,
    Error,
    InterfaceError,
    DatabaseError,
    DataError,
    OperationalError,
    IntegrityError,
    InternalError,
    ProgrammingError,
    NotSupportedError,
)


def numbered(prefix, names, first=0, step=1):
    return {prefix + name: first + step * i for i, name in enumerate(names.split())}


CODES = numbered(
    "SQLITE_",
    """OK ERROR INTERNAL PERM ABORT BUSY LOCKED NOMEM READONLY INTERRUPT
    IOERR CORRUPT NOTFOUND FULL CANTOPEN PROTOCOL EMPTY SCHEMA TOOBIG CONSTRAINT MISMATCH MISUSE
    NOLFS AUTH FORMAT RANGE NOTADB NOTICE WARNING""",
)
CODES |= numbered("SQLITE_", "ROW DONE", 100)
CODES |= numbered(
    "SQLITE_CONSTRAINT_",
    """CHECK COMMITHOOK FOREIGNKEY FUNCTION NOTNULL PRIMARYKEY
    TRIGGER UNIQUE VTAB ROWID PINNED""",
    275,
    256,
)
LIMITS = numbered(
    "SQLITE_LIMIT_",
    """LENGTH SQL_LENGTH COLUMN EXPR_DEPTH COMPOUND_SELECT VDBE_OP
    FUNCTION_ARG ATTACHED LIKE_PATTERN_LENGTH VARIABLE_NUMBER TRIGGER_DEPTH WORKER_THREADS""",
)
NAMES = {code: name for name, code in CODES.items()}
KINDS = {
    2: InternalError,
    11: DatabaseError,
    12: InternalError,
    18: DataError,
    19: IntegrityError,
    20: IntegrityError,
    21: InterfaceError,
    23: DatabaseError,
    25: InterfaceError,
    26: DatabaseError,
}


def failure(code, message):
    if code < 0:
        return (
            OverflowError(message) if code == -1 else UnicodeEncodeError("utf-8", "", 0, 1, message)
        )
    error = KINDS.get(code & 255, OperationalError)(message)
    error.sqlite_errorcode = code
    error.sqlite_errorname = NAMES.get(code) or NAMES[code & 255]
    return error


# Work to do before the next request. A finaliser may run at any point, so it only adds to this.
pending = []


def settle():
    while pending:
        action, *args = pending.pop(0)
        action(*args)


def call(name, *args, opens_files=False):
    if pending:
        settle()
    request = marshal.dumps((name, os.getcwd() if opens_files else None, *args), 2)
    try:
        code, result = marshal.loads(_host.call("sqlite", request))
    except UnicodeDecodeError as error:
        raise OperationalError(f"Could not decode to UTF-8: {error.object!r}") from None
    if code is not None:
        raise failure(code, result)
    return result


adapters = {}
converters = {}
# The types that go to SQLite as they are.
plain = {type(None), bool, int, float, str, bytes}
MISSING = object()


def register_adapter(kind, adapter, /):
    plain.discard(kind)
    adapters[kind, PrepareProtocol] = adapter


def register_converter(name, converter, /):
    converters[name.upper()] = converter


def adapt(value, protocol=PrepareProtocol, alternative=MISSING, /):
    if adapter := adapters.get((type(value), protocol)):
        return adapter(value)
    for owner, method, argument in (protocol, "__adapt__", value), (value, "__conform__", protocol):
        if hasattr(owner, method) and (adapted := getattr(owner, method)(argument)) is not None:
            return adapted
    if alternative is MISSING:
        raise ProgrammingError("can't adapt")
    return alternative


def storable(value):
    "The value as one of SQLite's types. Raises TypeError when it is none of them."
    if value is None:
        return None
    for kind, convert in (int, int.__int__), (float, float.__float__), (str, str.__str__):
        if isinstance(value, kind):
            return convert(value)
    return bytes(memoryview(value))


def bindable(position, value):
    if type(value) in plain:
        return value
    value = adapt(value, PrepareProtocol, value)
    try:
        return storable(value)
    except TypeError:
        kind = type(value)
        is_c = kind.__module__ in ("decimal", "datetime", "collections")
        name = f"{kind.__module__}.{kind.__name__}" if is_c else kind.__name__
        message = f"Error binding parameter {position}: type '{name}' is not supported"
        raise ProgrammingError(message) from None


functions = []
instances = {}
shows_tracebacks = False


def enable_callback_tracebacks(enable, /):
    global shows_tracebacks
    shows_tracebacks = enable


def answer(request):
    "Runs a function, or a method of an aggregate, for SQLite."
    number, method, group, args = marshal.loads(request)
    target = functions[number]
    try:
        if method is None:
            result = target(*args)
        elif method == "finalize":
            result = instances.pop(group).finalize() if group in instances else None
        else:
            if group not in instances:
                wanted, method = method, "__init__"
                instances[group], method = target(), wanted
            result = getattr(instances[group], method)(*args)
        reply = None, None if method in ("step", "inverse") else storable(result)
    except BaseException:
        if shows_tracebacks:
            import traceback

            traceback.print_exc()
        subject = (
            f"aggregate's '{method}' method raised error" if method else "function raised exception"
        )
        reply = "user-defined " + subject, None
    return marshal.dumps(reply, 2)


_host.serve("sqlite", answer)

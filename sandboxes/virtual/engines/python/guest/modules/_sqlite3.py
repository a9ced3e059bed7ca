# `_sqlite3`: connections, and the names that the standard library's `sqlite3` imports.
# ruff: noqa: F401
import os as _os

import _host
import _sqlite3_base as _base
from _sqlite3_base import (
    DatabaseError,
    DataError,
    Error,
    IntegrityError,
    InterfaceError,
    InternalError,
    NotSupportedError,
    OperationalError,
    PrepareProtocol,
    ProgrammingError,
    Warning,
    adapt,
    adapters,
    converters,
    enable_callback_tracebacks,
    register_adapter,
    register_converter,
)
from _sqlite3_base import call as _call
from _sqlite3_cursor import PARSE_COLNAMES, PARSE_DECLTYPES, Cursor, Row
from _sqlite3_cursor import Statement as _Statement

globals().update(_base.CODES | _base.LIMITS)
LEGACY_TRANSACTION_CONTROL = -1
sqlite_version = _call("version")
threadsafety = 3
_deprecated_version = "2.6.0"


def complete_statement(statement):
    return _call("complete", str(statement))


class _Handle:
    "The host's connection. Statements hold this, so that they do not keep a Connection alive."

    id = None

    def call_if_open(self, *request):
        if self.id:
            _call(*request)

    def close(self):
        _base.settle()
        self.call_if_open("close", self.id)
        self.id = None


def _absent(name, way_round):
    return lambda *args, **options: _host.refuse(f"sqlite3.Connection.{name}", way_round)


def _quietly(function, fallback):
    "SQLite has no way to hear of a failure in a collation or a trace."

    def guarded(*args):
        try:
            return function(*args)
        except Exception:
            return fallback

    return guarded


class Connection:
    _handle = _Handle()

    def __init__(
        self,
        database,
        timeout=5.0,
        detect_types=0,
        isolation_level="",
        check_same_thread=True,
        factory=None,
        cached_statements=128,
        uri=False,
        *,
        autocommit=LEGACY_TRANSACTION_CONTROL,
    ):
        name = _os.fsdecode(database)
        if "\0" in name:
            raise ValueError("embedded null byte")
        if name.startswith("file:") and "cache=shared" in name and "memory" in name:
            # This build has no shared cache, but its memdb file system shares by name.
            name = f"file:/{name[5:].partition('?')[0]}?vfs=memdb"
        self._handle = _Handle()
        self._handle.id = _call("open", name, opens_files=True)
        self._detect_types = detect_types
        self._statements = {}
        self._autocommit = LEGACY_TRANSACTION_CONTROL
        self.row_factory = None
        self.text_factory = str
        self.isolation_level = isolation_level
        self.autocommit = autocommit

    def __del__(self, pending=_base.pending):
        pending.append((self._handle.close,))

    def _id(self):
        if not self._handle.id:
            raise ProgrammingError("Cannot operate on a closed database.")
        return self._handle.id

    def _statement(self, sql):
        statement = self._statements.pop(sql, None)
        if not statement or statement.is_busy:
            statement = _Statement(self, sql)
        self._statements[sql] = statement
        if len(self._statements) > 128:
            del self._statements[next(iter(self._statements))]
        return statement

    def _begin(self):
        "The statement that opens a transaction before a change, if this mode wants one."
        if self._autocommit == LEGACY_TRANSACTION_CONTROL and self._isolation_level is not None:
            return "BEGIN " + self._isolation_level

    def _run(self, sql):
        _call("script", self._id(), sql, opens_files=True)

    def _script(self, sql):
        if self._autocommit == LEGACY_TRANSACTION_CONTROL:
            self.commit()
        self._run(sql)

    def _end(self, verb):
        if self.in_transaction and self._autocommit is not True:
            self._run(verb)
        if self._autocommit is False:
            self._run("BEGIN")

    def commit(self):
        self._end("COMMIT")

    def rollback(self):
        self._end("ROLLBACK")

    def close(self):
        self._handle.close()

    def __enter__(self):
        self._id()
        return self

    def __exit__(self, kind, error, traceback):
        try:
            self.rollback() if kind else self.commit()
        except Error:
            self.rollback()
            raise
        return False

    @property
    def in_transaction(self):
        return _call("state", self._id())[0]

    @property
    def total_changes(self):
        return _call("state", self._id())[1]

    @property
    def isolation_level(self):
        return self._isolation_level

    @isolation_level.setter
    def isolation_level(self, level):
        if level is None:
            self.commit()
        elif not isinstance(level, str):
            raise TypeError("isolation_level must be str or None")
        elif (level := level.upper()) not in ("", "DEFERRED", "IMMEDIATE", "EXCLUSIVE"):
            raise ValueError(
                "isolation_level string must be '', 'DEFERRED', 'IMMEDIATE', or 'EXCLUSIVE'"
            )
        self._isolation_level = level

    @property
    def autocommit(self):
        return self._autocommit

    @autocommit.setter
    def autocommit(self, mode):
        if not isinstance(mode, bool) and mode != LEGACY_TRANSACTION_CONTROL:
            raise ValueError(
                "autocommit must be True, False, or sqlite3.LEGACY_TRANSACTION_CONTROL"
            )
        self._autocommit = mode
        if mode is self.in_transaction:
            self._run("COMMIT" if mode else "BEGIN")

    def cursor(self, factory=Cursor):
        self._id()
        cursor = factory(self)
        if self.row_factory is not None:
            cursor.row_factory = self.row_factory
        return cursor

    def execute(self, sql, parameters=(), /):
        return self.cursor().execute(sql, parameters)

    def executemany(self, sql, parameters, /):
        return self.cursor().executemany(sql, parameters)

    def executescript(self, sql_script, /):
        return self.cursor().executescript(sql_script)

    def _define(self, kind, name, arity, function):
        _base.functions.append(function)
        number = None if function is None else len(_base.functions) - 1
        _call("define", self._id(), kind, name, arity, number)

    def create_function(self, name, narg, func, *, deterministic=False):
        self._define("deterministic" if deterministic else "scalar", name, narg, func)

    def create_aggregate(self, name, n_arg, aggregate_class):
        self._define("aggregate", name, n_arg, aggregate_class)

    def create_window_function(self, name, num_params, aggregate_class, /):
        self._define("window", name, num_params, aggregate_class)

    def create_collation(self, name, callback, /):
        def sign(a, b):
            order = callback(a, b)
            return (order > 0) - (order < 0)

        self._define("collation", name, 2, callback and _quietly(sign, 0))

    def set_trace_callback(self, trace_callback):
        def trace(sql):
            trace_callback(sql)

        self._define("trace", "", 1, trace_callback and _quietly(trace, None))

    def iterdump(self, *, filter=None):
        from sqlite3.dump import _iterdump

        self._id()
        return _iterdump(self, filter=filter)

    def backup(self, target, *, pages=-1, progress=None, name="main", sleep=0.25):
        if target is self:
            raise ValueError("target cannot be the same connection instance")
        total = _call("backup", self._id(), target._id(), name)
        if progress:
            progress(_base.CODES["SQLITE_DONE"], 0, total)

    def serialize(self, *, name="main"):
        return _call("serialize", self._id(), name)

    def deserialize(self, data, /, *, name="main"):
        _call("deserialize", self._id(), name, bytes(data))

    def getlimit(self, category, /):
        return self.setlimit(category, -1)

    def setlimit(self, category, limit, /):
        if (before := _call("limit", self._id(), int(category), int(limit))) < 0:
            raise ProgrammingError("'category' is out of bounds")
        return before

    blobopen = _absent("blobopen", "use substr() and UPDATE")
    getconfig = setconfig = _absent("setconfig", "use the matching PRAGMA")
    interrupt = set_progress_handler = _absent("set_progress_handler", "run python3 under timeout")
    enable_load_extension = load_extension = _absent("load_extension", "use create_function")
    set_authorizer = _absent("set_authorizer", "open 'file:NAME?mode=ro' to forbid changes")


def connect(*args, **options):
    factory = args[5] if len(args) > 5 else options.get("factory", Connection)
    return factory(*args, **options)


for _kind in (*_base.EXCEPTIONS, PrepareProtocol, Connection, Cursor, Row):
    _kind.__module__ = "sqlite3"
for _kind in _base.EXCEPTIONS:
    setattr(Connection, _kind.__name__, _kind)

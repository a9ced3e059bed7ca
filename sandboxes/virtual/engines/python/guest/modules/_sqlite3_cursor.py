# `_sqlite3_cursor`: statements, cursors and rows.
from itertools import chain

from _sqlite3_base import ProgrammingError, bindable, call, converters, pending, plain, settle

PARSE_DECLTYPES = 1
PARSE_COLNAMES = 2
BATCH = 500
EVERY = 2**31 - 1


def skip_comments(sql):
    while (sql := sql.lstrip(" \t\f\n\r")).startswith(("--", "/*")):
        sql = sql[2:].partition("\n" if sql[0] == "-" else "*/")[2]
    return sql


def check_sql(sql, method):
    if not isinstance(sql, str):
        raise TypeError(f"{method}() argument 1 must be str, not {type(sql).__name__}")
    if "\0" in sql:
        raise ProgrammingError("the query contains a null character")
    return str.__str__(sql)


class Statement:
    id = None

    def __init__(self, connection, sql):
        self.connection = connection._handle
        self.id, self.names, self.is_readonly, rest = call("prepare", connection._id(), sql)
        if skip_comments(rest):
            raise ProgrammingError("You can only execute one statement at a time.")
        start = skip_comments(sql)[:7].lower()
        self.is_dml = start.startswith(("insert", "update", "delete", "replace"))
        self.may_open_files = start.startswith(("attach", "vacuum"))
        self.is_busy = False

    def __del__(self, pending=pending):
        if self.id:
            pending.append((self.connection.call_if_open, "finalize", self.id))

    def values(self, parameters):
        "The parameters in order, not yet adapted."
        if type(parameters) not in (tuple, list):
            if isinstance(parameters, dict):
                return [self.named(parameters, i, name) for i, name in enumerate(self.names, 1)]
            if not hasattr(parameters, "__getitem__") or not hasattr(parameters, "__len__"):
                raise ProgrammingError("parameters are of unsupported type")
            parameters = [parameters[i] for i in range(len(parameters))]
        if len(parameters) != len(self.names):
            raise ProgrammingError(
                "Incorrect number of bindings supplied. The current statement uses "
                f"{len(self.names)}, and there are {len(parameters)} supplied."
            )
        return parameters

    def named(self, parameters, position, name):
        if not name:
            raise ProgrammingError(
                f"Binding {position} has no name, but you supplied a "
                "dictionary (which has only names)."
            )
        try:
            return parameters[name[1:]]
        except LookupError:
            message = f"You did not supply a value for binding parameter :{name[1:]}."
            raise ProgrammingError(message) from None

    def bound(self, parameters):
        values = self.values(parameters)
        if plain.issuperset(map(type, values)):
            return tuple(values)
        return [bindable(position, value) for position, value in enumerate(values, 1)]

    def is_ready(self, rows):
        "Whether every row can go to SQLite as it is."
        return (
            type(rows) in (list, tuple)
            and {tuple, list}.issuperset(map(type, rows))
            and {len(self.names)}.issuperset(map(len, rows))
            and plain.issuperset(map(type, chain.from_iterable(rows)))
        )


def converter_for(name, declared, detect):
    if detect & PARSE_COLNAMES and "]" in name.partition("[")[2]:
        if converter := converters.get(name.partition("]")[0].rpartition("[")[2].upper()):
            return converter
    if detect & PARSE_DECLTYPES:
        return converters.get(declared.replace("(", " ").partition(" ")[0].upper())


class Cursor:
    _statement = None

    def __init__(self, connection, /):
        self.connection = connection
        self.description = self.lastrowid = self.row_factory = None
        self.rowcount = -1
        self.arraysize = 1
        self._is_closed = False

    def _check(self):
        if self._is_closed:
            raise ProgrammingError("Cannot operate on a closed cursor.")
        self.connection._id()

    def _leave(self, needs_reset=True, pending=pending):
        "Lets go of the statement that has rows left, and so of its lock."
        if statement := self._statement:
            self._statement = None
            statement.is_busy = False
            if needs_reset:
                pending.append((statement.connection.call_if_open, "reset", statement.id))

    def __del__(self):
        self._leave()

    def _start(self, sql, method):
        self._check()
        self._leave()
        self.description = None
        self.rowcount = -1
        statement = self.connection._statement(check_sql(sql, method))
        return statement, self.connection._begin() if statement.is_dml else None

    def execute(self, sql, parameters=(), /):
        statement, begin = self._start(sql, "execute")
        values = statement.bound(parameters)
        if not statement.id:
            return self
        statement.is_busy = True
        try:
            has_row, changes, self.lastrowid, names, types = call(
                "execute", statement.id, begin, values, opens_files=statement.may_open_files
            )
        finally:
            statement.is_busy = False
        if statement.is_dml:
            self.rowcount = 0 if has_row else changes
        if names:
            self._describe(names, types)
        if has_row:
            self._statement = statement
            statement.is_busy = True
        return self

    def _describe(self, names, types):
        self._converters = {}
        if detect := self.connection._detect_types:
            found = enumerate(converter_for(*column, detect) for column in zip(names, types))
            self._converters = {i: converter for i, converter in found if converter}
        if detect & PARSE_COLNAMES:
            names = [name.partition("[")[0].removesuffix(" ") for name in names]
        self.description = tuple([(name, None, None, None, None, None, None) for name in names])

    def executemany(self, sql, seq_of_parameters, /):
        statement, begin = self._start(sql, "executemany")
        if statement.is_readonly:
            raise ProgrammingError("executemany() can only execute DML statements.")
        batch = []
        changes = 0

        def flush():
            nonlocal batch, changes
            rows, batch = batch, []
            changes += call("many", statement.id, begin, rows)

        if statement.is_ready(seq_of_parameters):
            for start in range(0, len(seq_of_parameters) or 1, BATCH):
                batch = seq_of_parameters[start : start + BATCH]
                flush()
        else:
            try:
                for parameters in seq_of_parameters:
                    values = statement.bound(parameters)
                    # An iterator that queries the database must find the rows before its own.
                    if not batch:
                        pending.append((flush,))
                    batch.append(values)
                    if len(batch) == BATCH:
                        settle()
            finally:
                settle()
        self.rowcount = changes if statement.is_dml else -1
        return self

    def executescript(self, sql_script, /):
        self._check()
        self.connection._script(check_sql(sql_script, "executescript"))
        return self

    def _fetch(self, limit):
        self._check()
        rows = []
        text_factory = self.connection.text_factory
        while (statement := self._statement) and len(rows) < limit:
            try:
                more, has_row, changes = call(
                    "fetch",
                    statement.id,
                    limit - len(rows),
                    [*self._converters],
                    text_factory is not str,
                )
            except BaseException:
                self._leave()
                raise
            rows += more
            if not has_row:
                self._leave(needs_reset=False)
                if statement.is_dml:
                    self.rowcount = changes
        if rows and (self._converters or text_factory is not str):
            rows = [
                tuple(self._convert(*cell, text_factory) for cell in enumerate(row)) for row in rows
            ]
        return [self.row_factory(self, row) for row in rows] if self.row_factory else rows

    def _convert(self, column, value, text_factory):
        if column in self._converters:
            return self._converters[column](value) if value else None
        return text_factory(*value) if type(value) is tuple else value

    def fetchone(self):
        rows = self._fetch(1)
        return rows[0] if rows else None

    def fetchmany(self, size=None):
        return self._fetch(self.arraysize if size is None else size)

    def fetchall(self):
        return self._fetch(EVERY)

    def __iter__(self):
        return self

    def __next__(self):
        if rows := self._fetch(1):
            return rows[0]
        raise StopIteration

    def close(self):
        self.connection._id()
        self._leave()
        self._is_closed = True

    def setinputsizes(self, sizes, /):
        pass

    def setoutputsize(self, size, column=None, /):
        pass


class Row:
    __slots__ = "_description", "_values"

    def __init__(self, cursor, values, /):
        self._description = cursor.description or ()
        self._values = values

    def keys(self):
        return [column[0] for column in self._description]

    def __getitem__(self, key):
        if not isinstance(key, str):
            return self._values[key]
        folded = key.lower() if key.isascii() else None
        for column, value in zip(self._description, self._values):
            if column[0] == key or column[0].lower() == folded:
                return value
        raise IndexError("No item with that key")

    def __len__(self):
        return len(self._values)

    def __iter__(self):
        return iter(self._values)

    def __hash__(self):
        return hash((self._description, self._values))

    def __eq__(self, other):
        if not isinstance(other, Row):
            return NotImplemented
        return (self._description, self._values) == (other._description, other._values)

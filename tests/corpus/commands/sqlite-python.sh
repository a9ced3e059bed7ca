### csv-into-memory
python3 <<'PY'
import csv, sqlite3
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE s(date, region, rep, product, qty INTEGER, price REAL)")
with open("sales.csv") as f:
    cur = db.executemany("INSERT INTO s VALUES(:date, :region, :rep, :product, :qty, :price)", csv.DictReader(f))
print(cur.rowcount, cur.lastrowid, cur.description)
for row in db.execute("SELECT rep, SUM(qty), ROUND(SUM(qty * price), 2) FROM s GROUP BY 1 ORDER BY 3 DESC"):
    print(row)
PY

### rows-to-json
sqlite3 c.db '.import --csv contacts.csv c'
python3 <<'PY'
import json, sqlite3
db = sqlite3.connect("c.db")
db.row_factory = sqlite3.Row
rows = db.execute("SELECT id, name, notes FROM c LIMIT 3").fetchall()
print(json.dumps([dict(r) for r in rows], ensure_ascii=False))
r = rows[0]
print(r.keys(), r["NAME"], r[-1], r[:2], len(r), tuple(r), r == rows[0], r != rows[1], type(r))
try: r["nope"]
except IndexError as e: print(e)
PY

### file-shared-with-the-shell
python3 -c "
import sqlite3, pathlib
with sqlite3.connect(pathlib.Path('a.db')) as db:
    db.execute('CREATE TABLE t(id INTEGER, v)')
    db.executemany('INSERT INTO t VALUES(?, ?)', [(2**63 - 1, 0.1), (-2**63, b'ab'), (2**31, None), (True, 'é霧😀')])
print(db.execute('SELECT * FROM t').fetchall())"
sqlite3 -quote a.db 'SELECT * FROM t'; ls a.db*

### uncommitted-work-is-lost
python3 -c "
import sqlite3
db = sqlite3.connect('a.db')
db.execute('CREATE TABLE t(a)'); print(db.in_transaction)
db.execute('INSERT INTO t VALUES(1)'); print(db.in_transaction); db.commit()
db.execute('INSERT INTO t VALUES(2)')"
sqlite3 a.db 'SELECT * FROM t'; ls a.db*

### context-manager-rolls-back
python3 <<'PY'
import sqlite3
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE t(a UNIQUE)")
with db: db.execute("INSERT INTO t VALUES(1)")
try:
    with db:
        db.execute("INSERT INTO t VALUES(2)")
        db.execute("INSERT INTO t VALUES(1)")
except sqlite3.IntegrityError as e:
    print(repr(e), e.sqlite_errorcode, e.sqlite_errorname)
print(db.execute("SELECT * FROM t").fetchall(), db.total_changes)
PY

### transaction-modes
python3 <<'PY'
import sqlite3
for options in ({}, {"isolation_level": None}, {"isolation_level": "immediate"}, {"autocommit": True}, {"autocommit": False}):
    db = sqlite3.connect(":memory:", **options)
    log = []
    db.set_trace_callback(log.append)
    db.execute("CREATE TABLE t(a)")
    db.execute("/* c */ insert INTO t VALUES(?)", ("x",))
    db.executescript("INSERT INTO t VALUES(2); SELECT 1;")
    db.execute("WITH v AS (SELECT 3) INSERT INTO t SELECT * FROM v")
    db.execute("DELETE FROM t")
    db.rollback()
    db.commit()
    print(db.isolation_level, db.autocommit, db.in_transaction, log)
PY

### counts-and-ids
python3 <<'PY'
import sqlite3
c = sqlite3.connect(":memory:").cursor()
show = lambda: print(c.rowcount, c.lastrowid, c.description and [d[0] for d in c.description])
show()
for sql in ["CREATE TABLE t(id INTEGER PRIMARY KEY, a)", "INSERT INTO t(a) VALUES(1), (2), (3)", "UPDATE t SET a = 0 WHERE id > 1",
            "SELECT id, a + 1 FROM t WHERE 0", "DELETE FROM t WHERE id = 9", "INSERT INTO t VALUES(70, 1) RETURNING id", "", "-- nothing"]:
    c.execute(sql); show(); print(c.fetchall(), c.rowcount)
PY

### fetching-in-parts
python3 <<'PY'
import sqlite3
db = sqlite3.connect(":memory:")
sql = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 7) SELECT i FROM n"
a, b = db.execute(sql), db.execute(sql)
print(a.fetchone(), b.fetchmany(2), a.fetchmany(), next(a), a.fetchall(), a.fetchone(), list(b), b.fetchmany(3))
PY

### errors
python3 <<'PY'
import decimal, sqlite3
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE t(id INTEGER PRIMARY KEY, a NOT NULL CHECK(a <> 0))")
for args in [("selec",), ("SELECT * FROM no",), ("SELECT 1; SELECT 2",), ("SELECT ?", ()), ("SELECT ?", "ab"), ("SELECT ?", 5),
             ("SELECT :a", {"b": 1}), ("SELECT ?", {"a": 1}), ("SELECT ?", ([1],)), ("SELECT ?, ?", (1, decimal.Decimal(1))),
             ("SELECT ?", (2**63,)), ("INSERT INTO t VALUES('x', 1)",), ("INSERT INTO t VALUES(1, NULL)",),
             ("INSERT INTO t VALUES(1, 0)",), (b"SELECT 1",), ("SELECT json('{')",), ("SELECT 1; -- fine",)]:
    try: print(db.execute(*args).fetchall())
    except Exception as e: print(type(e), e)
db.close()
for act in (db.cursor, db.commit, lambda: sqlite3.connect("no/dir.db"), lambda: sqlite3.connect("sales.csv").execute("SELECT * FROM t")):
    try: act()
    except sqlite3.Error as e: print(type(e), e)
PY

### uncaught-error
python3 -c "import sqlite3; sqlite3.connect(':memory:').execute('SELECT * FROM orders')" 2>&1 | tail -1

### executemany-stops-at-the-bad-row
python3 <<'PY'
import sqlite3
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE t(a UNIQUE)")
def broken():
    yield (7,)
    raise KeyError("x")
for rows in ([(1,), (2,), (1,), (3,)], [(4,), (5, 5), (6,)], broken(), [(8,), ({},)]):
    try: db.executemany("INSERT INTO t VALUES(?)", rows)
    except Exception as e: print(type(e).__name__)
print(db.execute("SELECT * FROM t").fetchall())
PY

### executemany-generator-sees-earlier-rows
python3 <<'PY'
import sqlite3
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE t(a)")
def fresh():
    row = [None]
    for row[0] in "abacab":
        if not db.execute("SELECT 1 FROM t WHERE a = ?", row).fetchone(): yield row
print(db.executemany("INSERT INTO t VALUES(?)", fresh()).rowcount, db.execute("SELECT * FROM t").fetchall())
PY

### functions-and-aggregates
sqlite3 s.db '.import --csv sales.csv s'
python3 <<'PY'
import re, sqlite3, statistics
class Spread:
    def __init__(self): self.values = []
    def step(self, v): self.values.append(int(v))
    def finalize(self): return round(statistics.pstdev(self.values), 3)
db = sqlite3.connect("s.db")
db.create_function("regexp", 2, lambda p, s: re.search(p, s) is not None, deterministic=True)
db.create_function("shout", 1, str.upper)
db.create_aggregate("spread", 1, Spread)
print(db.execute("SELECT shout(rep), spread(qty) FROM s WHERE rep REGEXP '[^ -~]' GROUP BY 1").fetchall())
print(db.execute("SELECT spread(qty) FROM s WHERE 0").fetchall())
for sql in ("SELECT shout(1)", "SELECT spread('x')"):
    try: db.execute(sql)
    except sqlite3.OperationalError as e: print(e)
PY

### window-function-and-collation
python3 <<'PY'
import sqlite3
class Sum:
    total = 0
    def step(self, v): self.total += v
    def inverse(self, v): self.total -= v
    def value(self): return self.total
    finalize = value
db = sqlite3.connect(":memory:")
db.create_window_function("moving", 1, Sum)
db.create_collation("short", lambda a, b: len(a) - len(b))
db.create_function("nested", 1, lambda n: db.execute("SELECT ? * 2", (n,)).fetchone()[0])
print(db.execute("SELECT moving(column1) OVER (ROWS 1 PRECEDING), nested(column1) FROM (VALUES(1), (2), (4))").fetchall())
print(db.execute("SELECT * FROM (VALUES('ccc'), ('é'), ('bb')) ORDER BY 1 COLLATE short").fetchall())
PY

### adapters-and-converters
python3 -W ignore <<'PY'
import datetime, enum, json, sqlite3
class Size(enum.IntEnum): BIG = 3
sqlite3.register_adapter(dict, json.dumps)
sqlite3.register_converter("json", json.loads)
db = sqlite3.connect(":memory:", detect_types=sqlite3.PARSE_DECLTYPES | sqlite3.PARSE_COLNAMES)
db.execute("CREATE TABLE t(d DATE, at timestamp, j JSON(9), n, b)")
db.execute("INSERT INTO t VALUES(?, ?, ?, ?, ?)", (datetime.date(2025, 1, 2), datetime.datetime(2025, 1, 2, 3, 4), {"a": [1]}, Size.BIG, sqlite3.Binary(b"\0\xff")))
cur = db.execute("""SELECT *, '[2]' AS "x [json]", NULL AS "y [json]" FROM t""")
print(cur.fetchall(), [d[0] for d in cur.description])
db.text_factory = bytes
print(db.execute("SELECT 'é', x'00', ''").fetchall())
PY

### dump-and-backup
python3 <<'PY'
import sqlite3
db = sqlite3.connect(":memory:")
db.executescript("""CREATE TABLE t(id INTEGER PRIMARY KEY AUTOINCREMENT, a); CREATE INDEX i ON t(a);
INSERT INTO t(a) VALUES('it''s'), (1.5), (x'00');""")
print("\n".join(db.iterdump()))
db.backup(sqlite3.connect("copy.db"))
other = sqlite3.connect(":memory:")
other.deserialize(db.serialize())
print(other.execute("SELECT count(*) FROM t").fetchone())
PY
sqlite3 copy.db 'SELECT id, typeof(a) FROM t'

### two-connections-lock
python3 <<'PY'
import sqlite3
a, b = sqlite3.connect("l.db"), sqlite3.connect("l.db", timeout=0)
a.execute("CREATE TABLE t(x)"); a.execute("INSERT INTO t VALUES(1)")
print(b.execute("SELECT * FROM t").fetchall())
try: b.execute("INSERT INTO t VALUES(2)")
except sqlite3.OperationalError as e: print(e)
b.rollback(); a.commit()
print(b.execute("SELECT * FROM t").fetchall())
try: sqlite3.connect("file:l.db?mode=ro", uri=True).execute("DELETE FROM t")
except sqlite3.OperationalError as e: print(e)
PY

### wal-with-a-reader
python3 <<'PY'
import sqlite3
a = sqlite3.connect("w.db")
print(a.execute("PRAGMA journal_mode=WAL").fetchone())
a.execute("CREATE TABLE t(x)")
b = sqlite3.connect("w.db", isolation_level=None)
b.execute("BEGIN"); print(b.execute("SELECT count(*) FROM t").fetchone())
a.executemany("INSERT INTO t VALUES(?)", ((i,) for i in range(1200))); a.commit()
print(b.execute("SELECT count(*) FROM t").fetchone()); b.execute("COMMIT")
print(b.execute("SELECT count(*) FROM t").fetchone())
a.close(); b.close()
PY
ls w.db*; sqlite3 w.db 'SELECT sum(x) FROM t'

### dropped-cursor-frees-the-table
python3 <<'PY'
import os, sqlite3
os.mkdir("sub"); os.chdir("sub")
db = sqlite3.connect("x.db")
db.executescript("CREATE TABLE t(a); INSERT INTO t VALUES(1), (2), (3)")
print(db.execute("SELECT * FROM t").fetchone())
db.execute("DROP TABLE t")
db.execute("ATTACH ? AS o", ("other.db",)); db.execute("CREATE TABLE o.u(a)")
print(sorted(os.listdir()))
PY

### dict-factory-to-csv
sqlite3 s.db '.import --csv sales.csv s'
python3 <<'PY'
import csv, sqlite3, sys
from contextlib import closing
with closing(sqlite3.connect("s.db")) as db:
    db.row_factory = lambda cur, row: {d[0]: v for d, v in zip(cur.description, row)}
    rows = db.execute("SELECT region, avg(qty) AS mean FROM s WHERE region IN (?, ?) GROUP BY 1", ["East", "West"]).fetchall()
    out = csv.DictWriter(sys.stdout, rows[0]); out.writeheader(); out.writerows(rows)
PY

### unusual-values-and-containers
python3 <<'PY'
import collections, sqlite3
db = sqlite3.connect(":memory:")
Pair = collections.namedtuple("Pair", "a b")
print(db.execute("SELECT ?2, ?1", Pair(1, 2)).fetchall(), db.execute("SELECT :a, @b", collections.defaultdict(int, a=5)).fetchall())
print(db.execute("SELECT ?, ?, ?, ?", (float("nan"), float("inf"), "a\0b", bytearray(b"x"))).fetchall())
for args in ("SELECT ?", ["\ud83d"]), ("SELECT CAST(x'ff' AS TEXT)",):
    try: db.execute(*args).fetchall()
    except Exception as e: print(type(e).__name__)
a, b = (sqlite3.connect("file:m?mode=memory&cache=shared", uri=True) for _ in "ab")
a.execute("CREATE TABLE t(a)"); print(b.execute("SELECT * FROM t").fetchall())
PY

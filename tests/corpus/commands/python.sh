### pivot
python3 - <<'PY'
import csv
from collections import defaultdict
table = defaultdict(lambda: defaultdict(int))
for row in csv.DictReader(open('sales.csv')):
    table[row['region']][row['product']] += int(row['qty'])
products = sorted({p for cells in table.values() for p in cells})
print('| region | ' + ' | '.join(products) + ' |')
for region in sorted(table):
    print(f'| {region:<6} | ' + ' | '.join(f'{table[region][p]:>3}' for p in products) + ' |')
PY

### decimal-money
python3 -c "
import csv
from decimal import Decimal, ROUND_HALF_UP
total = sum(Decimal(r['price']) * int(r['qty']) for r in csv.DictReader(open('sales.csv')))
print(f'{total:,.2f}', (total / 7).quantize(Decimal('0.01'), ROUND_HALF_UP), Decimal(2).sqrt())
"

### statistics
python3 -c "
import json, statistics as s
ms = [json.loads(l)['ms'] for l in open('events.jsonl')]
print(s.mean(ms), s.median(ms), round(s.stdev(ms), 6), s.quantiles(ms, n=4))
"

### dataclass-enum-typing
python3 - <<'PY'
from __future__ import annotations
import json, pickle, typing
from dataclasses import asdict, dataclass, field
from enum import Enum
class Status(Enum):
    PAID = 'paid'
@dataclass(order=True)
class Order:
    ref: str
    total: float
    tags: list[str] = field(default_factory=list)
class Point(typing.NamedTuple):
    x: int
orders = [Order(o['ref'], o['total'] or 0) for o in json.load(open('orders.json'))['data']]
print(max(orders), asdict(orders[0]), Status('paid'), typing.get_type_hints(Order))
print(pickle.loads(pickle.dumps((orders[1], Point(2), Status.PAID))))
PY

### sys-maxsize-as-infinity
python3 -c "
import sys, csv, gzip, json
csv.field_size_limit(sys.maxsize)
best = sys.maxsize
for o in json.load(open('orders.json'))['data'][:1]:
    best = min(best, o['id'])
from sys import maxsize
print(best, maxsize, 'abc'[:maxsize], gzip.decompress(gzip.compress(b'x')))
"

### big-numbers
python3 -c "
import math, struct, datetime as d
print(2**64 + 1, 10**18 // 7, int(1e15), round(5e10), math.comb(60, 30), sum(range(10**5)) ** 3)
print(sum([2**31 - 1] * 3), list(range(2**40, 2**40 + 2)), struct.pack('<q', -2**40).hex(), '%d %x' % (2**40, 2**40))
print(d.datetime.fromtimestamp(4102444800, d.UTC), d.datetime(9999, 12, 31, tzinfo=d.UTC).timestamp(), d.timedelta(milliseconds=2**40))
"

### float-text
python3 -c "
import math
print(0.1 + 0.2, round(2.675, 2), f'{1234567.891:,.2f} {0.256:.1%} {1e21} {1e-7:g}', math.fsum([0.1] * 10))
print(math.exp(1), math.log(10), 2 ** 0.5, math.sin(1), 1.07 ** 30, math.log10(1000))
"

### seeded-random
python3 -c "
import random
random.seed(42)
items = list(range(10))
random.shuffle(items)
print(items, random.random(), random.randint(1, 10**12), random.sample('abcdef', 3), random.Random('k').random())
"

### os-error-text
python3 -c "
import errno, os
os.makedirs('d/e')
for attempt in (lambda: open('nope'), lambda: open('d'), lambda: os.mkdir('d'), lambda: os.rmdir('d'),
                lambda: os.listdir('sales.csv'), lambda: os.rename('a', 'b'), lambda: os.close(99), lambda: os.remove('d')):
    try: attempt()
    except OSError as e: print(type(e).__name__, e.errno, errno.errorcode[e.errno], e, e.args)
print(repr(OSError(2, 'x')), repr(OSError(28, 'y')), repr(OSError('z')), os.strerror(errno.EEXIST))
"

### traceback-c
python3 -c "
def f(d):
    return d['a']['b']
f({'a': {}})" 2>&1

### traceback-chained
python3 - 2>&1 <<'PY'
try:
    int('x')
except ValueError as e:
    raise RuntimeError('bad row') from e
PY

### traceback-script
printf 'import helper\nhelper.go()\n' > main.py
printf 'def go():\n    return 1 / 0\n' > helper.py
python3 -B main.py 2>&1 | sed "s|$PWD/||"

### traceback-suggestion
python3 -c "import collections; collections.Countr()" 2>&1; python3 -c "json.dumps(1)" 2>&1

### syntax-error
python3 -c "print('a'" 2>&1; echo $?
python3 -c "
  x = 1" 2>&1
printf 'x = 1\nif x = 2:\n    pass\n' > bad.py; python3 bad.py 2>&1 | sed "s|$PWD/||"
echo 'print "a"' | python3 2>&1

### exit-forms
for code in 'exit()' 'exit(3)' 'quit("why")' 'import sys; sys.exit(None)' 'import sys; sys.exit(True)' 'raise SystemExit(256 + 7)' 'import sys; sys.exit(-1)' 'import sys; sys.exit([1])' 'import os; os._exit(9)'; do
  python3 -c "$code" 2>&1; echo "$?"
done

### missing-script
python3 nope.py 2>/dev/null; echo $?; python3 -m nope 2>/dev/null; echo $?; python3 -Z 2>/dev/null; echo $?; python3 -c 2>/dev/null; echo $?

### argv-forms
echo 'import sys; print(sys.argv, __name__)' > args.py
python3 args.py -c 'é b' ''; python3 - x -y < args.py; python3 -c "$(cat args.py)" -u; python3 -Bu -- args.py 1; python3 < args.py
python3 -Bm args z | sed "s|$PWD/||"

### flags
python3 -O -c 'assert False; print(__debug__)'
python3 -W error -c 'import warnings; warnings.warn("w")' 2>/dev/null; echo $?
python3 -W ignore -c 'import warnings; warnings.warn("w")' 2>&1
python3 -c 'import warnings; warnings.warn("w")' 2>&1 | head -1
echo 'x = 1' > mine.py; python3 -I -c 'import mine' 2>/dev/null; echo $?
python3 -X utf8 -X int_max_str_digits=0 -c 'print(len(str(10**5000)))'

### environment
mkdir lib; echo 'NAME = "lib"' > lib/mine.py
GREETING='héllo = x' PYTHONPATH=lib python3 -B -c 'import os, mine; print(os.environ["GREETING"], os.getenv("NOPE"), mine.NAME)'
PYTHONIOENCODING=ascii:backslashreplace python3 -c 'print("é")'

### own-module-first
echo 'WHO = "mine"' > statistics.py; mkdir lib; echo 'WHO = "lib"' > lib/html.py
python3 -B -c 'import sys, statistics; sys.path.insert(0, "lib"); import html; print(statistics.WHO, html.WHO)'

### package-main
mkdir pkg; echo 'from .util import N; print(N, __package__)' > pkg/__main__.py; echo 'N = 4' > pkg/util.py; touch pkg/__init__.py
python3 -B -m pkg; mkdir app; echo 'print(__name__)' > app/__main__.py; python3 -B app

### json-tool
python3 -m json.tool --sort-keys --no-ensure-ascii products.json | head -12; echo '{"a":}' | python3 -m json.tool 2>&1; echo $?

### unittest
cat > test_it.py <<'PY'
import unittest
from unittest import mock
class T(unittest.TestCase):
    def test_ok(self):
        with mock.patch('os.getcwd', return_value='x') as m:
            self.assertEqual(m(), 'x')
    def test_bad(self):
        self.assertEqual([1, 2], [1, 3])
PY
python3 -B -m unittest -v 2>&1 | sed "s|$PWD/||; s/ in [0-9.]*s//"

### doctest-and-compile
printf 'def f():\n    """\n    >>> f()\n    1\n    """\n    return 1\n' > m.py
python3 -B -m doctest -v m.py | tail -3; python3 -m py_compile m.py; echo $?; echo hi | python3 -m base64; python3 -m calendar 2025 2

### argparse
cat > cli.py <<'PY'
import argparse
p = argparse.ArgumentParser(description='Top rows.')
p.add_argument('file', type=argparse.FileType())
p.add_argument('-n', type=int, default=2)
a = p.parse_args()
print(''.join(a.file.readlines()[:a.n]), end='')
PY
python3 cli.py sales.csv -n 3; python3 cli.py -h; python3 cli.py 2>&1; echo $?

### logging
python3 -c "
import logging, sys
logging.basicConfig(stream=sys.stdout, level=logging.INFO, format='%(levelname)s %(funcName)s:%(lineno)d %(threadName)s %(message)s')
logging.getLogger().addHandler(logging.FileHandler('run.log'))
logging.info('rows=%d', 3)
"; cat run.log

### atexit-and-finalisers
python3 -c "
import atexit
class Note:
    def __del__(self): print('finalised', word)
word, note = 'late', Note()
atexit.register(print, 'first in')
atexit.register(print, 'last in')
raise SystemExit(4)
"; echo $?

### unclosed-files
python3 -c "
import csv, gzip, json, zipfile
def keep(): pass
out = open('a.txt', 'w'); out.write('kept\n')
w = csv.writer(open('b.csv', 'w', newline='')); w.writerow(['x', 'y,z'])
json.dump([1], open('c.json', 'w'))
raise ValueError
" 2>/dev/null; cat a.txt b.csv c.json

### rewrapped-stdout
python3 -c "
import io, sys
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8-sig')
print('é')
" | od -An -tx1; python3 -c "
import sys
print('before'); sys.stdout = open('log.txt', 'w'); print('inside')
"; cat log.txt

### binary-streams
python3 -c "import sys; sys.stdout.buffer.write(bytes(range(256)))" > all.bin
python3 -c "import sys, hashlib; print(hashlib.md5(sys.stdin.buffer.read()).hexdigest())" < all.bin; md5sum < all.bin

### devices
echo piped | python3 -c "
import os
open(os.devnull, 'w').write('gone')
with open('/dev/stdout', 'a') as out: out.write(open('/dev/stdin').read())
print(len(open('/dev/urandom', 'rb').read(5)), os.isatty(0))
" | cat

### input-and-fileinput
printf '2\na b\n' | python3 -c "
print(int(input('n? ')), input().split())
try: input()
except EOFError as e: print(e)
"
python3 -c "
import fileinput
for line in fileinput.input('staff.tsv', inplace=True): print(line.upper(), end='')
"; head -2 staff.tsv

### seek-and-truncate
python3 -c "
with open('f.txt', 'w+') as f:
    f.write('hello world'); f.seek(0); f.write('J'); f.truncate(7); f.seek(0); print(f.read())
with open('f.txt', 'a+') as f:
    print(f.tell()); f.seek(0); f.write('!'); f.seek(0); print(f.read())
with open('f.txt', 'rb') as f:
    f.seek(-2, 2); print(f.read())
try: open('f.txt', 'x')
except FileExistsError as e: print(e)
"

### pathlib-glob-walk
python3 - <<'PY'
import glob, os
from pathlib import Path
for name in ('out/a/x.txt', 'out/a/b/é.txt', 'out/.hidden', 'out/y.md'):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(name)
Path('out/link').symlink_to('a')
print(sorted(glob.glob('out/**/*.txt', recursive=True)), sorted(map(str, Path('out').rglob('*.txt'))))
print(sorted((d, sorted(ds), sorted(fs)) for d, ds, fs in os.walk('out')))
os.chdir('out/link')
print(Path.cwd().name, Path('b/é.txt').stat().st_size, Path('../link').readlink(), Path('x.txt').samefile('../a/x.txt'))
PY

### shutil-tempfile
python3 - <<'PY'
import os, shutil, tempfile
with tempfile.TemporaryDirectory() as top:
    os.mkdir(f'{top}/in'); os.utime('sales.csv', (0, 86400.5)); os.chmod('sales.csv', 0o600)
    shutil.copy2('sales.csv', f'{top}/in'); shutil.copytree(top, 'copy'); shutil.move('copy/in', 'moved')
info = os.stat('moved/sales.csv')
print(os.path.exists(top), info.st_mtime, oct(info.st_mode), info.st_size)
shutil.rmtree('moved')
with tempfile.NamedTemporaryFile('w', dir='.', delete=False) as f: f.write('new\n')
os.replace(f.name, 'report.md')
with tempfile.TemporaryFile() as f: f.write(b'abc'); f.seek(1); print(f.read(), os.path.exists('moved'))
PY
cat report.md

### archives
python3 - <<'PY'
import bz2, gzip, shutil, tarfile, zipfile
with zipfile.ZipFile('a.zip', 'w', zipfile.ZIP_DEFLATED) as z: z.write('sales.csv'); z.writestr('d/é.txt', 'x')
with tarfile.open('a.tgz', 'w:gz') as t: t.add('staff.tsv')
with gzip.open('a.gz', 'wt') as g: g.write('zipped\n')
shutil.unpack_archive('a.zip', 'un')
print(zipfile.ZipFile('a.zip').namelist(), tarfile.open('a.tgz').getnames(), open('un/d/é.txt').read())
print(gzip.open('a.gz', 'rt').read(), bz2.decompress(bz2.compress(b'b')))
PY

### hashes
python3 -c "
import base64, hashlib, hmac, uuid, zlib
print(hashlib.file_digest(open('sales.csv', 'rb'), 'sha256').hexdigest(), hashlib.blake2b(b'a', digest_size=8).hexdigest())
print(hmac.new(b'k', b'm', 'sha1').hexdigest(), zlib.crc32(b'hello!'), uuid.uuid5(uuid.NAMESPACE_DNS, 'example.com'))
print(base64.b64encode(hashlib.pbkdf2_hmac('sha256', b'p', b's', 10, 40)))
"

### encodings
python3 -c "
import unicodedata
print([('é札'.encode(e, 'replace')) for e in ('cp1252', 'shift_jis', 'utf-16', 'gbk')])
print(unicodedata.normalize('NFKD', 'Zoé').encode('ascii', 'ignore'), unicodedata.east_asian_width('札'), 'ß'.upper())
print(repr(open('windows.csv', encoding='utf-8-sig').readline()), repr(open('windows.csv', newline='').readline()))
"

### markup
python3 - <<'PY'
import tomllib, xml.dom.minidom, xml.etree.ElementTree as ET
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlparse
class Cells(HTMLParser):
    def handle_data(self, data):
        if data.strip(): print(data.strip(), end=';')
Cells().feed(open('table.html').read())
root = ET.parse('catalog.xml').getroot(); ET.indent(root)
print(ET.tostring(root[0], encoding='unicode'), xml.dom.minidom.parseString('<a><b/></a>').toprettyxml())
print(tomllib.loads('a = 1979-05-27'), parse_qs(urlparse('/x?q=%C3%A9&q=2').query))
PY

### text-helpers
python3 -c "
import difflib, pprint, string, textwrap
print(textwrap.fill(open('report.md').read()[:120], 30))
print(*difflib.unified_diff(['a', 'b'], ['a', 'c'], lineterm=''), difflib.get_close_matches('Nort', ['North', 'West']))
pprint.pp({'k': list(range(30))}, compact=True, width=40); print(string.capwords('a b'))
"

### strftime-extensions
python3 -c "
from datetime import datetime
d = datetime(2025, 3, 4, 5, 6, 7)
for f in ('%-d %b %Y', '%l:%M %P', '%k|%e|%_m|%-I', '%^a %^B', '%s', '%G-W%V-%u %j %U', '%c|%x|%X', '%F %T %%s', '%Q', '%D %h %C %n'):
    print(repr(d.strftime(f)))
"

### strptime
python3 -c "
import email.utils, re
from datetime import datetime, timedelta
stamp = re.search(r'\[(.*?)\]', open('access.log').readline())[1]
d = datetime.strptime(stamp, '%d/%b/%Y:%H:%M:%S %z')
print(d.isoformat(), d.timestamp(), (d + timedelta(days=400)).isocalendar(), email.utils.format_datetime(d))
"

### zoneinfo-conversions
python3 - <<'PY'
from datetime import datetime, UTC
from zoneinfo import ZoneInfo, available_timezones
for name in ('Europe/Paris', 'America/New_York', 'Asia/Kolkata', 'Australia/Lord_Howe', 'America/Sao_Paulo', 'US/Pacific', 'UTC'):
    for year in (1890, 1975, 2024, 2090, 9000):
        d = datetime(year, 7, 1, 12, tzinfo=UTC).astimezone(ZoneInfo(name))
        print(d.isoformat(), d.tzname(), d.dst())
print({'Asia/Tokyo', 'Europe/Kyiv', 'Etc/GMT+5'} <= available_timezones())
PY

### zoneinfo-fold
python3 -c "
from datetime import datetime
from zoneinfo import ZoneInfo
zone = ZoneInfo('America/Chicago')
for args in ((2024, 11, 3, 1, 30), (2024, 3, 10, 2, 30)):
    print([datetime(*args, fold=fold, tzinfo=zone).strftime('%Z %z') for fold in (0, 1)])
try: ZoneInfo('Mars/Olympus')
except KeyError as e: print(repr(e))
"

### tz-variable
TZ=Europe/Berlin python3 -c "
import os, time
from datetime import datetime
print(datetime.fromtimestamp(1720000000).astimezone(), datetime(2024, 1, 5).timestamp(), time.tzname, time.timezone)
print(time.strftime('%H %Z %z', time.localtime(1720000000)), time.mktime((2024, 7, 1, 0, 0, 0, 0, 0, -1)), time.ctime(0))
print(time.strftime('%H %Z', time.gmtime(0)))
os.environ['TZ'] = 'Asia/Tokyo'; time.tzset(); print(datetime.fromtimestamp(0).astimezone().strftime('%H %Z'))
"

### asyncio
python3 - <<'PY'
import asyncio
async def work(n, queue):
    await asyncio.sleep(n * 0.03)
    await queue.put(n)
    return await asyncio.to_thread(pow, n, 2)
async def main():
    queue = asyncio.Queue()
    print(await asyncio.gather(*(work(n, queue) for n in (2, 0, 1))), [queue.get_nowait() for _ in range(3)])
    try: await asyncio.wait_for(asyncio.sleep(60), 0.01)
    except TimeoutError: print('late')
asyncio.run(main())
PY

### executors
cat > pools.py <<'PY'
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
def invert(n): return 1 / n
if __name__ == '__main__':
    with ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(invert, n) for n in (0, 2)]
        print(list(pool.map(invert, (1, 4))), sorted(repr(f.exception()) for f in as_completed(futures)))
    with ProcessPoolExecutor(2) as pool: print(list(pool.map(invert, (5, 8))))
    with multiprocessing.Pool(2) as pool: print(pool.map(invert, (1, 2)), pool.starmap(pow, [(2, 3)]))
PY
python3 pools.py

### threads
python3 -c "
import threading
lock, seen, mine = threading.Lock(), [], threading.local()
def work(n):
    with lock: seen.append((threading.current_thread().name, hasattr(mine, 'n')))
    mine.n = n
threads = [threading.Thread(target=work, args=(n,), name=f't{n}') for n in range(3)]
for t in threads: t.start()
for t in threads: t.join()
print(sorted(seen), threads[0].is_alive(), threading.current_thread().name)
"

### subprocess
python3 -u - <<'PY'
import os, subprocess, sys
print(subprocess.run(['wc', '-l', 'sales.csv'], capture_output=True, text=True))
print(subprocess.check_output('sort | head -1', shell=True, input='é b\nz\na\n'.encode()))
print(subprocess.run([sys.executable, '-c', 'exit("no")'], stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout)
first = subprocess.Popen(['cat', 'staff.tsv'], stdout=subprocess.PIPE)
print(subprocess.check_output(['cut', '-f1'], stdin=first.stdout, text=True).split(), os.popen('echo hi').read())
for args in (['false'], ['no-such-tool']):
    try: subprocess.run(args, check=True)
    except Exception as e: print(e)
print(os.system('echo direct; exit 3'))
PY

### recursion
python3 -c "
import functools, sys
def depth(n): return n and depth(n - 1) + 1
try: depth(5000)
except RecursionError as e: print(e)
@functools.lru_cache(maxsize=None)
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
print(fib(500) % 1000)
sys.setrecursionlimit(100000)
print(depth(50000))
"

### nested-data
python3 -c "
import copy, json, pickle
deep = json.loads('[' * 300 + ']' * 300)
print(len(json.dumps(deep)), len(repr(deep)), pickle.loads(pickle.dumps(deep)) == copy.deepcopy(deep))
print(eval('(' * 150 + '1' + ')' * 150), eval('+'.join(['1'] * 900)))
"

### multi-line-strings
python3 - <<'PY'
text = """first
    indented \\n $HOME `x`

\ttab"""
print(text)
match text.split():
    case [head, *_]: print(f"{head!r:>{10}} {f'{1 + 1}'}")
PY

### closed-pipe
python3 -c "
for i in range(200000): print(i)" 2>/dev/null | head -2

### shebang
printf '#!/usr/bin/env python3\nimport sys\nprint(sys.argv)\n' > tool; chmod +x tool; ./tool a

### help-text
python3 -c "
def f(a, b=1):
    'Adds.'
help(f)
import inspect, sysconfig
print(inspect.signature(f), sysconfig.get_python_version())
"

### umask
umask 027; python3 -c "
import os
os.mkdir('d'); print(oct(os.umask(0o077))); open('f', 'w').close()
print(oct(os.stat('d').st_mode), oct(os.stat('f').st_mode))
"

### shell-descriptors
python3 -c "
import sys
print(open(sys.argv[1]).read().split(), open('/dev/fd/3').readline(), file=open('/dev/fd/4', 'w'))
" <(seq 3) 3< staff.tsv 4> out.txt; cat out.txt

### merged-streams
python3 -u -c "
import sys
print('a'); print('b', file=sys.stderr); print('c')
" 2>&1; yes | python3 -c "print(input())"

### native-struct-sizes
python3 -c "
import struct
print([struct.calcsize(format) for format in ('l', 'bL', '@n', 'P', '<l', '=L', b'hl', '')])
print(struct.pack('il', 1, 2**40), struct.Struct('2l').unpack(bytes(range(16))), struct.unpack_from('>l', b'-abcd', offset=1))
"

### draws-from-a-large-range
python3 -c "
import random
random.seed(4)
numbers = range(10**10, 10**11, 3)
print(random.sample(numbers, 2), random.choice(numbers), random.choices(numbers, k=2), random.choice('abc'))
"

### deep-memoised-recursion
python3 -c "
import functools, sys
sys.setrecursionlimit(10000)
@functools.cache
def ways(n): return 1 if n < 2 else (ways(n - 1) + ways(n - 2)) % 1000003
@functools.lru_cache(maxsize=2)
def double(n): return 2 * n
print(ways(1500), ways.cache_info(), [double(n) for n in (1, 2, 1, 3, 2)], double.cache_info())
"

### thread-pools
python3 -c "
import multiprocessing, multiprocessing.dummy, multiprocessing.pool
rows = [[1], [2]]
with multiprocessing.pool.ThreadPool(2) as pool: pool.map(list.clear, rows[:1])
with multiprocessing.Pool(2) as pool: pool.map(list.clear, rows)
print(rows, multiprocessing.dummy.Pool(2).starmap(pow, [(2, 3)]))
"

### arrays-of-longs
python3 - <<'PY'
import copy, pickle, struct
from array import array
a = array('l', [1, -2, 2**40])
print(a, a.itemsize, a.tobytes().hex(), type(a), isinstance(a[1:], array), a[1], list(a))
print(a[1:], a + a, 2 * a, copy.copy(a), copy.deepcopy(a), pickle.loads(pickle.dumps(a)))
print(array('L', struct.pack('2L', 7, 2**63)), array('L'), array('i', [1]), array('d', a))
try: a.append(2**63)
except OverflowError: print('overflow')
PY

### process-pool-keeps-its-own-globals
echo 'seen = []' > helper.py; mkdir sub; python3 - <<'PY'
import collections, enum, multiprocessing, os, random, sys, helper
from concurrent.futures import ProcessPoolExecutor
class Kind(enum.Enum): A = 1
class Tally:
    made = 0
    def __init__(self): self.rows = []
    def add(self, row): self.rows.append(row); return len(self.rows) > 0
NONE, out, tally, total, rate = object(), sys.stdout, Tally(), 0, 1
counts, nested, owners = collections.Counter(a=2), {'k': ([],)}, {tally: Kind.A}
def start(value):
    global offset
    offset = value
def job(n, missing=NONE):
    global total
    total += n; Tally.made += 1; counts['a'] += 1; tally.add(n); helper.seen.append(n)
    nested['k'][0].append(n); random.seed(n); os.environ['JOB'] = 'x'
    if n == 1: os.chdir('sub')
    return n * rate + offset, missing is NONE, owners[tally] is Kind.A, counts['a'], nested
random.seed(5)
for make in multiprocessing.Pool, ProcessPoolExecutor:
    with make(1, initializer=start, initargs=(100,)) as pool:
        rate += 1
        print([list(pool.map(job, [n])) for n in (1, 2)], list(pool.map(tally.add, [3])))
    print(total, Tally.made, counts, tally.rows, helper.seen, nested, 'offset' in globals())
    print(random.random(), os.environ.get('JOB'), os.path.isdir('sub'), file=out)
PY

### worker-that-polls refused: waiting for another thread
python3 -c "
import queue, threading
jobs = queue.SimpleQueue()
worker = threading.Thread(target=lambda: print(jobs.get(timeout=1)))
worker.start()
jobs.put(1)
worker.join()
"

### stdin-from-a-file
python3 -c "
import os, sys
print(os.fstat(0).st_size, len(sys.stdin.readlines()), sys.stdin.seek(0), repr(sys.stdin.readline()))
print(len(open('/dev/stdin', 'rb').read()))
" < windows.csv
{ read -r header; python3 -c "import os; print(os.lseek(0, 0, 1)); os.lseek(0, -9, 2)"; cat; } < sales.csv
cat sales.csv | python3 -c "import sys; print(sys.stdin.seekable())"

### lock-that-is-held
python3 -c "
import threading
lock = threading.Lock()
with lock:
    print(lock.locked(), lock.acquire(False), lock.acquire(timeout=0), lock.acquire(timeout=0.01))
print(lock.locked())
"

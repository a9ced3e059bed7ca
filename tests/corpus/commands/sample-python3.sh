### python3-oneliner
python3 -c "import json; d = json.load(open('orders.json')); print(len(d['data']), list(d['data'][0]))"

### python3-multiline-c
python3 -c "
import json
with open('/workspace/orders.json') as f:
    data = json.load(f)['data']
for o in data:
    print(o['id'], o['customer']['name'], o.get('tags', []))
"

### python3-stdin-lines
grep error events.jsonl | python3 -c "
import sys, json
for line in sys.stdin:
    e = json.loads(line)
    print(e['service'], e['msg'])
"

### python3-stdin-redirect-csv
python3 -c "import csv, sys; [print(r['name']) for r in csv.DictReader(sys.stdin)]" < contacts.csv

### python3-json-tool-file
python3 -m json.tool --no-ensure-ascii products.json | head -8

### python3-script-argv
cat > top.py <<'EOF'
import argparse, csv

def main():
    p = argparse.ArgumentParser()
    p.add_argument("path")
    p.add_argument("-n", type=int, default=5)
    a = p.parse_args()
    with open(a.path, encoding="utf-8") as f:
        rows = sorted(csv.DictReader(f), key=lambda r: -int(r["qty"]))
    for r in rows[:a.n]:
        print(r["date"], r["rep"], r["qty"])

if __name__ == "__main__":
    main()
EOF
python3 top.py sales.csv -n 3

### python3-group-by
python3 << 'EOF'
import csv
from collections import defaultdict
t = defaultdict(float)
for r in csv.DictReader(open("sales.csv")):
    t[r["region"]] += int(r["qty"]) * float(r["price"])
for k, v in sorted(t.items(), key=lambda x: -x[1]):
    print(f"{k:<8}{v:>12,.2f}")
EOF

### python3-counter
python3 - <<'EOF'
import json
from collections import Counter
ev = [json.loads(l) for l in open("events.jsonl", encoding="utf-8")]
for msg, n in Counter(e["msg"] for e in ev).most_common(5):
    print(f"{n:3d} {n / len(ev):6.1%} {msg}")
EOF

### python3-statistics
python3 - <<'EOF'
import json, statistics as st
ms = [json.loads(l)["ms"] for l in open("events.jsonl")]
print(round(st.mean(ms), 2), st.median(ms), round(st.stdev(ms), 2), st.quantiles(ms, n=4))
EOF

### python3-datetime-weeks
python3 - <<'EOF'
import json
from datetime import datetime, timedelta, timezone
for o in json.load(open("orders.json"))["data"]:
    t = datetime.fromisoformat(o["created_at"].replace("Z", "+00:00")).astimezone(timezone(timedelta(hours=9)))
    print(o["ref"], t.strftime("%a %d %b %Y %H:%M"), "W%02d" % t.isocalendar()[1])
EOF

### python3-zoneinfo
python3 - <<'EOF'
from datetime import datetime
from zoneinfo import ZoneInfo
print(datetime.fromisoformat("2025-03-31T23:59:59+00:00").astimezone(ZoneInfo("Asia/Tokyo")).isoformat())
EOF

### python3-log-regex
python3 - <<'EOF'
import re
from datetime import datetime
from urllib.parse import urlparse, parse_qs
pat = re.compile(r'(?P<ip>\S+) \S+ \S+ \[(?P<ts>[^\]]+)\] "(?P<m>\w+) (?P<url>\S+)[^"]*" (?P<st>\d{3})')
for line in open("access.log"):
    m = pat.match(line)
    if int(m["st"]) >= 400:
        u = urlparse(m["url"])
        print(datetime.strptime(m["ts"], "%d/%b/%Y:%H:%M:%S %z").isoformat(), u.path, parse_qs(u.query))
EOF

### python3-csv-to-stdout
python3 - > out.tsv <<'EOF'
import csv, sys
w = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
w.writerows(csv.reader(open("contacts.csv", newline="")))
EOF
cat out.tsv

### python3-windows-csv
python3 - <<'EOF'
import csv
with open("windows.csv", encoding="utf-8-sig", newline="") as f:
    for r in csv.DictReader(f, delimiter=";"):
        print(r["Datum"], r["Artikel"], float(r["Preis"].replace(".", "").replace(",", ".")))
EOF

### python3-shift-jis
python3 - <<'EOF'
with open("sjis.csv", "w", encoding="cp932") as f:
    f.write("名前,都市\nみなも,札幌\n")
print(open("sjis.csv", "rb").read().hex())
EOF

### python3-literal-replace
python3 - <<'EOF'
from pathlib import Path
p = Path("report.md")
s = p.read_text(encoding="utf-8")
print(s.count("pending"))
p.write_text(s.replace("pending", "in progress ⏳").replace("$1,200.50", "€1.100,00"), encoding="utf-8")
EOF
cat report.md

### python3-append-file
echo "# Totals" > t.md
python3 -c "
with open('t.md', 'a') as f:
    print('- rows:', sum(1 for _ in open('sales.csv')) - 1, file=f)
"
cat t.md

### python3-write-without-close
python3 -c "open('out.md', 'w').write(open('report.md').read().replace('North', 'Nord'))"; grep -c Nord out.md

### python3-md-table
python3 - <<'EOF'
import csv
rows = list(csv.reader(open("contacts.csv", newline="", encoding="utf-8")))
esc = lambda s: s.replace("|", "\\|").replace("\n", "<br>")
lines = ["| " + " | ".join(map(esc, r)) + " |" for r in rows]
lines.insert(1, "|" + "---|" * len(rows[0]))
with open("/workspace/contacts.md", "w", encoding="utf-8") as f:
    f.write("\n".join(lines) + "\n")
EOF
cat contacts.md

### python3-html-out
python3 - <<'EOF'
import html, json
print("<table>")
for o in json.load(open("orders.json"))["data"]:
    print(f"  <tr><td>{html.escape(o['customer']['name'])}</td><td>{html.escape(o.get('note') or '')}</td></tr>")
print("</table>")
EOF

### python3-xml-read
python3 - <<'EOF'
import xml.etree.ElementTree as ET
for b in ET.parse("catalog.xml").getroot().findall("book"):
    print(b.get("id"), b.findtext("title"), b.findtext("price"), sep=" | ")
EOF

### python3-xml-write
python3 - <<'EOF'
import json, xml.etree.ElementTree as ET
root = ET.Element("products")
for p in json.load(open("products.json")):
    ET.SubElement(root, "product", sku=p["sku"]).text = p["name"]
ET.indent(root)
ET.ElementTree(root).write("p.xml", encoding="utf-8", xml_declaration=True)
EOF
cat p.xml

### python3-pivot
python3 - <<'EOF'
import csv
from itertools import groupby
from operator import itemgetter
rows = sorted(csv.DictReader(open("sales.csv")), key=itemgetter("rep"))
months = sorted({r["date"][:7] for r in rows})
print("rep", *months, sep="\t")
for rep, g in groupby(rows, itemgetter("rep")):
    g = list(g)
    print(rep, *(sum(int(r["qty"]) for r in g if r["date"].startswith(m)) for m in months), sep="\t")
EOF

### python3-join-dataclass
cat > j.py <<'EOF'
from __future__ import annotations
import json
from dataclasses import dataclass, asdict

@dataclass
class Line:
    ref: str
    name: str | None
    qty: int

names = {p["sku"]: p["name"] for p in json.load(open("products.json"))}
for o in json.load(open("orders.json"))["data"][:4]:
    for i in o["items"]:
        print(json.dumps(asdict(Line(o["ref"], names.get(i["sku"]), i["qty"])), ensure_ascii=False))
EOF
python3 j.py

### python3-unicode-normalize
python3 - <<'EOF'
import csv, unicodedata as u
for r in csv.DictReader(open("contacts.csv", newline="")):
    n = r["name"]
    width = sum(2 if u.east_asian_width(c) in "WF" else 1 for c in n)
    print(n + " " * (18 - width), u.normalize("NFKD", n).encode("ascii", "ignore").decode().lower())
EOF

### python3-dedupe-hash
python3 - <<'EOF'
import csv, hashlib
seen = set()
for r in csv.DictReader(open("contacts.csv", newline="")):
    k = r["email"].strip().lower()
    if k and k not in seen:
        seen.add(k)
        print(r["id"], hashlib.sha256(k.encode()).hexdigest()[:12])
EOF

### python3-zip-gzip
python3 - <<'EOF'
import zipfile
with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as z:
    z.write("sales.csv"); z.write("staff.tsv")
print([(i.filename, i.file_size) for i in zipfile.ZipFile("all.zip").infolist()])
EOF

### python3-exit-code
python3 - <<'EOF'
import json, sys
bad = [o["ref"] for o in json.load(open("orders.json"))["data"] if o["total"] is None]
print("missing totals:", bad)
sys.exit(3 if bad else 0)
EOF

### python3-exception-stops-chain
python3 -c "
import json
for o in json.load(open('orders.json'))['data']:
    print(o['customer']['address']['city'])
" && echo sent

### python3-env-and-pipe
export MIN=100
python3 -c "
import json, os
print(json.dumps([p for p in json.load(open('products.json')) if p['stock'] > int(os.environ['MIN'])], ensure_ascii=False))
" | jq -r '.[].name'

### python3-tmp-file
jq -c '.data[].ref' orders.json > /tmp/refs.txt
python3 -c "
with open('/tmp/refs.txt') as f, open('/tmp/n.txt', 'w') as g:
    g.write(str(len(f.readlines())))
"
cat /tmp/n.txt

### python3-report432-read-9mb
python3 -c "open('part.txt', 'w').write(('x' * 99 + '\n') * 30000)"
cat part.txt part.txt part.txt > big.txt
python3 -c "print(sum(1 for _ in open('big.txt')))"

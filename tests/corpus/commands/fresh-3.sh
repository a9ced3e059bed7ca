### awk-top-status
awk '{c[$9]++} END{PROCINFO["sorted_in"]="@val_num_desc"; for(s in c) printf "| %s | %d | %.1f%% |\n", s, c[s], 100*c[s]/NR}' access.log
### awk-quarter-pivot
awk -F, 'NR>1{q="Q" int((substr($1,6,2)+2)/3); t[$3,q]+=$5*$6; r[$3]; qs[q]} END{n=asorti(qs,Q); m=asorti(r,R); for(i=1;i<=m;i++){printf "%s",R[i]; for(j=1;j<=n;j++) printf ",%.2f",t[R[i],Q[j]]; print ""}}' sales.csv
### awk-column-by-name
awk -F, -v want="price qty" 'NR==1{for(i=1;i<=NF;i++)h[$i]=i; n=split(want,w," ")} NR<5{s=""; for(i=1;i<=n;i++) s=s (i>1?"\t":"") $(h[w[i]]); print s}' sales.csv
### awk-stddev
awk -F, 'NR>1{n++; s[$4]+=$5; q[$4]+=$5^2; c[$4]++} END{for(k in s) printf "%s %.3f ± %.3f\n", k, s[k]/c[k], sqrt(q[k]/c[k]-(s[k]/c[k])^2)}' sales.csv | sort
### awk-gaps
awk -F, 'NR>1{d=$1; gsub(/-/," ",d); t=mktime(d " 12 0 0"); if(p && t-p>4*86400) print prev " -> " $1 ": " (t-p)/86400 " days"; p=t; prev=$1}' sales.csv
### awk-html-rows
awk --csv 'function e(s){gsub(/&/,"\\&amp;",s); gsub(/</,"\\&lt;",s); gsub(/"/,"\\&quot;",s); gsub(/\n/,"<br>",s); return s} {t=NR==1?"th":"td"; printf "<tr>"; for(i=2;i<=NF;i+=4) printf "<%s>%s</%s>",t,e($i),t; print "</tr>"}' contacts.csv
### awk-sql-inserts
awk -F'\t' -v q="'" 'NR>1{printf "INSERT INTO staff VALUES (%s, %s);\n", q $1 q, ($3==""?"NULL":$3)}' staff.tsv
### awk-rank-in-group
tail -n +2 sales.csv | sort -t, -k2,2 -k5,5nr | awk -F, '++n[$2]<=2{print $2, n[$2], $3, $5}'
### awk-anti-join
awk -F'[,\t]' 'FNR==1{next} FILENAME~/csv$/{sold[$3]; next} !($1 in sold){print $1 " (" $2 ")"}' sales.csv staff.tsv
### awk-yaml-images
awk '/- name:/{n=$3} /replicas:/{r=$2} /image:/{split($2,p,":"); printf "%-8s x%d %s\n", n, r, p[2]}' config.yaml
### awk-human-bytes
awk 'function h(b, u,i){split("B KB MB GB",u); for(i=1;b>=1024;i++) b/=1024; return sprintf("%.1f %s",b,u[i])} {b[$1]+=$10} END{for(k in b) print k "\t" h(b[k])}' access.log | sort -t. -k1,1n -k2,2n -k3,3n -k4,4n
### awk-german-total
tr -d '\r' < windows.csv | awk -F';' -v OFS=';' 'NR==1{print $0,"Summe"; next} {p=$4; gsub(/\./,"",p); sub(",",".",p); s=sprintf("%.2f",p*$3); sub(/\./,",",s); print $0,s}'
### awk-subtotals
tail -n +2 sales.csv | awk -F, '{m=substr($1,1,7)} m!=p&&NR>1{printf "%s %9.2f\n",p,s; s=0} {s+=$5*$6; p=m; t+=$5*$6} END{printf "%s %9.2f\n%-7s %9.2f\n",p,s,"total",t}'
### awk-json-field
awk 'match($0,/"level":"([a-z]+)".*"ms":([0-9]+)/,m){n[m[1]]++; if(m[2]>x[m[1]])x[m[1]]=m[2]} END{for(l in n) print l,n[l],x[l]}' events.jsonl
### jq-markdown-generic
jq -r '(.[0]|keys_unsorted) as $k | ($k, ($k|map("---")), (.[]|[.[$k[]]|tostring])) | "| "+join(" | ")+" |"' products.json
### jq-status-counts
jq -c '[.data[].status] | reduce .[] as $s ({}; .[$s]+=1) | to_entries | sort_by(-.value, .key) | from_entries' orders.json
### jq-flatten-paths
jq -r '.data[0] | paths(scalars) as $p | "\($p|map(tostring)|join("."))=\(getpath($p))"' orders.json
### jq-percentile
jq -s 'map(.ms|numbers)|sort|{p50:.[length*0.5|floor],p95:.[length*0.95|floor],mean:(add/length*100|round/100)}' events.jsonl
### jq-weekday
jq -r '.data[] | [.ref, (.created_at|try (fromdateiso8601|strftime("%a %d %b, week %V")) catch "bad date")] | @tsv' orders.json
### jq-csv-to-objects
jq -Rnc '(input|split(",")) as $h | [inputs|split(",")|[$h,.]|transpose|map({(.[0]):(.[1]|tonumber? // .)})|add] | max_by(.qty*.price)' sales.csv
### jq-redact
jq -c '.data[:2] | walk(if type=="object" and has("email") then .email |= (if . then sub("^[^@]+";"***") else . end) else . end) | map(.customer)' orders.json
### jq-merge-files
echo '{"meta":{"page":2,"note":"é"}}' > patch.json; jq -sS '.[0]*.[1] | .meta' orders.json patch.json
### jq-update-in-place
jq --arg s MUG-02 --argjson n 25 '(.[]|select(.sku==$s).stock) += $n' products.json > t && mv t products.json; jq -c 'map(.stock)' products.json
### jq-hourly
jq -r '.ts[11:13]' events.jsonl | sort | uniq -c | awk '{printf "%s:00 %s\n",$2,$1}' | head -5
### jq-shell-loop
jq -c '.[]|select(.active)' products.json | while IFS= read -r row; do printf '%s\t%s\n' "$(jq -r .sku <<<"$row")" "$(jq -r '.name|ascii_downcase|@uri' <<<"$row")"; done
### jq-eval-sh
eval "$(jq -r '.meta|@sh "page=\(.page) total=\(.total) at=\(.generated_at)"')" < orders.json; eval "$(jq -r '.meta|@sh "page=\(.page) total=\(.total)"' orders.json)"; echo "$page of $total"
### jq-null-audit
jq -r '[.data[]|paths(.==null)|map(strings)|join(".")]|group_by(.)|map("\(.[0]): \(length)")[]' orders.json
### jq-chunks
jq -c '[range(0;length;2) as $i | .[$i:$i+2] | map(.sku)][]' products.json
### jq-running-total
jq -r 'foreach .data[] as $o (0; .+($o.total//0|tonumber); "\($o.ref) \(.*100|round/100)")' orders.json
### jq-capture
jq -Rc 'capture("^(?<ip>\\S+).*\"(?<m>[A-Z]+) (?<p>[^? ]+)[^\"]*\" (?<s>\\d+)")|.s|=tonumber|select(.s>=400)' access.log
### jq-pad
jq -r '.[]|(.sku+" "*(10-(.sku|length)))+(.stock|tostring|" "*(5-length)+.)' products.json
### jq-ids-to-csv
jq -r '["id","city"],(.data[]|[.id,.customer.address.city?])|@csv' orders.json
### sql-pivot
sqlite3 -header -csv :memory: '.import --csv sales.csv s' "select rep, sum(qty) filter (where region='North') north, sum(iif(region='West',qty,0)) west from s group by 1 order by 1"
### sql-month-change
sqlite3 -box :memory: '.import --csv sales.csv s' "with m as (select strftime('%Y-%m',date) m, round(sum(qty*price),2) r from s group by 1) select m, r, printf('%+.1f%%',100*(r/lag(r) over (order by m)-1)) change from m"
### sql-tsv-self-join
sqlite3 :memory: <<'SQL'
.mode tabs
.import staff.tsv staff
.mode markdown
select e.rep, coalesce(m.team,'—') as boss_team, format('%,d', e.salary) pay from staff e left join staff m on m.rep=e.manager order by e.hired;
SQL
### sql-json-each
sqlite3 -json :memory: "select value->>'id' id, value->>'$.customer.name' name from json_each(readfile('orders.json'),'$.data') limit 3"
### sql-duplicates
sqlite3 -line :memory: '.import --csv contacts.csv c' "select lower(email) e, count(*) n, group_concat(id,'+') ids from c where email<>'' group by 1 having n>1"
### sql-calendar
sqlite3 :memory: '.import --csv sales.csv s' "with recursive d(x) as (select '2025-01-01' union all select date(x,'+1 day') from d where x<'2025-01-06') select x, total(qty) from d left join s on s.date=x group by x"
### sql-export
sqlite3 shop.db 'create table s(date,region,rep,product,qty int,price real)' '.import --csv --skip 1 sales.csv s' && sqlite3 shop.db '.headers on' '.mode csv' '.once top.csv' 'select * from s order by qty*price desc limit 2' && cat -A top.csv
### sql-upsert
sqlite3 a.db "create table t(k text primary key,n int); insert into t values('é',1),('b',2); insert into t values('é',5) on conflict(k) do update set n=n+excluded.n returning *;" '.dump'
### sql-jsonl
sqlite3 :memory: 'create table e(j)' '.mode ascii' '.separator "\t" "\n"' '.import events.jsonl e' '.mode table' "select j->>'service' s, count(*) n, round(avg(j->>'ms'),1) ms from e group by 1"
### sql-ntile
sqlite3 -column -header :memory: '.import --csv sales.csv s' 'select q, min(v), max(v) from (select qty+0 v, ntile(4) over (order by qty+0) q from s) group by q'
### py-decimal-vat
python3 - <<'PY'
import csv
from decimal import Decimal as D, ROUND_HALF_UP
rows = list(csv.DictReader(open("windows.csv", encoding="utf-8-sig", newline=""), delimiter=";"))
for r in rows:
    net = D(r["Preis"].replace(".", "").replace(",", ".")) * int(r["Menge"])
    print(f'{r["Artikel"]:<16}{(net * D("1.19")).quantize(D("0.01"), ROUND_HALF_UP):>12,}')
PY
### py-sniff
python3 -c '
import csv
for f in "sales.csv","staff.tsv","windows.csv":
    s=open(f,encoding="utf-8-sig").read(300); print(f,repr(csv.Sniffer().sniff(s).delimiter))'
### py-width-table
python3 - <<'PY'
import json, unicodedata as u
w = lambda s: sum(2 if u.east_asian_width(c) in "WF" else 1 for c in s)
rows = [(p["name"], str(p["stock"])) for p in json.load(open("products.json"))]
m = max(w(a) for a, _ in rows)
for a, b in rows: print(a + " " * (m - w(a)), "│", b.rjust(4))
PY
### py-xml-edit
python3 - <<'PY'
import xml.etree.ElementTree as ET
t = ET.parse("catalog.xml")
for p in t.iterfind(".//book[@lang='fr']/price"): p.text = f"{float(p.text) * 1.1:.2f}"
ET.indent(t); t.write("o.xml", encoding="utf-8", xml_declaration=True)
PY
head -8 o.xml
### py-log-sessions
python3 - <<'PY'
import re, itertools as it
from datetime import datetime
from zoneinfo import ZoneInfo
hits = sorted((m[1], datetime.strptime(m[2], "%d/%b/%Y:%H:%M:%S %z")) for l in open("access.log") if (m := re.match(r"(\S+).*?\[(.*?)\]", l)))
for ip, g in it.groupby(hits, lambda h: h[0]):
    ts = [t for _, t in g]
    print(ip, ts[0].astimezone(ZoneInfo("America/Los_Angeles")).strftime("%I:%M %p %Z"), ts[-1] - ts[0])
PY
### py-regression
python3 -c '
import csv,statistics as s
r=list(csv.DictReader(open("sales.csv")));x=[float(a["price"]) for a in r];y=[int(a["qty"]) for a in r]
print(round(s.correlation(x,y),6),[round(v,4) for v in s.linear_regression(x,y)],s.quantiles(y,n=4),s.multimode(x))'
### py-svg
python3 - <<'PY' > c.svg
import csv, collections, html
c = collections.Counter()
for r in csv.DictReader(open("sales.csv")): c[r["rep"]] += int(r["qty"])
print('<svg xmlns="http://www.w3.org/2000/svg">')
for i, (k, v) in enumerate(c.most_common()): print(f'<rect y="{i*20}" width="{v/c.total()*300:.1f}"/><text>{html.escape(k)}</text>')
print("</svg>")
PY
cat c.svg; file -b --mime-type c.svg
### py-zip-per-region
python3 - <<'PY'
import zipfile, collections
head, *rows = open("sales.csv").read().splitlines()
g = collections.defaultdict(list)
for r in rows: g[r.split(",")[1]].append(r)
with zipfile.ZipFile("r.zip", "w", zipfile.ZIP_DEFLATED) as z:
    for k in sorted(g): z.writestr(f"régions/{k}.csv", "\n".join([head, *g[k]]) + "\n")
PY
unzip -Z1 r.zip; unzip -p r.zip '*/East.csv' | wc -l
### py-fuzzy
python3 -c '
import csv,difflib,unicodedata as u
f=lambda s:u.normalize("NFKD",s).encode("ascii","ignore").decode().casefold()
n=[r["name"] for r in csv.DictReader(open("contacts.csv"))]
for q in "zoe marivel","bjorn quilfast": print(q,"->",difflib.get_close_matches(q,map(f,n),1))'
### py-json-tool
python3 -m json.tool --no-ensure-ascii --sort-keys --compact orders.json | cut -c1-150
### py-business-days
python3 -c '
from datetime import date,timedelta as T
import calendar,csv
for r in csv.DictReader(open("staff.tsv"),delimiter="\t"):
    d=date.fromisoformat(r["hired"]);e=d.replace(day=calendar.monthrange(d.year,d.month)[1])
    print(r["rep"],d.isocalendar()[:2],sum((d+T(i)).weekday()<5 for i in range((e-d).days+1)))'
### py-html-links
python3 - <<'PY'
from html.parser import HTMLParser
from urllib.parse import urljoin
class P(HTMLParser):
    h = None
    def handle_starttag(s, t, a): s.h = dict(a).get("href") if t == "a" else None
    def handle_data(s, d):
        if s.h: print(f"[{d}]({urljoin('https://shop.example/x/', s.h)})"); s.h = None
P().feed(open("table.html").read())
PY
### py-unittest
mkdir -p pkg tests; echo 'def half(n): return n // 2' > pkg/m.py; printf 'import unittest\nfrom pkg.m import half\nclass T(unittest.TestCase):\n  def test_a(s): s.assertEqual(half(3), 1.5)\n' > tests/test_m.py; python3 -m unittest tests.test_m 2>&1 | grep -E '^(FAIL|Assert|OK)'; sed -i 's#n // 2#n / 2.0#' pkg/m.py; python3 -B -m unittest -q tests.test_m 2>&1 | tail -1
### py-fileinput
python3 -c '
import fileinput,re
for l in fileinput.input("config.yaml",inplace=True,backup=".orig"): print(re.sub(r"replicas: (\d+)",lambda m:f"replicas: {int(m[1])*2}",l),end="")'; diff config.yaml.orig config.yaml | grep -c '^>'
### py-hash-pseudonyms
cut -f1 staff.tsv | python3 -c '
import sys,hashlib,uuid,base64
for l in map(str.strip,sys.stdin): print(hashlib.blake2s(l.encode(),digest_size=4).hexdigest(),uuid.uuid5(uuid.NAMESPACE_DNS,l),base64.urlsafe_b64encode(l.encode()).decode())'
### py-sqlite-rows
python3 - <<'PY'
import sqlite3, json
db = sqlite3.connect(":memory:"); db.row_factory = sqlite3.Row
db.execute("create table o(id integer, status, total)")
db.executemany("insert into o values(:id,:status,:total)", json.load(open("orders.json"))["data"])
print(json.dumps([dict(r) for r in db.execute("select status, max(id) id, count(total) n from o group by 1")]))
PY
### py-seeded-sample
python3 -c 'import random;random.seed(7);print("".join(random.sample(open("sales.csv").readlines()[1:],3)),end="")'
### js-group-by
js-exec -c 'const g={};for(const e of require("fs").readFileSync("events.jsonl","utf8").trim().split("\n").map(JSON.parse))(g[e.service]??=[]).push(e.ms);console.log(Object.fromEntries(Object.entries(g).map(([k,v])=>[k,{n:v.length,max:Math.max(...v)}])))'
### js-currency
js-exec -c 'for(const o of require("./orders.json").data.slice(0,3))console.log(o.ref,new Intl.NumberFormat("de-DE",{style:"currency",currency:"EUR"}).format(o.total),new Date(o.created_at).toLocaleDateString("en-GB",{dateStyle:"long",timeZone:"Asia/Tokyo"}))'
### js-csv-escape
js-exec -c 'const p=require("./products.json"),k=[...new Set(p.flatMap(Object.keys))],q=v=>/[",\n]/.test(v=String(v??""))?`"${v.replaceAll(`"`,`""`)}"`:v;require("fs").writeFileSync("p.csv","\ufeff"+[k,...p.map(r=>k.map(x=>r[x]))].map(r=>r.map(q).join()).join("\r\n"))'; md5sum p.csv
### js-collate
cut -f1 staff.tsv | js-exec -c 'console.log(require("fs").readFileSync(0,"utf8").trim().split("\n").sort((a,b)=>a.localeCompare(b,"sv",{sensitivity:"base"})).join(" < "))'
### js-match-all
js-exec -c 'for(const {groups:g} of require("fs").readFileSync("catalog.xml","utf8").matchAll(/id="(?<id>\w+)".*?<price>(?<p>[\d.]+)/g))console.log("%s costs %d (%s)",g.id,g.p,(g.p*1.075).toFixed(2))'
### js-module
printf 'import {readFile} from "node:fs/promises";\nconst [f]=process.argv.slice(2);\nconst rows=(await readFile(f,"utf8")).trim().split("\\n").map(l=>l.split("\\t"));\nconsole.log(rows.toSorted((a,b)=>(+b[2]||0)-(+a[2]||0)).slice(0,2));\n' > top.mjs; js-exec top.mjs staff.tsv
### sed-swap-columns
sed -E '/^\|/s/^\|([^|]*)\|([^|]*)\|/|\2|\1|/' report.md | grep '^|'
### sed-demote
sed -i -E 's/^(#+) /#\1 /; s/\[([^]]+)\]\([^)]+\)/\1/g' report.md; head -5 report.md
### sed-row-after-last
n=$(grep -n '^|' report.md | tail -1 | cut -d: -f1); sed -i "${n}a | Señora | East | 12 | new |" report.md; sed -n "$n,+2p" report.md
### sed-template
name='A&B/C'; esc=$(printf %s "$name" | sed 's/[&/\]/\\&/g'); echo 'Dear {{name}}, {{name}}!' | sed "s/{{name}}/$esc/g"
### sed-html-to-tsv
sed -n '/<tr>/{s#</t[dh]><t[dh][^>]*>#\t#g;s/<[^>]*>//g;p}' table.html
### sed-snake-case
echo 'First Name,lastName,ZIP Code,e-Mail' | sed -E 's/([a-z])([A-Z])/\1_\2/g; s/[ -]/_/g; s/.*/\L&/'
### sed-mask-ips
sed -E 's/^(([0-9]+\.){3})[0-9]+/\1x/; s/ "[^"]*" "[^"]*"$//; 4q' access.log
### sed-delete-block
sed '/- name: billing/,+2d; s/[[:space:]]*#.*//; /^$/d' config.yaml
### grep-count-each
for l in info warn error; do printf '%-6s%3d\n' $l "$(grep -c "\"level\":\"$l\"" events.jsonl)"; done
### grep-replace-all
grep -rlZ 'Zoé' . | sort -z | xargs -0 sed -i 's/Zoé/Zoe/g'; grep -rc Zoe . | grep -v ':0' | sort
### rg-context
rg -n -i -A1 --no-heading -t md -t yaml '^(## |database)' --sort path
### cut-distinct-per-column
IFS=, read -ra h < sales.csv; for i in "${!h[@]}"; do echo "${h[i]}: $(tail -n +2 sales.csv | cut -d, -f$((i+1)) | sort -u | wc -l)"; done
### comm-months
comm -3 <(grep ^2025-01 sales.csv | cut -d, -f3,4 | sort -u) <(grep ^2025-02 sales.csv | cut -d, -f3,4 | sort -u)
### split-with-header
tail -n +2 sales.csv | split -l 10 - part_; for f in part_*; do { head -1 sales.csv; cat "$f"; } > "${f#part_}.csv"; rm "$f"; done; wc -l a?.csv
### header-numbered
head -1 contacts.csv | tr , '\n' | nl -w2 -s'. ' | paste - - | expand -t 16
### latest-per-key
tail -n +2 sales.csv | sort -t, -k3,3 -k1,1r | sort -t, -s -u -k3,3 | cut -d, -f3,1
### utf16-export
{ printf '\xff\xfe'; sed 's/$/\r/' staff.tsv | iconv -t UTF-16LE; } > x.txt; file x.txt; wc -c < x.txt
### date-range
d=2025-02-26; while [[ $d < 2025-03-03 ]]; do echo "$d $(date -d $d +%a) $(grep -c ^$d sales.csv)"; d=$(date -I -d "$d + 1 day"); done
### date-tenure
tail -n +2 staff.tsv | cut -f1,4 | while IFS=$'\t' read -r n d; do echo "$n $(( ($(date -d 2025-06-30 +%s) - $(date -d "$d" +%s)) / 86400 / 365 ))y $(date -d "$(date -d "$d" +%Y-%m-01) +1 month -1 day" +%F)"; done
### bc-compound
p=1000; for y in 1 2 3; do p=$(echo "scale=4; $p*1.035" | bc); printf '%d %.2f\n' $y $p; done; echo 'scale=6; e(l(2)/12)' | bc -l
### shell-report
set -euo pipefail
total=$(awk -F, 'NR>1{s+=$5*$6}END{printf "%.2f",s}' sales.csv)
cat > r.md <<EOF2
# Sales ($(($(wc -l < sales.csv)-1)) rows)
Total: \$$total
$(tail -n +2 sales.csv | cut -d, -f2 | sort | uniq -c | sort -k1,1nr -k2 | sed -E 's/ *([0-9]+) (.*)/- **\2**: \1/')
EOF2
cat r.md
### shell-assoc-totals
declare -A q; while IFS=, read -r _ r _ p n _; do (( q[$r/$p] += n )); done < <(tail -n +2 sales.csv); for k in "${!q[@]}"; do echo "${q[$k]} $k"; done | sort -k1,1nr -k2 | head -4
### shell-bars
cut -d, -f4 sales.csv | sed 1d | sort | uniq -c | while read -r n p; do printf '%-4s %s %d\n' "$p" "$(printf '█%.0s' $(seq "$n"))" "$n"; done
### shell-validate
bad=0; while IFS= read -r line || [[ -n $line ]]; do ((++n)); [[ $line =~ ^[0-9]+,[^,]+,[^@,]+@[a-z.]+, ]] || { echo "line $n: ${line:0:20}…"; bad=$((bad+1)); }; done < contacts.csv; echo "$bad bad"
### shell-rename
mkdir in; touch 'in/Q1 Report.CSV' 'in/Été 2025.Csv' in/-x.csv; shopt -s nocaseglob; for f in in/*.csv; do b=${f##*/}; b=${b,,}; [ "$f" = "in/${b// /_}" ] || mv -- "$f" "in/${b// /_}"; done; ls in
### shell-pages
for p in 1 2 3; do jq -n --argjson p $p '{items:[range(2)|{id:($p*10+.)}],next:(if $p<3 then $p+1 else null end)}' > p$p.json; done; p=1; : > all; until [ "$p" = null ]; do jq -c '.items[]' p$p.json >> all; p=$(jq .next p$p.json); done; jq -sc 'map(.id)' all
### shell-function-flags
top() { local n=3 OPTIND o; while getopts n: o; do n=$OPTARG; done; shift $((OPTIND-1)); cut -d"${2:- }" -f"$1" | sort | uniq -c | sort -k1,1nr -k2 | head -n "$n"; }; top -n 2 9 < access.log; top 3 , < sales.csv
### shell-backup-restore
tmp=$(mktemp -d); trap 'rm -rf "$tmp"' EXIT; tar czf "$tmp/b.tgz" *.csv; sha256sum *.csv > "$tmp/sums"; echo x >> sales.csv; sha256sum -c --quiet "$tmp/sums" 2>/dev/null; tar xzf "$tmp/b.tgz" sales.csv; sha256sum -c "$tmp/sums"
### shell-inventory
find . -type f \( -name '*.json*' -o -name '*.tsv' \) -printf '%s\t%P\n' | sort -nr | numfmt --to=iec --field=1 -d$'\t' | column -t -N SIZE,FILE
### shell-tee-counts
tail -n +2 sales.csv | tee all.txt | grep -v North | tee rest.txt | wc -l; echo "${PIPESTATUS[*]}"; wc -l all.txt rest.txt | tail -1
### shell-envsubst
export APP=$(sed -n 's/^app: //p' config.yaml) N=$(grep -c name: config.yaml); echo '${APP} has $N services, $UNKNOWN.' | envsubst '$APP $N'
### shell-patch
cp config.yaml new.yaml; sed -i 's/5432/6543/; /^greeting/i debug: true' new.yaml; diff -u config.yaml new.yaml > c.patch; patch config.yaml < c.patch; cmp config.yaml new.yaml && patch -R config.yaml c.patch && grep port config.yaml
### shell-mapfile-join
mapfile -t reps < <(cut -f1 staff.tsv | sed 1d); printf -v list '"%s", ' "${reps[@]}"; echo "[${list%, }]" | jq -c .; (IFS='|'; grep -cE ",(${reps[*]:0:2})," sales.csv)
### shell-parallel-chunks
split -n l/3 -d access.log c; for f in c0?; do awk '{s+=$10}END{print s}' $f > $f.sum & done; wait; cat c0?.sum | paste -sd+ | bc
### shell-case-buckets
while read -r s; do case $s in 2??) ((ok++));; 3??) ((moved++));; [45]??) ((bad++));; esac; done < <(cut -d' ' -f9 access.log); printf '%-6s%4d\n' ok "${ok:-0}" moved "${moved:-0}" bad "${bad:-0}"

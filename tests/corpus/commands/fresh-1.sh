### revenue-per-month
awk -F, 'NR>1{split($1,d,"-"); r[d[1]"-"d[2]]+=$5*$6} END{n=asorti(r,k); print "| Month | Revenue | Change |"; print "|---|--:|--:|"; for(i=1;i<=n;i++){printf "| %s | %.2f | %s |\n",k[i],r[k[i]], i>1?sprintf("%+.1f%%",(r[k[i]]/r[k[i-1]]-1)*100):"–"}}' sales.csv
### median-qty
tail -n +2 sales.csv | cut -d, -f5 | sort -n | awk '{a[NR]=$1} END{print (NR%2)?a[(NR+1)/2]:(a[NR/2]+a[NR/2+1])/2}'
### top-per-region
tail -n +2 sales.csv | sort -t, -k2,2 -k5,5nr | awk -F, '++n[$2]<=2{print $2": "$3" ("$5")"}'
### thousands-function
awk -F'\t' 'function c(n,  s){s=sprintf("%d",n); while(s~/[0-9]{4}/) s=gensub(/([0-9])([0-9]{3})($|,)/,"\\1,\\2\\3",1,s); return s} NR>1{printf "%-10s %10s\n",$1,c($3*12)}' staff.tsv
### csv-mode-balance
awk --csv 'NR>1{gsub(/,/,"",$5); t+=$5; if($3=="") m=m $2 "; "} END{printf "total=%.2f missing=%s\n",t,m}' contacts.csv
### transpose
awk -F'\t' '{for(i=1;i<=NF;i++)a[i,NR]=$i; if(NF>m)m=NF} END{for(i=1;i<=m;i++){s=a[i,1];for(j=2;j<=NR;j++)s=s"|"a[i,j];print s}}' staff.tsv
### md-table-total
awk -F'|' '/^\|/ && $4+0>0 {gsub(/^ +| +$/,"",$3); t[$3]+=$4} END{for(b in t) printf "%s\t%g\n",b,t[b]}' report.md | sort -k2,2gr
### log-bytes-human
awk '{split($7,p,"?"); b[p[1]]+=$10} END{for(k in b) print b[k], k}' access.log | sort -rn | numfmt --to=iec --field=1 --padding=7
### log-agents
awk -F'"' '{print $6}' access.log | sort | uniq -c | sort -rn | sed -E 's/^ *([0-9]+) (.*)/- \2: **\1**/'
### running-total
awk -F, -v OFS=, 'NR==1{print $0,"cum";next}{c+=$5*$6; $(NF+1)=sprintf("%.2f",c); print}' sales.csv | tail -4
### drop-column
awk 'BEGIN{FS=OFS="\t"}{NF--; print toupper(substr($1,1,1)) substr($1,2), length($1), $NF}' staff.tsv
### awk-json-out
awk -F, 'BEGIN{printf "["} NR>1&&NR<5{printf "%s{\"rep\":\"%s\",\"total\":%s}", (NR>2?",":""), $3, $5*$6} END{print "]"}' sales.csv | jq -c .
### awk-weekday
awk -F, 'NR>1{d=$1; gsub("-"," ",d); w[strftime("%u %A",mktime(d" 12 0 0"))]++} END{PROCINFO["sorted_in"]="@ind_str_asc"; for(k in w) print k, w[k]}' sales.csv
### awk-getline-lookup
awk -F, 'BEGIN{while((getline l < "staff.tsv")>0){split(l,f,"\t"); s[f[1]]=f[3]}} NR>1 && !($3 in s){print "unknown:",$3} NR>1&&($3 in s)&&!seen[$3]++{print $3, s[$3]/12}' sales.csv
### awk-bars
awk -F, 'NR>1{q[$4]+=$5} END{for(p in q){b=sprintf("%*s",q[p]/10,""); gsub(/ /,"█",b); printf "%-6s %s %d\n",p,b,q[p]}}' sales.csv | sort
### awk-yaml-images
awk '/name:/{n=$NF} /image:/{split($2,a,":"); print n" -> "a[2]}' config.yaml
### awk-range-print
awk '/<table/,/<\/table>/{ if (match($0,/href="([^"]+)">([^<]+)/,m)) print "["m[2]"]("m[1]")" }' table.html
### awk-percent
awk '{s[substr($9,1,1)"xx"]++} END{for(k in s) printf "%s %3d %5.1f%%\n",k,s[k],100*s[k]/NR | "sort"; close("sort"); print "total", NR}' access.log
### awk-crlf-bom
awk 'BEGIN{RS="\r\n";FS=";"} NR==1{sub(/^\xef\xbb\xbf/,"")} {print NR": "$1" / "$NF"."}' windows.csv
### awk-multi-file
awk 'FNR==1{if(NR>1)print f, n; f=FILENAME; n=0} {n++} END{print f, n}' *.csv *.tsv
### jq-md-generic
jq -r '(.[0]|keys_unsorted) as $h | ($h|join(" | ")), ($h|map("---")|join(" | ")), (.[]|[.[$h[]]|tostring]|join(" | ")) | "| \(.) |"' products.json
### jq-revenue-by-sku
jq -r '[.data[].items[]] | group_by(.sku) | map({sku: .[0].sku, rev: (map(.qty*.price)|add)}) | sort_by(-.rev)[] | "\(.sku)\t\(.rev*100|round/100)"' orders.json
### jq-index-join
jq -n --slurpfile o orders.json --slurpfile p products.json 'INDEX($p[0][]; .sku) as $i | [$o[0].data[].items[] | {c: $i[.sku].category, q: .qty}] | reduce .[] as $x ({}; .[$x.c // "?"] += $x.q)'
### jq-p95
jq -s 'group_by(.service)[] | (map(.ms)|sort) as $m | {s: .[0].service, p95: $m[(($m|length)*0.95|floor)]}' -c events.jsonl
### jq-flatten-keys
jq -r '.data[1] | [paths(type != "object" and type != "array")] as $p | $p[] as $k | "\($k|map(tostring)|join("."))=\(getpath($k))"' orders.json
### jq-walk-nulls
jq -cS '.data[2] | walk(if type=="object" then with_entries(select(.value!=null)) else . end)' orders.json
### jq-ids-strings
jq -r '[.data[].id|tostring]|join(",")' orders.json; jq '[.data[].id]|unique|length' orders.json
### jq-week
jq -r '.data[] | (.created_at|strptime("%Y-%m-%dT%H:%M:%SZ")|mktime|strftime("%G-W%V"))' orders.json | uniq -c
### jq-capture
jq -Rr 'capture("^(?<ip>\\S+).*\"(?<m>[A-Z]+) (?<u>\\S+).*\" (?<s>\\d{3}) ") | select(.s|tonumber>=500) | [.ip,.m,.u] | @tsv' access.log | column -t
### jq-while-read
jq -c '.[]' products.json | while read -r p; do n=$(jq -r .name <<<"$p"); s=$(echo "$p" | jq .stock); [ "$s" -lt 10 ] && printf '%-14s low (%d)\n' "$n" "$s"; done; true
### jq-args
jq -n --arg t "Q1 \"report\"" --rawfile y config.yaml '{title:$t, lines:($y|split("\n")|length), files:$ARGS.positional}' --args *.json
### jq-base64-sh
jq -r '.[:2][] | "\(.name|@base64) \(.name|@sh) \(.name|ascii_downcase|gsub("[^a-z0-9]+";"-"))"' products.json
### jq-tab-indent
jq --tab '.meta + {n: (.data|length)} | to_entries | map(select(.key|startswith("p")|not)) | from_entries' orders.json
### jq-error-message
jq '.data[] | .customer.name + .total' orders.json 2>&1 | head -2; echo "status ${PIPESTATUS[0]}"
### jq-chunks
jq -c '.data | [range(0; length; 3) as $i | .[$i:$i+3] | map(.ref)] | .[]' orders.json | nl -v0 -w1 -s:
### sql-window-share
sqlite3 -box :memory: -cmd '.import --csv sales.csv s' "select region, sum(qty*price) rev, round(100.0*sum(qty*price)/sum(sum(qty*price)) over (),1) pct from s group by 1 order by 2 desc"
### sql-pivot
sqlite3 -header -column :memory: '.import --csv sales.csv s' "select rep, sum(qty) filter (where product='tea') tea, total(case when product='pot' then qty end) pot from s group by rep"
### sql-json-lines
jq -s . events.jsonl > e.json; sqlite3 -csv -header :memory: "select value->>'service' svc, count(*) n, printf('%.1f',avg(value->>'ms')) avg, group_concat(distinct value->>'level') lv from json_each(readfile('e.json')) group by 1"
### sql-persist
sqlite3 d.db 'create table c(id integer primary key,name,email,city,balance,notes)' '.import --csv --skip 1 contacts.csv c'; sqlite3 d.db "update c set email=null where email=''; select changes()"; sqlite3 -json d.db 'select id,name,email,notes from c limit 3'
### sql-dates
sqlite3 :memory: <<'EOF'
.mode tabs
.import staff.tsv p
.mode markdown
select rep, date(hired,'start of month','+1 month','-1 day') eom, cast(julianday('2025-06-30')-julianday(hired) as int) days from p order by days;
EOF
### sql-recursive
sqlite3 :memory: -cmd '.mode tabs' -cmd '.import staff.tsv p' "with recursive t(n,d) as (select rep,0 from p where manager='' union all select p.rep,d+1 from p join t on p.manager=t.n) select printf('%.*c',d*2+1,'-')||n from t"
### sql-output-file
sqlite3 <<'EOF'
.import --csv sales.csv s
.headers on
.mode csv
.once top.csv
select product, max(cast(qty as int)) m from s group by 1 order by m desc limit 3;
EOF
od -c top.csv | head -3
### sql-semicolon
sqlite3 :memory: '.mode csv' '.separator ;' '.import windows.csv w' '.mode line' "select Datum, Artikel, Menge*replace(replace(Preis,'.',''),',','.') Summe from w"
### py-decimal-invoice
python3 - <<'EOF'
import json
from decimal import Decimal as D, ROUND_HALF_UP
for o in json.load(open('orders.json'), parse_float=D)['data']:
    net = sum((i['qty']*i['price'] for i in o['items']), D(0))
    print(f"{o['ref']:<8}{net:>10,.2f}{(net*D('0.19')).quantize(D('.01'), ROUND_HALF_UP):>9}")
EOF
### py-html-parser
python3 - <<'EOF'
from html.parser import HTMLParser
import csv, sys
class T(HTMLParser):
    rows=[]; cell=None
    def handle_starttag(s,t,a):
        if t=='tr': s.rows.append([])
        if t in('td','th'): s.cell=''
    def handle_data(s,d):
        if s.cell is not None: s.cell+=d
    def handle_endtag(s,t):
        if t in('td','th'): s.rows[-1].append(s.cell); s.cell=None
p=T(); p.feed(open('table.html').read()); csv.writer(sys.stdout, quoting=csv.QUOTE_ALL).writerows(p.rows)
EOF
### py-sniffer
python3 -c "
import csv
for f in ['sales.csv','staff.tsv','windows.csv']:
    t=open(f,encoding='utf-8-sig').read(); print(f, repr(csv.Sniffer().sniff(t,';,\t').delimiter), len(t))"
### py-difflib
sed 's/pending/done/' report.md > new.md; python3 -c "
import difflib,sys
sys.stdout.writelines(difflib.unified_diff(open('report.md').readlines(),open('new.md').readlines(),'a','b',n=0))"
### py-sqlite
python3 - <<'EOF'
import sqlite3, csv
with sqlite3.connect('s.db') as c:
    c.execute('create table s(date,region,rep,product,qty int,price real)')
    c.executemany('insert into s values(:date,:region,:rep,:product,:qty,:price)', csv.DictReader(open('sales.csv')))
    c.row_factory=sqlite3.Row
    for r in c.execute('select rep, round(sum(qty*price),2) t from s group by 1 order by 2 desc'): print(dict(r))
EOF
sqlite3 s.db 'select count(*) from s'
### py-timezones
python3 -c "
import json,datetime as d,zoneinfo as z
for l in list(open('events.jsonl'))[:3]:
    t=d.datetime.fromisoformat(json.loads(l)['ts']); print(*(t.astimezone(z.ZoneInfo(n)).strftime('%F %H:%M %Z') for n in ('America/New_York','Asia/Kolkata')), t.timestamp())"
### py-xlsx-zip
python3 - <<'EOF'
import zipfile, io
from xml.sax.saxutils import escape
with zipfile.ZipFile('r.xlsx','w',zipfile.ZIP_DEFLATED) as z: z.writestr('xl/sheet1.xml','<c>%s</c>'%escape('Pots & <lids> é'))
print(zipfile.ZipFile('r.xlsx').read('xl/sheet1.xml').decode())
EOF
head -c 4 r.xlsx | xxd
### py-textwrap-calendar
python3 -c "
import textwrap,calendar,string,fractions
print(textwrap.fill(open('report.md').read().splitlines()[2],40)); print(calendar.month(2025,2)); print(string.capwords('zoé o\'tessel'), fractions.Fraction(28.25))"
### py-regression
python3 -c "
import csv,statistics as s
r=list(csv.DictReader(open('sales.csv'))); x=[float(a['price']) for a in r]; y=[int(a['qty']) for a in r]
print(s.correlation(x,y), s.linear_regression(x,y), s.quantiles(y,n=4), s.stdev(y))"
### py-minidom
python3 -c "import xml.dom.minidom as m; print(m.parse('catalog.xml').getElementsByTagName('book')[2].toprettyxml(indent='  '))"
### py-seeded
python3 -c "
import random,pprint,json; random.seed(7); p=json.load(open('products.json')); pprint.pprint(random.sample(p,2),width=50); print(random.random(), random.randint(1,10**12))"
### py-fileinput
python3 -c "
import fileinput,re
for l in fileinput.input('config.yaml',inplace=True,backup='.bak'): print(re.sub(r'replicas: (\d+)',lambda m:f'replicas: {int(m[1])*2}',l),end='')"; diff config.yaml.bak config.yaml
### js-group
js-exec -c 'const fs=require("fs"); const ev=fs.readFileSync("events.jsonl","utf8").trim().split("\n").map(JSON.parse); const m=new Map(); for(const e of ev) m.set(e.level,[...(m.get(e.level)??[]),e.ms]); console.log(m); console.table([...m].map(([level,a])=>({level,max:Math.max(...a)})))'
### js-currency
js-exec -c 'const {data}=require("./orders.json"); const f=new Intl.NumberFormat("de-DE",{style:"currency",currency:"EUR"}); data.slice(0,4).forEach(o=>console.log(o.ref.padEnd(8), f.format(o.total??0), new Date(o.created_at).toLocaleDateString("fr-FR",{day:"numeric",month:"long"})))'
### js-script-file
cat > t.mjs <<'EOF'
import { readFile, writeFile } from "node:fs/promises";
const rows = (await readFile(process.argv[2], "utf8")).trim().split("\n").map(l => l.split("\t"));
const [h, ...r] = rows;
await writeFile("o.json", JSON.stringify(r.map(x => Object.fromEntries(h.map((k, i) => [k, x[i]]))).sort((a, b) => a.rep.localeCompare(b.rep)), null, 1));
EOF
js-exec t.mjs staff.tsv && jq -r '.[].rep' o.json
### sed-insert-section
sed -i -e '/^## Notes/i ## Summary\n\nAll barns reported.\n' -e '$a _generated_' report.md; sed -n '/Summary/,+4p;$p' report.md
### sed-tick
sed -E '/vet/s/\[ \]/[x]/; /^\|.*n\/a/d; s/\[([^]]+)\]\(([^)]+)\)/\1 <\2>/g' report.md | grep -nE 'vet|Moon|guide'
### sed-swap-columns
sed -E '1!s/^([^,]*),([^,]*),([^,]*)/\U\2\E,\L\3\E,\1/;5q' sales.csv
### sed-bump-version
sed -i.orig '/name: billing/,/image:/ s/:[0-9.]\+$/:3.0.0/' config.yaml && diff -u config.yaml.orig config.yaml | tail -n +3
### sed-read-file
printf 'A\n{{T}}\nB\n' > tpl; head -2 staff.tsv > part; sed -e '/{{T}}/{r part' -e 'd}' tpl
### sed-commas
cut -f3 staff.tsv | sed 1d | sed ':a;s/\B[0-9]\{3\}\>/,&/;ta'
### sed-xml-titles
sed -n 's:.*<title>\(.*\)</title>.*<price>\(.*\)</price>.*:\2\t\1:p' catalog.xml | sort -n | sed 'y/é/e/;s/&amp;/\&/'
### grep-counts
for l in info warn error; do printf '%s=%s\n' $l "$(grep -c "\"level\":\"$l\"" events.jsonl)"; done | paste -sd' '
### grep-non-ascii
grep -nP '[^\x00-\x7F]' config.yaml report.md | cut -d: -f1,2 | tr '\n' ' '; grep -rlI --include='*.json*' -i 'ZOÉ' . | sort
### grep-words
grep -ohE '\w+' report.md | tr '[:upper:]' '[:lower:]' | sort | uniq -c | sort -k1,1nr -k2,2 | head -5
### grep-lookaround
grep -oP '(?<=\[)\d+/\w+/\d+:\K\d\d(?=:)' access.log | uniq -c | awk '{print $2"h", $1}' | head -4
### rg-replace
rg -oN '"sku": "([A-Z]+)-\d+"' -r '$1' orders.json | sort -u; rg -c 'Zoé' --sort path
### sort-ip
cut -d' ' -f1 access.log | sort -u -t. -k1,1n -k2,2n -k3,3n -k4,4n
### sort-version
grep -oE '[0-9]+\.[0-9]+(\.[0-9]+)?' config.yaml | sort -Vr
### sort-keep-header
(head -n1 sales.csv && tail -n +2 sales.csv | sort -t, -k6,6gr -k1,1r) | head -5 | column -s, -t -o ' | '
### comm-reps
comm -3 <(cut -f1 staff.tsv | sed 1d | sort) <(cut -d, -f3 sales.csv | sed 1d | sort -u) | cat -A
### join-header
sort -t, -k3,3 <(sed 1d sales.csv) | join -t, -1 3 -2 1 -o 0,2.2,1.5 - <(sed 1d staff.tsv | tr '\t' ',' | sort -t, -k1,1) | head -4
### uniq-dups
cut -d, -f2,4 sales.csv | sort | uniq -cd | sort -rn | head -3; cut -d, -f2,4 sales.csv | sort | uniq -u | wc -l
### iconv-roundtrip
sed '1s/^\xEF\xBB\xBF//' windows.csv | iconv -f UTF-8 -t WINDOWS-1252 > w.csv; wc -c w.csv; iconv -f cp1252 -t utf-8 w.csv | tr -d '\r' | sed -n 3p
### excel-bom
{ printf '\xEF\xBB\xBF'; sed 's/$/\r/' staff.tsv | tr '\t' ';'; } > x.csv; sha256sum x.csv; head -c 12 x.csv | od -An -tx1
### gzip-roundtrip
gzip -k access.log && zcat access.log.gz | wc -l && gunzip -c access.log.gz | cmp - access.log && echo same
### tar-list
mkdir -p out/{a,b} && cp *.csv out/a && cp report.md out/b/ && tar czf o.tgz out && tar tzf o.tgz | sort && mkdir x && tar xf o.tgz -C x --strip-components=1 && diff -r out x && echo ok
### find-sizes
find . -maxdepth 1 -type f \( -name '*.csv' -o -name '*.tsv' \) -size +0 -printf '%s %f\n' | sort -n; find . -name '*.json' -exec wc -l {} + | sort
### xargs-each
cut -d, -f2 sales.csv | sed 1d | sort -u | xargs -I{} sh -c 'echo "{}: $(grep -c ,{}, sales.csv)"'
### date-loop
d=2025-02-26; while [[ $d < 2025-03-03 ]]; do date -d "$d" '+%a %-d %b (%j)'; d=$(date -I -d "$d + 1 day"); done
### date-diff
a=$(jq -r '.data[0].created_at' orders.json); b=$(jq -r '.data[-1].created_at' orders.json); echo $(( ($(date -d "$b" +%s) - $(date -d "$a" +%s)) / 86400 )) days; TZ=Europe/Berlin date -d "$b" '+%d.%m.%Y %H:%M %Z'
### bc-interest
echo "scale=4; 1200.50 * (1 + 0.035/12)^24" | bc; printf '%.2f\n' "$(bc -l <<< 'sqrt(2)*100/3')"; echo "1/3" | bc -l
### bash-read-csv
while IFS=$'\t' read -r rep team salary hired _; do (( salary > 50000 )) && printf '%s (%s) since %s\n' "${rep^^}" "${team// /_}" "${hired%%-*}"; done < <(tail -n +2 staff.tsv); true
### bash-mapfile
mapfile -t skus < <(jq -r '.[].sku' products.json); echo "${#skus[@]} ${skus[-1]} ${skus[*]:1:2}"; (IFS=,; echo "${skus[*],,}"); printf '"%s" ' "${skus[@]%-*}"; echo
### bash-assoc-count
declare -A n; while read -r ip _; do ((n[$ip]++)); done < access.log; for k in "${!n[@]}"; do echo "$k ${n[$k]}"; done | sort
### bash-regex
while read -r l; do if [[ $l =~ ^-\ \[(.)\]\ (.+)$ ]]; then case ${BASH_REMATCH[1]} in x) s=done;; *) s=open;; esac; echo "$s: ${BASH_REMATCH[2]} (${#BASH_REMATCH[2]})"; fi; done < report.md
### bash-heredoc-html
cat > r.html <<EOF
<h1>$(head -1 report.md | cut -c3-)</h1>
<ul>
$(jq -r '.[] | select(.active) | "  <li>\(.name|@html)</li>"' products.json)
</ul>
<p>Cost: \$$(awk -F, 'NR>1{s+=$6}END{print s}' sales.csv)</p>
EOF
cat r.html
### bash-strict-function
set -euo pipefail
die() { echo "error: $*"; exit 3; }
trap 'echo cleanup' EXIT
check() { local f=$1 want=${2:-6}; awk -F, -v w="$want" 'NF!=w{exit 1}' "$f" || die "$f is ragged"; echo "$f ok"; }
check sales.csv; check contacts.csv; echo unreachable
### bash-rename
for f in *.json; do cp -- "$f" "$(basename "$f" .json)_$(printf %03d $((++i))).bak"; done; ls -1 *.bak; du -b products_002.bak
### tee-count
jq -r '.data[].customer.email // empty' orders.json | sort -u | tee emails.txt | wc -l; tac emails.txt | rev | cut -d@ -f1 | rev | uniq
### split-header
tail -n +2 sales.csv | split -l 8 --additional-suffix=.csv -d - c_; for f in c_*; do sed -i "1i $(head -1 sales.csv)" "$f"; done; wc -l c_*; head -n2 c_0[01].csv
### fold-fmt
sed -n 3p report.md | fold -sw 30; sed -n 3p report.md | fmt -w 50 | sed 's/^/> /'
### paste-seq
paste -d, <(seq -w 8 11) <(cut -f1 staff.tsv | sed 1d | head -4) <(seq -f '%.1f' 0.5 0.5 2)
### printf-table
printf '%-8s|%8s|\n' Name Pay; printf '%.0s-' {1..18}; echo; sed 1d staff.tsv | cut -f1,3 | xargs printf '%-8s|%8.1f|\n'
### stat-file
stat -c '%n %s' sales.csv windows.csv; file -b --mime-encoding windows.csv; wc -L < report.md; tail -c 20 report.md | base64
### expand-nl
expand -t 12 staff.tsv | nl -ba -nrz -w3 | cut -c1-40
### shell-split-fields
IFS=';' read -ra h < <(head -1 windows.csv | tr -d '\r'); for i in "${!h[@]}"; do printf '%d:%q ' $((i+1)) "${h[i]: -4}"; done; echo

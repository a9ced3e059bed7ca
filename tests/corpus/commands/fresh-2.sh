### awk-share-by-rep
awk -F, 'NR>1{v=$5*$6; r[$3]+=v; t+=v} END{PROCINFO["sorted_in"]="@val_num_desc"; for(k in r) printf "%d. %s — %.2f (%.0f%%)\n", ++i, k, r[k], r[k]*100/t}' sales.csv
### awk-two-pass
awk -F, 'NR==FNR{if(FNR>1){s+=$5;n++};next} FNR>1&&$5>s/n{print $1,$3,$5, "+" $5-s/n}' sales.csv sales.csv | head -5
### awk-moving-average
awk -F, 'NR>1{w[NR%3]=$5; if(NR>3) printf "%s\t%.3f\n",$1,(w[0]+w[1]+w[2])/3}' sales.csv | tail -n 5
### awk-quote-csv
awk -F'\t' '{for(i=1;i<=NF;i++){f=$i; if(f~/[ ",]/){gsub(/"/,"\"\"",f); f="\"" f "\""} printf "%s%s",f,(i<NF?",":ORS)}}' staff.tsv
### awk-fpat
awk -v FPAT='([^,]*)|("([^"]|"")*")' 'NR>1{print NF, $5}' contacts.csv
### awk-widths
awk -F'\t' '{for(i=1;i<=3;i++){c[NR,i]=$i; if(length($i)>w[i])w[i]=length($i)}} END{for(r=1;r<=NR;r++){for(i=1;i<=3;i++)printf "| %-*s ",w[i],c[r,i]; print "|"}}' staff.tsv
### awk-paragraphs
awk 'BEGIN{RS="";FS="\n"} {print NR": "NF" lines, starts "substr($1,1,12)}' report.md
### awk-month-names
awk -F'[[/:]' 'BEGIN{split("Jan Feb Mar Apr",m," "); for(i in m) n[m[i]]=i} NR<4{printf "%s-%02d-%02dT%s:%s\n",$4,n[$3],$2,$5,$6}' access.log
### awk-distinct
awk -F, 'NR>1{s[$2][$3]} END{for(r in s) print r, length(s[r])}' sales.csv | sort
### awk-environ
export MIN=30; awk -F, -v who="Zoé" '$3==who || $5>=ENVIRON["MIN"]+0 && NR>1 {n++} END{print n+0, "rows"}' sales.csv
### awk-histogram
grep -o '"ms":[0-9]*' events.jsonl | awk -F: '{b[int($2/250)]++} END{for(i=0;i<=6;i++) printf "%4d-%-4d %s\n", i*250,i*250+249, substr("##########",1,b[i])}'
### awk-fill-empty
awk 'BEGIN{FS=OFS="\t"} {for(i=1;i<=5;i++) if($i=="") $i="N/A"} 1' staff.tsv | cut -f1,5
### awk-big-sum
awk '{s+=$10*$10} END{print s; printf "%d %e %.3g\n", s, s, s/NR}' access.log
### awk-per-file-header
awk -F, 'NR==1{h=$0;next} !($4 in o){o[$4]; print h > $4".csv"} {print >> $4".csv"}' sales.csv; wc -l tea.csv; head -2 pot.csv
### awk-headings-toc
awk '/^#+ /{l=length($1); t=$0; sub(/^#+ /,"",t); a=tolower(t); gsub(/[^[:alnum:]]+/,"-",a); printf "%*s- [%s](#%s)\n",(l-1)*2,"",t,a}' report.md
### awk-cmd-getline
awk -F'\t' 'NR>1&&NR<4{c="date -d "$4" +%A"; c|getline d; close(c); print $1, d}' staff.tsv
### awk-ties
awk -F, 'NR>1{if($6>m){m=$6;l=$1}else if($6==m)l=l", "$1} END{print m": "l}' sales.csv
### jq-country-table
jq -r '["Country","Orders","Avg"], (.data|group_by(.customer.address.country // "??")[] | [(.[0].customer.address.country // "??"), length, ((map(.total//0)|add)/length*10|round/10)]) | @tsv' orders.json | column -t
### jq-tag-counts
jq -c '[.data[].tags // [] | .[]] | group_by(.) | map({(.[0]): length}) | add' orders.json
### jq-rename-keys
jq -c 'map(with_entries(.key |= (.[:1]|ascii_upcase)+.[1:])) | .[0]' products.json
### jq-money
jq -r 'def money: (.*100|round|tostring) as $s | ($s[:-2] // "0") + "." + $s[-2:]; .data[] | select(.total) | "\(.ref) €\(.total|money)"' orders.json
### jq-foreach
jq -n -c '[foreach (inputs|.ms) as $m (0; .+$m)] | .[-3:]' events.jsonl
### jq-transpose
jq -c '[.[] | [.sku,.stock]] | transpose | {labels: .[0], data: .[1]}' products.json
### jq-merge-files
echo '{"meta":{"page":9,"x":[1]}}' > p.json; jq -s '.[0] * .[1] | .meta' orders.json p.json
### jq-has-missing
jq -r 'select(has("user")|not) | .ts[11:19]' events.jsonl | paste -sd,
### jq-types
jq -r '[.data[] | to_entries[] | {k: .key, t: (.value|type)}] | group_by(.k)[] | "\(.[0].k): \(map(.t)|unique|join("|"))"' orders.json
### jq-try
jq -c '.data[] | try (.customer.email|split("@")[1]) catch "none"' orders.json | sort | uniq -c
### jq-tsv-in
jq -Rn '[inputs|split("\t")] | .[0] as $h | .[1:3] | map([$h,.]|transpose|map({(.[0]):(.[1]|tonumber? // .)})|add)' staff.tsv
### jq-ascii
jq -a -c '.[0] | pick(.sku,.name)' products.json; jq -j '.[]|.sku,"\u0000"' products.json | xargs -0 -n2 echo
### jq-gaps
jq -s -r 'map(.ts|.[:19]+"Z"|fromdate) | [., .[1:]] | transpose | map(select(.[1]) | .[1]-.[0]) | max | strftime("%Hh%Mm")' events.jsonl
### jq-env
SKU=MUG-02 jq -e --argjson n 5 'map(if .sku==$ENV.SKU then .stock+=$n else . end)[1].stock' products.json
### jq-stream
jq -cn --stream 'first(inputs | select(.[0][-1]=="email"))' orders.json
### jq-splits
jq -r '.data[].customer.name | [splits(" +")] | map(.[0:1]) | join(".")' orders.json | sort -u
### sql-having
sqlite3 -table :memory: '.import --csv sales.csv s' "select strftime('%Y-%m',date) m, count(*) n, format('%,d',sum(qty*price)) rev from s group by m having n>1"
### sql-lag
sqlite3 -markdown :memory: '.import --csv sales.csv s' "select date, qty, qty-lag(qty) over (order by date) d, rank() over (order by qty+0 desc) r from s where rep='Ada'"
### sql-json-items
sqlite3 -header -separator ' | ' :memory: "select o.value->>'id' id, i.value->>'sku' sku, i.value->>'price' p from json_each(readfile('orders.json'),'\$.data') o, json_each(o.value,'\$.items') i limit 4"
### sql-to-json
sqlite3 :memory: '.import --csv contacts.csv c' "select json_group_array(json_object('n',name,'b',cast(replace(balance,',','') as real))) from c" | jq -c '.[:2]'
### sql-upsert-dump
sqlite3 k.db "create table k(a text primary key,n int); insert into k values('it''s',1),('é',2); insert into k values('é',5) on conflict(a) do update set n=n+excluded.n returning *"; sqlite3 k.db .dump
### sql-script-file
printf '.mode html\n.headers on\nselect 1 as "a<b", "x&y" as c, null as d;\n' | sed "s/\"x&y\"/'x\&y'/" > q.sql; sqlite3 < q.sql
### sql-left-join
sqlite3 :memory: -cmd '.import --csv sales.csv s' -cmd '.mode tabs' -cmd '.import staff.tsv p' -cmd '.nullvalue -' 'select p.rep, sum(s.qty), avg(s.price) from p left join s using(rep) group by 1 order by 2 desc nulls last'
### sql-pragma
sqlite3 t.db '.import --csv sales.csv s' 'create index i on s(rep)' '.schema' "select name,type from pragma_table_info('s') limit 2"
### py-pivot-md
python3 <<'EOF'
import csv, collections
rows=list(csv.DictReader(open('sales.csv'))); P=sorted({r['product'] for r in rows}); t=collections.defaultdict(collections.Counter)
for r in rows: t[r['region']][r['product']]+=int(r['qty'])
print('| |',' | '.join(P),'|')
for k,c in sorted(t.items()): print(f'| {k} |',' | '.join(f'{c[p] or "–":>3}' for p in P),f'| **{c.total()}**')
EOF
### py-flatten
python3 - <<'EOF'
import json,csv,sys
def flat(d,p=''):
    for k,v in d.items():
        if isinstance(v,dict): yield from flat(v,f'{p}{k}.')
        else: yield p+k, json.dumps(v,ensure_ascii=False) if isinstance(v,list) else v
R=[dict(flat(o)) for o in json.load(open('orders.json'))['data']]
w=csv.DictWriter(sys.stdout,list(dict.fromkeys(k for r in R for k in r))); w.writeheader(); w.writerows(R[:4])
EOF
### py-wide-pad
python3 -c "
import unicodedata as u
W=lambda s:sum(2 if u.east_asian_width(c) in 'WF' else 1 for c in s)
for l in open('staff.tsv'):
    n=l.split('\t')[0]; print(n+' '*(10-W(n))+'|', u.normalize('NFKD',n).encode('ascii','ignore'))"
### py-unittest
mkdir -p pkg tests; echo 'def add(a,b): return a+b' > pkg/m.py; touch pkg/__init__.py
printf 'import unittest\nfrom pkg.m import add\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(add(1,2),4)\n' > tests/test_m.py
python3 -m unittest discover -s tests 2>&1 | grep -E '^(Assert|FAILED)'
### py-logging
python3 -c "
import logging,sys,json
logging.basicConfig(stream=sys.stdout,format='%(levelname)-8s %(message)s',level=20)
for e in map(json.loads,open('events.jsonl')):
    if e['ms']>1150: logging.warning('%s took %.1fs',e['service'],e['ms']/1e3)"
### py-email-base64
python3 -c "
import base64,hashlib,uuid,urllib.parse as p,ipaddress as i
print(base64.urlsafe_b64encode('札幌'.encode()), uuid.uuid5(uuid.NAMESPACE_URL,'a'), p.urlencode({'q':'Zoé & co'}), hashlib.blake2b(b'x',digest_size=8).hexdigest(), max(i.ip_address(l.split()[0]) for l in open('access.log')))"
### py-utf16
python3 -c "open('u.csv','w',encoding='utf-16').write(open('staff.tsv').read())"; file -b --mime-encoding u.csv; iconv -f utf-16 -t utf-8 u.csv | cmp - staff.tsv && echo same
### py-business-days
python3 -c "
from datetime import *
import itertools as it
d=date(2025,1,29); print([str(x) for x in it.islice((d+timedelta(n) for n in it.count() if (d+timedelta(n)).weekday()<5),5)], d.isocalendar(), datetime.strptime('10/Mar/2025:09:11:05 +0100','%d/%b/%Y:%H:%M:%S %z').astimezone(UTC))"
### py-match-enum
python3 - <<'EOF'
import json, enum, heapq
from typing import NamedTuple
class O(NamedTuple): total: float; ref: str
out=[]
for o in json.load(open('orders.json'))['data']:
    match o:
        case {'status':'paid'|'shipped','total':float(t)|int(t),'ref':r}: out.append(O(t,r))
        case {'status':s}: print('skip',s)
print(heapq.nlargest(2,out))
EOF
### py-template
python3 -c "
import string,re,html
t=string.Template('<a href=\"\$u\">\$n</a>')
for n,u in re.findall(r'\[(.+?)\]\((\S+?)\)',open('report.md').read()): print(t.substitute(n=html.escape(n),u=html.escape(u)))"
### py-walk-copy
python3 -c "
import shutil,pathlib,os
pathlib.Path('b/c').mkdir(parents=True); [shutil.copy(f,'b/c') for f in pathlib.Path().glob('*.json')]
shutil.make_archive('z','gztar','b'); print(sorted((str(p),p.stat().st_size) for p in pathlib.Path('b').rglob('*.*')))"; tar tzf z.tar.gz | sort
### py-subprocess
python3 -c "
import subprocess as s
print(s.run(['jq','-c','.meta|keys','orders.json'],capture_output=True,text=True,check=True).stdout, s.check_output('wc -l < sales.csv',shell=True))"
### py-toml-config
printf '[a]\nb=1.50\nc=[2025-01-02]\n' > c.toml; python3 -c "
import tomllib,configparser
print(tomllib.load(open('c.toml','rb'))); c=configparser.ConfigParser(); c.read('c.toml'); print(dict(c['a']))"
### py-decode-error
printf 'caf\xe9\n' > l.txt; python3 -c "print(open('l.txt').read())" 2>&1 | tail -1; python3 -c "print(open('l.txt',errors='replace').read().strip(), open('l.txt',encoding='latin-1').read())"
### js-reduce-table
node -e 'const p=require("./products.json"); const g=p.reduce((a,x)=>((a[x.category]??=[]).push(x.sku),a),{}); console.log(g); console.log("%s has %d", "stock", p.reduce((a,x)=>a+x.stock,0))'
### js-stdin-async
cat access.log | node -e 'let s=""; process.stdin.on("data",d=>s+=d).on("end",()=>{const u=new Set(s.trim().split("\n").map(l=>new URL(l.split(" ")[6],"http://x").pathname)); console.log([...u].sort())})'
### js-bigint
js-exec -c 'const t=require("fs").readFileSync("orders.json","utf8"); const ids=[...t.matchAll(/"id": ?(\d{16,})/g)].map(m=>BigInt(m[1])); console.log(ids[0]+1n, ids.length, (1234567.891).toLocaleString("en-IN"), (0.256).toLocaleString("en",{style:"percent"}))'
### js-exit-code
js-exec -c 'const fs=require("fs"); try{fs.readFileSync("nope")}catch(e){console.log(e.code,e.message); process.exitCode=4}'; echo $?
### js-write-csv
js-exec -c 'const q=v=>/[",\n]/.test(v)?`"${v.replace(/"/g,`""`)}"`:v; require("fs").writeFileSync("o.csv","\ufeff"+require("./orders.json").data.map(o=>[o.ref,o.note??""].map(q).join(",")).join("\r\n"))'; md5sum o.csv; wc -lc o.csv
### sed-md-to-csv
sed -n '/^|/{/---/d;s/^| *//;s/ *|$//;s/ *| */,/gp}' report.md
### sed-hold-reverse
sed -n '2,5{G;h};${x;s/\n$//;p}' sales.csv
### sed-squeeze-blank
sed -e '/^$/N;/^\n$/D' -e 's/[ \t]*$//' report.md | tail -7 | cat -E
### sed-mask
sed -E 's/([[:alnum:]])[[:alnum:]._]*@/\1***@/; 2,$s/^[0-9]+/#&/' contacts.csv
### sed-nth
sed 's/,/;/2g; 0~5!d' sales.csv
### sed-change-block
sed '/^database:/,/port/c\database: {}' config.yaml | tail -3
### sed-variable
new='a/b&c'; esc=$(printf '%s' "$new" | sed 's/[&/\]/\\&/g'); sed "s/teashop/$esc/;2q" config.yaml
### sed-snake
head -1 staff.tsv | sed -E 's/\b(.)/\u\1/g; s/\t/_/g'; echo someCamelCaseId | sed -r 's/([A-Z])/_\l\1/g'
### sed-z
sed -z 's/<tr[^>]*>/\n/g;s/<[^>]*>/ /g;s/  */ /g;s/\n[ \n]*/\n/g' table.html
### grep-context
grep -n -B1 -A1 --no-group-separator -e vet -e Moon report.md; grep -cvE '^\s*(#|$)' config.yaml
### grep-word-file
cut -f1 staff.tsv | sed 1d | grep -owFf - sales.csv | sort | uniq -c | sort -k1,1nr -k2
### grep-which
grep -L Zoé *.*; grep -m2 -Hn ' 500 ' access.log | cut -c1-30; grep -qs x missing || echo "rc $?"
### rg-globs
rg -n -i --no-heading -g '*.md' -g '*.yaml' 'example\.(com|org)' . | sort | cut -c1-50; rg -l -t json -w sku . | sort
### sort-month-human
printf '2K Mar\n1.5M Jan\n900 Dec\n2K Feb\n' > f; sort -k1,1hr -k2M f
### sort-german-date
tail -n +2 windows.csv | sort -t';' -k1.7,1.10nr -k1.4,1.5nr -k1.1,1.2nr | cut -d';' -f1,2
### sort-unique-key
sed 1d sales.csv | sort -t, -s -u -k3,3 | cut -d, --output-delimiter=' ' -f1,3-4
### join-anti
join -v1 <(jq -r '.[].sku' products.json | sort) <(jq -r '.data[].items[].sku' orders.json | sort -u); echo done
### diff-side
cut -f1 staff.tsv > a; sed '2d;$s/$/!/' a > b; diff -y -W 30 a b; diff -q a b; diff <(cat a) a && echo equal
### patch-roundtrip
cp report.md r2.md; sed -i 's/n\/a/unknown/' r2.md; diff -u report.md r2.md > p.diff; patch report.md < p.diff; cmp report.md r2.md && patch -R -s report.md p.diff && grep -c n/a report.md
### tr-slug
head -1 report.md | tr -cs '[:alnum:]' '-' | tr '[:upper:]' '[:lower:]' | sed 's/^-//;s/-$//'; echo; tr -cd , < sales.csv | wc -c
### column-csv
head -4 sales.csv | column -t -s, -R 5,6; seq 12 | paste - - - - | column -t
### head-tail-bytes
head -n -20 sales.csv | tail -n 2; tail -n +2 -q staff.tsv windows.csv | wc -l; head -c 3 windows.csv | xxd -p
### numfmt-money
cut -f3 staff.tsv | numfmt --header --to=si --round=nearest; echo 1.5G | numfmt --from=iec
### date-month-ends
for m in 1 2 3; do date -d "2024-$m-01 +1 month -1 day" '+%F %B Q%q'; done; date -u -d @1741597865 --iso-8601=seconds
### date-log
date -d "$(head -1 access.log | sed -E 's#.*\[([0-9]+)/(\w+)/([0-9]+):([^]]+)\].*#\1 \2 \3 \4#')" +%s; TZ=America/Los_Angeles date -d '2025-03-09T10:30Z' '+%l:%M %p %Z'
### bc-total
echo "scale=2; ($(sed 1d sales.csv | cut -d, -f5,6 | tr , '*' | paste -sd+)) / 1.19" | bc; echo 'obase=16; 2^64' | bc
### bash-case-loop
for f in *; do case $f in *.csv|*.tsv) k=table;; *.json*) k=json;; *) continue;; esac; printf '%-14s %-6s %5s\n' "$f" $k "$(wc -c <"$f")"; done
### bash-fd-read
exec 3< sales.csv; IFS=, read -u3 -a h; IFS=, read -u3 -a r; exec 3<&-; for i in ${!h[@]}; do echo "${h[i]}=${r[i]}"; done
### bash-cents
t=0; while IFS=, read -r d _ _ _ q p; do [[ $d == date ]] && continue; t=$((t + q * 10#${p/./})); done < sales.csv; printf '%d.%02d\n' $((t/100)) $((t%100))
### bash-getopts
cat > s.sh <<'EOF'
#!/usr/bin/env bash
set -eu; n=1
while getopts n:v o; do case $o in n) n=$OPTARG;; v) echo verbose;; esac; done; shift $((OPTIND-1))
head -n "$n" "${1:?file}"
EOF
chmod +x s.sh; ./s.sh -vn 2 staff.tsv; ./s.sh 2>/dev/null || echo "failed $?"
### bash-pages
for p in 0 1 2; do jq -c --argjson p $p '.data[$p*3:$p*3+3]' orders.json > "page_$p.json"; done; jq -s 'add|length' page_*.json; rm page_?.json; ls | wc -l
### bash-tmp-trap
t=$(mktemp -d); trap 'rm -rf "$t"' EXIT; cp *.csv "$t"; (cd "$t" && md5sum *.csv > sums && md5sum -c sums)
### bash-herestring
line=$(sed -n 3p contacts.csv); IFS=, read -r id name rest <<< "$line"; echo "${#name} ${name:0:2} ${name#* } ${rest//[^0-9]/}"
### bash-group-redirect
{ echo '# Report'; echo; for r in North South; do echo "## $r"; grep -c ",$r," sales.csv; done; } | tee r.md | wc -l; cat -n r.md | tail -2
### bash-pipefail
set -o pipefail; jq .x nope.json 2>/dev/null | sort; echo "rc=$?"; ! grep -q zzz sales.csv && echo absent
### bash-background
for r in North West; do (grep -c $r sales.csv > $r.n) & done; wait; paste North.n West.n
### bash-printf-v
printf -v row '%s,' a "b c" 'é'; echo "${row%,}"; printf '%5s|%-5s|%05.1f|%x|%b\n' é ab 3.14159 255 'a\tb'
### find-rename
mkdir -p d/e; cp report.md "d/my file.md"; cp report.md d/e/x.md; find d -name '*.md' -print0 | sort -z | while IFS= read -r -d '' f; do mv "$f" "${f%.md}.txt"; done; find d -type f | sort
### find-sed
mkdir s; cp *.json s; grep -rl TEA-01 s | xargs sed -i 's/TEA-01/TEA-99/g'; grep -rc TEA-99 s | sort; find s -newer sales.csv -type f -delete; rmdir s && echo gone
### gzip-jsonl
gzip -c events.jsonl > e.gz; zcat e.gz | jq -r .level | sort | uniq -c; gzip -t e.gz && echo ok; python3 -c "import gzip;print(len(gzip.open('e.gz','rt').readlines()))"

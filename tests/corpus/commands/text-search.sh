### lookbehind
grep -oP '(?<=")[A-Z]+' access.log | sort | uniq -c

### keep
grep -oP '"ms":\K\d+' events.jsonl | paste -sd+

### non-ascii
grep -nP '[^\x00-\x7F]' staff.tsv; LC_ALL=C grep -cP '[\x80-\xFF]' staff.tsv

### across-lines
grep -Pzo '(?s)"meta".*?\[' orders.json | tr '\0' '\n'

### word-ignoring-case
grep -iw 'ZOÉ' staff.tsv contacts.csv

### patterns-from-file
printf 'North\nWest\n' > p; grep -vwFf p sales.csv

### no-patterns
: > p; grep -cf p sales.csv; grep -cvf p sales.csv

### context
grep -n -B1 -A2 error events.jsonl | cut -c1-40

### bare-context
grep -1 --no-group-separator 2025-02 sales.csv

### first-with-context
grep -m1 -A1 Ada sales.csv

### offsets
grep -ob 'Zoé' staff.tsv contacts.csv

### recursive
grep -rn --include='*.?sv' --exclude='sales*' Ada . | sort

### pruned
mkdir -p a/x b; echo hi | tee a/x/f a/g b/h > /dev/null; grep -rl --exclude-dir=x '^hi$' | sort

### without-match
grep -L Ada *.csv

### nul-names
grep -lZ Ada *.?sv | tr '\0' '|'

### binary
printf 'a\0b\n' > f; grep a f; echo $?; grep -c a f; grep -I a f; echo $?; grep -a a f | od -c

### invalid-line
printf 'a\377\na\n' > f; grep a f; grep -a a f | od -c

### crlf-anchor
grep -c '0$' windows.csv; grep -c $'0\r$' windows.csv

### quiet-despite-error
grep -qs Ada nothing sales.csv; echo $?; grep -sc Ada nothing sales.csv; echo $?

### dash-pattern
grep -c -e -01- -e -5 sales.csv

### egrep-fgrep
egrep -c 'North|South' sales.csv; fgrep -c '$ (' report.md

### bad-regex
grep '\(' sales.csv

### rg-walk
rg -n Björn --sort path

### rg-globs
rg -l Ada -g '*.{csv,tsv}' -g '!staff*' --sort path

### rg-types
rg --files -t json -t md --sort path

### rg-replace
rg -o -r '$3/${m}' '(\d{4})-(?P<m>\d\d)-(\d\d)' staff.tsv

### rg-smart-case
rg -Sc zoé staff.tsv; rg -Sc ZOÉ staff.tsv

### rg-multiline
rg -Un '"meta".*\n.*\[' orders.json; rg -Uc --multiline-dotall '"sku".*?"name"' products.json

### rg-multiline-replace
rg -U -r ' ' '\n +' config.yaml

### rg-needs-multiline
rg 'a\nb' sales.csv

### rg-bom-crlf
rg --crlf -n '^Datum.*s$' windows.csv

### rg-utf16
iconv -t UTF-16 staff.tsv > wide; rg -n Zoé wide

### rg-heading
rg --heading -n -C1 Björn --sort path

### rg-vimgrep
rg --vimgrep -w Ada staff.tsv

### rg-stdin
cut -f2 staff.tsv | rg -nv Sales

### rg-binary
printf 'a\0needle\n' > f; rg needle; echo $?; rg needle f; rg -ac needle

### rg-long-lines
rg -M 40 -m2 GET access.log; rg -M 20 --max-columns-preview -m1 GET access.log

### rg-json
rg --json -A1 Björn staff.tsv | grep -v elapsed

### rg-ignore-files
mkdir -p d/.git d/s/n d/b; cd d; printf 'n/\n*.log\n!k.log\n/b\n' > .gitignore; echo 'x*' > s/.ignore; touch a.log k.log s/n/a s/xa s/y b/c .h s/b; rg --files --sort path; rg --files --hidden --sort path; rg -u --files --sort path; cd s; rg --files --sort path

### rg-gitignore-needs-repository
mkdir d; cd d; echo a > .gitignore; touch a; rg --files

### many-strings
seq 5 7 2000 > ids; seq 3000 | sed 's/.*/é& id=&0/' > f; for o in -F -wF -vw -x; do grep -c $o -f ids f; done; rg -cwf ids f; grep -of ids f | tail -2

### many-strings-ignoring-case
seq -f 'Key%g' 2 2 200 > ids; seq -f 'a KEY%g' 300 | grep -ciwf ids; (echo; cat ids) | grep -cFf - sales.csv

### many-patterns
seq -f '^10.0.%g.1$' 3 3 300 > p; seq -f '10.0.%g.1' 400 > f; echo 10x0x3x1 >> f; grep -cf p f; tr -d '^$' < p | rg -o -r '<$0>' -f - f | tail -2

### late-nul
mkdir d; (seq 60000; printf 'x\0y\n77\n') > d/f; grep -x 77 d/f; grep -cx 77 d/f; rg -x 77 d; rg -x 77 d/f; rg -cx 77 d; rg -lx 77 d

### context-in-a-cluster
grep -hn1 Björn staff.tsv

### rg-match-in-last-context
rg -n -m1 -A3 Ada staff.tsv; rg -n -m1 -A2 Ada sales.csv
### rg-encoding
printf 'caf\xe9 \x80\n' > f; rg -E latin1 café f; rg -E windows-1252 -c € f; echo 日本 | iconv -t sjis | rg -E shift_jis 本
### rg-encoding-marks
iconv -t utf-16le sales.csv > v; rg -E utf-16le -c Zoé v; rg -E none -c ^Datum windows.csv; rg -E latin1 -c Grüntee windows.csv
### rg-encoding-unknown
rg -E nonsense x sales.csv

### crlf-last-column-sum
sed 's/$/\r/' sales.csv > w.csv; awk -F, 'NR>1{s+=$6; if ($6=="19.99") n++; if ($6>100) b++} END{print s, n+0, b+0}' w.csv
### crlf-join
printf 'a,1\r\nb,2\r\nc,3' > l; printf 'a,x\r\nc,y\r\n' > r; join -t, -a1 -e NA -o 0,1.2,2.2 l r | cat -A
### crlf-sort-numeric
printf 'x;10\r\ny;9\r\nz;\r\nw;-1,5\r\nv;9' | sort -t';' -k2,2n -s | od -c | head
### crlf-read-loop
while IFS=';' read -r d a m p || [ -n "$d" ]; do p=${p%$'\r'}; p=${p//./}; printf '%s|%s|%s\n' "${d#$'\xef\xbb\xbf'}" "$a" "${p/,/.}"; done < windows.csv
### crlf-detect
for f in *.csv *.tsv; do printf '%s %s %s\n' "$f" "$(grep -c $'\r$' "$f")" "$(head -c3 "$f" | xxd -p)"; done
### crlf-uniq-mixed
printf 'a\r\na\nb\r\nb\r\nb' | uniq -c | cat -v; printf 'a\r\na\nb\r\nb\r\nb' | tr -d '\r' | uniq -c
### crlf-paste
printf 'a\r\nb\r\n' > x; printf '1\n2\n3' > y; paste -d, x y | sed -n l
### crlf-jq-raw
jq -Rn '[inputs | rtrimstr("\r") | split(";")] | .[0] as $h | .[1:] | map([$h, .] | transpose | map({(.[0]): .[1]}) | add)' -c windows.csv
### crlf-awk-rs
awk 'BEGIN{RS="\r?\n"; FS=";"; OFS="\t"} NR==1{sub(/^\xef\xbb\xbf/,"")} {$1=$1; print NR, $1, $NF, length(RT)}' windows.csv
### cr-only-file
printf 'a,b\r1,2\r3,4\r' > mac.csv; wc -l < mac.csv; tr '\r' '\n' < mac.csv | awk -F, 'NR>1{s+=$2}END{print s}'; awk -v RS='\r' 'END{print NR}' mac.csv
### crlf-grep-anchors
grep -c '[0-9]$' windows.csv; grep -cE '[0-9]\s*$' windows.csv; grep -oP '[\d.,]+(?=\r?$)' windows.csv; grep -x 'Datum.*' windows.csv | wc -l
### crlf-xargs
printf 'sales.csv\r\nstaff.tsv\r\n' | tr -d '\r' | xargs wc -l; printf 'a\r\nb\r\n' | xargs -I{} echo '[{}]' | cat -A
### crlf-column
sed '1s/^\xEF\xBB\xBF//' windows.csv | column -t -s';' | cat -A | head -3
### crlf-diff
printf 'a\r\nb\r\nc\r\n' > x; printf 'a\nB\nc\n' > y; diff --strip-trailing-cr x y; diff -qb x y; diff -iw x y && echo same
### crlf-sqlite-import
sqlite3 :memory: '.mode csv' '.separator ;' '.import windows.csv t' '.mode list' "select hex(name) from pragma_table_info('t') limit 1" "select sum(Menge * replace(replace(Preis,'.',''),',','.')) from t"
### crlf-heredoc-mapfile
mapfile -t rows < windows.csv; rows=("${rows[@]%$'\r'}"); echo "${#rows[@]}"; printf '%s\n' "${rows[@]: -2}" "${rows[0]:0:3}"
### nonl-cat-many
printf 'h\n1' > a.x; printf 'h\n2' > b.x; : > c.x; cat *.x; echo; awk 'FNR>1||NR==1' *.x; tail -qn+2 *.x; echo; sed -s 1d *.x; echo; grep -hv h *.x
### nonl-head-tail
printf '1\n2\n3' > f; head -n -1 f; tail -n1 f; echo; tail -c2 f; echo; tac f; echo; rev f; echo; nl f; sort -r f; wc f
### nonl-append-fix
printf 'a\nb' > f; : > e; for x in f e; do [ -n "$(tail -c1 $x)" ] && echo >> $x; sed -i -e '$a\' $x; wc -c < $x; done
### nonl-cut-fold
printf 'a,b\nc,d' > f; cut -d, -f2 f; fold -w2 f; echo '|'; expand f; echo '|'; uniq f; paste -s f; comm -12 f f
### nonl-sed-append
printf 'a\nb' | sed '$a total'; printf 'a\nb' | sed 'i x'; echo; printf 'a\nb' | sed -n p; echo; printf 'a\nb' | sed 'N;s/\n/,/'; echo; printf 'a' | sed G
### nonl-diff-patch
printf 'a\nb' > x; printf 'a\nb\nc\n' > y; diff -u --label x --label y x y | tee p; patch -s x p; cmp x y && echo same; patch -sR x p; od -c x
### nonl-split
seq 7 | head -c -1 > f; split -l 3 -d --additional-suffix=.txt f part_; wc -lc part_*; cat part_* | cmp - f && echo whole
### nonl-jsonl
printf '{"a":1}\n\n{"a":2}' | jq -s 'map(.a)|add'; printf '{"a":1}\n\n{"a":2}' | jq -R 'fromjson? | .a'; printf 'x\ny' | jq -Rsc 'split("\n")'
### empty-awk-average
: > e.csv; awk -F, '{s+=$2} END{print NR ? s/NR : "n/a", s+0, s, NF, "[" $0 "]", FILENAME}' e.csv
### empty-first-file-join
: > ids; awk -F, 'NR==FNR{k[$1];next} !($2 in k)' ids sales.csv | wc -l; grep -vFf ids sales.csv | wc -l; grep -cFf ids sales.csv; join ids ids | wc -c; comm -3 ids <(echo a)
### empty-jq
: > e.json; jq . e.json; echo $?; jq -s 'add // 0' e.json; jq -e . e.json; echo $?; jq -n '[inputs]|length' e.json
### empty-everything
: > e; for c in sort uniq 'uniq -c' tac rev nl 'paste -sd,' 'column -t' 'cut -f1' 'fold' 'wc' 'md5sum' 'base64' 'shuf' 'fmt' 'od -c' 'tail -n+2' 'xargs echo' 'xargs -r echo'; do printf '%s: ' "$c"; $c < e | od -An -c | tr -d ' \n'; echo; done
### empty-header-only
head -1 sales.csv > h.csv; tail -n+2 h.csv | cut -d, -f5 | paste -sd+ | bc; sqlite3 -json :memory: '.import --csv h.csv t' 'select * from t' 'select count(*) n, sum(qty) s from t'
### empty-glob
shopt -s nullglob; fs=(in/*.csv); echo ${#fs[@]}; set -u; for f in "${fs[@]}"; do echo $f; done; cat "${fs[@]}" </dev/null | wc -l; ls *.none | wc -l
### empty-split-gzip
: > e; split -l5 e p_; ls p_* 2>/dev/null | wc -l; gzip -c e | gunzip | wc -c; tar cf t.tar e; tar tf t.tar; find . -empty -type f
### empty-fields-read
printf 'a\t\tc\n\tb\t\n' | while IFS=$'\t' read -r x y z; do echo "[$x][$y][$z]"; done; printf 'a,,c,\n' | { IFS=, read -ra f; echo ${#f[@]}; }
### empty-lines-paragraphs
printf '\n\nname: a\nage: 3\n\n\n\nname: b\n \nage: 4\n' | awk -v RS= -F'\n' '{print NR, NF, $1}'; printf 'a\n\n\n\nb\n\n' | cat -s | sed -e :a -e '/^\n*$/{$d;N;ba' -e '}'
### pipe-header-then-sort
{ head -1; sort -t, -k5,5nr; } < sales.csv | head -4
### pipe-read-header-then-sort
cat sales.csv | { IFS= read -r h; echo "$h"; sort -t, -k6,6g -k1,1r; } | tail -3
### pipe-sed-unbuffered-header
cat sales.csv | (sed -u 1q; sort -t, -k3,3 -s) | head -4
### pipe-awk-header-sort
awk 'NR==1{print; fflush(); next} {print | "sort -t, -k5,5n"}' sales.csv | head -4
### pipe-awk-sort-then-footer
awk -F, 'NR>1{t[$2]+=$5} END{print "region qty"; c="sort -k2,2nr"; for(k in t) print k, t[k] | c; close(c); print "end"}' sales.csv
### pipe-tee-substitutions
seq 30000 | tee >(wc -l > n) >(awk '{s+=$1}END{print s}' > s) | tail -1; wait; sleep 0.1; cat n s
### pipe-big-head
set -o pipefail; seq 200000 | sed 's/$/,x/' | head -2; echo "${PIPESTATUS[@]}"
### pipe-grep-q-pipefail
set -o pipefail; if seq 300000 | grep -q '^5$'; then echo found; else echo "status $?"; fi
### pipe-chunk-boundary-utf8
yes 'é霧😀,x' | head -20000 | sed 's/霧/霜/' | cut -d, -f1 | tr -d '\n' | wc -mc
### pipe-chunk-boundary-crlf
yes $'ab,"c\r\nd",e\r' | head -30000 | awk --csv '{n[NF]++; l+=length($3)} END{for(k in n) print k, n[k], l}'
### pipe-chunk-boundary-base64
seq 30000 | base64 | base64 -d | gzip | zcat | md5sum; seq 30000 | base64 -w0 | wc -c
### pipe-chunk-boundary-iconv
yes 'Zoé 😀 霧' | head -12000 | iconv -f UTF-8 -t UTF-16LE | iconv -f UTF-16LE -t UTF-8 | uniq -c
### pipe-chunk-boundary-squeeze
{ printf a; head -c 200000 /dev/zero | tr '\0' ' '; echo b; } | tr -s ' ' | od -c
### pipe-long-line
seq 40000 | paste -sd, | tee one | cut -d, -f39999-; awk -F, '{print NF}' one; grep -o ',3999[0-9]' one | wc -l; rev one | cut -c1-11; fold -w 70000 one | wc -l
### pipe-tail-big
seq 100000 | tail -n 3; seq 100000 | tail -c 8; seq 100000 | head -n -99998; seq 100000 | tail -n +99999; seq 100000 | head -c -588890
### pipe-multichar-rs
seq 20000 | sed 's/$/\n---/' | awk -v RS='\n---\n' '{s+=$1} END{print NR, s}'
### pipe-two-streams-paste
paste -d, <(seq 30000) <(seq 30000 | tac) <(yes x | head -29999) | tail -2
### pipe-comm-big
comm -3 <(seq 20000 | sort) <(seq 3 20002 | sort)
### pipe-join-big
join -t, <(seq -f '%05g,a' 15000) <(seq -f '%05g,b' 7 5000 30000)
### pipe-while-inner-stdin
printf 'a\nb\nc\n' | while read -r x; do echo "$x"; cat > /dev/null; done; printf 'a\nb\nc\n' | while read -r x; do jq -n --arg x "$x" -c '{$x}'; awk 'BEGIN{}'; sqlite3 :memory: 'select 1'; done
### pipe-read-two-files
cut -d, -f1 sales.csv | head -3 > a; cut -f1 staff.tsv > b; while read -r x <&3 && read -r y <&4; do echo "$x $y"; done 3<a 4<b
### pipe-batches-mapfile
seq 7 | while mapfile -t -n 3 b && ((${#b[@]})); do (IFS=,; echo "[${b[*]}]"); done
### pipe-batches-head-file
seq 7 > f; { head -n2 > a; head -n2 > b; cat > c; } < f; paste a b c
### pipe-lastpipe
n=0; seq 5 | while read x; do n=$((n+x)); done; echo $n; shopt -s lastpipe; seq 5 | while read x; do n=$((n+x)); done; echo $n
### pipe-stderr-order
{ echo a; echo b >&2; cat nosuch; echo c; } 2>&1 | sed 's/^/> /'
### pipe-xargs-batches
seq 10 | xargs -n4 | tr ' ' ,; printf 'a b\n"c d" e\n' | xargs -L1 printf '<%s>'; echo; printf "it's\nx y\n" | xargs -d'\n' printf '<%s>\n'
### pipe-xargs-sh
ls *.csv | xargs -I{} sh -c 'echo "$1: $(($(wc -l < "$1") - 1))"' _ {}; find . -name '*.json*' -print0 | sort -z | xargs -0 -n2 echo
### pipe-function-filter
body() { IFS= read -r h; printf '%s\n' "$h"; "$@"; }; cat sales.csv | body grep Zoé | body sort -t, -k5nr | body head -2 | cut -d, -f3,5
### pipe-group-append
for r in North West; do grep ",$r," sales.csv | head -2; done >> out.csv; { echo h; cat out.csv; } > t && mv t out.csv; cat out.csv
### pipe-exec-log
exec 3>&1 > >(tee log >/dev/null) 2>&1; echo one; echo two >&2; exec >&3 2>&3; wait $!; cat log
### pipe-python-filter
seq 20000 | python3 -c 'import sys
for l in sys.stdin: print(int(l)*2)' | tail -1
### pipe-jq-first
seq 50000 | jq -n 'first(inputs | select(. % 977 == 0))'; seq 5 | jq -c '[., input? // null]'
### pipe-status-assign
set -e; n=$(grep -c nomatch sales.csv || true); echo "$n"; m=$(grep nomatch sales.csv | wc -l); echo "$m"; set -o pipefail; m=$(grep nomatch sales.csv | wc -l); echo never
### pipe-dev-stdin
cut -d, -f3 sales.csv | sort -u | grep -Ff /dev/stdin staff.tsv | cut -f1; echo Ada | awk 'NR==FNR{k[$1];next} $1 in k' - FS='\t' staff.tsv; echo x | cat - <(echo y) - | wc -l
### pipe-paste-dashes
seq 7 | paste -d',;' - - -; seq 30000 | paste - - | tail -1
### pipe-awk-getline-cmd
awk -F'\t' 'NR>1 && NR<4{c="date -d " $4 " +%a"; c | getline d; close(c); print $1, d}' staff.tsv
### pipe-split-output-files
awk -F, 'NR==1{h=$0;next} {f=tolower($2) ".csv"; if(!(f in s)){s[f]; print h > f} print > f}' sales.csv; wc -l north.csv south.csv east.csv west.csv
### pipe-sort-merge
sort -m -n <(seq 1 3 10) <(seq 2 3 10) - <<< $'3\n4' | uniq -c | awk '{printf "%s:%s ", $2, $1}'
### pipe-background-parts
for i in 1 2 3; do (seq $((i*1000)) | awk '{s+=$1}END{print s}' > part$i) & done; wait; cat part? | paste -sd+ | bc
### csv-fpat
awk -v FPAT='([^,]*)|("([^"]|"")*")' '{print NF, $5}' contacts.csv
### csv-requote
awk --csv 'function q(s){if(s~/[",\n]/){gsub(/"/,"\"\"",s); s="\"" s "\""} return s} {print q($2) "," q($6)}' contacts.csv
### csv-ragged-report
printf 'a,b,c\n1,2\n1,2,3,4\n\n1,2,3\n' | awk -F, 'NR==1{n=NF} NF!=n{printf "line %d: %d fields\n", NR, NF} {NF=n; print}' OFS=,
### csv-trim-fields
printf ' a , b\t,c \n1,  ,3\n' | sed -E 's/[[:space:]]*,[[:space:]]*/,/g; s/^\s+|\s+$//g'; printf ' a , b\n' | awk -F' *, *' '{print "[" $1 "]" $2}'
### csv-fill-down
printf 'g,v\nA,1\n,2\nB,3\n,\n' | awk 'BEGIN{FS=OFS=","} $1==""{$1=p} {p=$1} $2==""{$2=0} 1'
### csv-fill-empty-sed
printf 'a,,,b,\n,x,,,\n' | sed ':a; s/,,/,NA,/; ta; s/^,/NA,/; s/,$/,NA/'
### csv-commas-in-quotes-sed
sed -E ':a; s/^(([^"]*"[^"]*")*[^"]*"[^",]*),/\1;/; ta' contacts.csv | cut -d, -f5
### csv-transpose
head -3 sales.csv | awk -F, '{for(i=1;i<=NF;i++) r[i]=(NR>1?r[i] ",":"") $i} END{for(i=1;i in r;i++) print r[i]}'
### csv-column-index
n=$(head -1 sales.csv | tr , '\n' | grep -nx qty | cut -d: -f1); cut -d, -f"$n" --complement sales.csv | head -2; cut -d, -f6,1 --output-delimiter=' | ' sales.csv | sed -n 2p
### csv-dedupe-keep-last
tac sales.csv | awk -F, '!s[$2,$3]++' | tac | cut -d, -f1-3; sort -t, -u -k2,2 sales.csv
### csv-leading-zeros
printf '007,1e3,0x1A,+5,.5,1_000,010\n' | awk -F, '{for(i=1;i<=NF;i++) printf "%s=%s/%d ", $i, $i+0, $i==$i+0; print ""; $2=$2; print}'; echo $((10#007 + 10#09))
### csv-big-ids
printf '9007199254740993,1\n9007199254740992,2\n12345678901234567890,3\n' > f; awk -F, '{print $1, $1+0, ($1==9007199254740992); s[$1]} END{print length(s)}' f; sort -n f; sort -nu f | wc -l
### csv-money-rounding
printf '%s\n' 1.005 2.675 0.125 -0.004 1e6 1234567.891 | awk '{printf "%.2f %s %d %s\n", $1, $1*1, $1*100, $1*100}'; printf '%.2f\n' 1.005 2.675 0.125 -0.004
### csv-currency-clean
printf '$1,200.50\n(300.00)\n€ 45\n-£7.5\n12%%\nN/A\n' | awk '{n=$0; neg=n~/^\(|^-/; gsub(/[^0-9.]/,"",n); print n==""?"NA":(neg?-n:n+0)}'
### csv-thousands
echo 1234567.5 | sed -E ':a;s/^([0-9]+)([0-9]{3})/\1,\2/;ta'; printf "%'d\n" 1234567; awk 'BEGIN{printf "%\047.2f\n", 1234567.5}'; numfmt --grouping 1234567; numfmt --to=si --format=%.1f 1234567
### csv-median-percentile
tail -n+2 sales.csv | cut -d, -f5 | sort -n | awk '{a[NR]=$1} END{print NR%2?a[(NR+1)/2]:(a[NR/2]+a[NR/2+1])/2, a[int(NR*.95+.999)]}'
### csv-dates-dmy-sort
tail -n+2 windows.csv | sort -t';' -k1.7,1.10nr -k1.4,1.5nr -k1.1,1.2nr | cut -d';' -f1
### csv-dates-normalise
printf '%s\n' 3/7/2025 '2025-03-07T10:00:00+02:00' '7 Mar 2025' 'March 7, 2025 3pm' 20250307 '07-Mar-25' @1741305600 'Fri, 07 Mar 2025 23:30:00 -0500' | date -f - '+%F %R'
### csv-dates-invalid
for d in 2025-02-29 2024-02-29 13/01/2025 '' 2025-1-5 31.12.2025; do date -d "$d" +%Y >/dev/null 2>&1 && echo "ok $d" || echo "bad $d"; done
### csv-excel-serial
for n in 45658 45717; do date -ud "1899-12-30 + $n days" +%F; done; awk 'BEGIN{print strftime("%F %T", (45658.75-25569)*86400, 1)}'
### csv-month-ends
for m in 01 02 12; do date -d "2024-$m-01 +1 month -1 day" +'%F %G-W%V %j Q%q'; done; date -d '2025-01-31 +1 month' +%F; echo $(( ($(date -d 2025-03-31 +%s) - $(date -d 2025-01-01 +%s)) / 86400 ))
### csv-full-outer-join
join -t, --header -a1 -a2 -o auto -e - <(printf 'k,a\n1,x\n2,y\n2,z\n') <(printf 'k,b,c\n2,p,q\n3,r\n')
### csv-join-tabs-unicode
join -t$'\t' -1 2 -2 1 -o 1.1,0,2.2 <(tail -n+2 sales.csv | cut -d, -f1,3 | tr , '\t' | sort -t$'\t' -k2,2 -k1,1) <(tail -n+2 staff.tsv | sort) | sed -n '1p;$p;$='
### csv-join-unsorted
join <(printf 'b 1\na 2\n') <(printf 'a 3\nb 4\n') 2>/dev/null; echo $?
### csv-to-markdown
head -3 sales.csv | sed 's/,/ | /g; s/.*/| & |/; 1{p;s/[^|]\+/---/g}'
### csv-to-json-jq
head -3 sales.csv | jq -Rsc 'split("\n") | map(select(length>0) | split(",")) | .[0] as $k | .[1:][] | [$k, map(tonumber? // .)] | transpose | map({key:.[0], value:.[1]}) | from_entries'
### csv-split-with-header
tail -n+2 sales.csv | split -l 10 -a1 --numeric-suffixes=1 - c_; for f in c_*; do sed -i "1i $(head -1 sales.csv)" "$f"; done; head -n2 c_*
### csv-split-even refused: -n r/2 is not supported
split -n l/3 sales.csv p; wc -l pa?; split -n r/2 sales.csv r; head -n1 ra?; split -C 300 sales.csv s; wc -c sa?
### csv-melt
printf 'id,jan,feb\na,1,\nb,3,4\n' | awk -F, 'NR==1{split($0,h);next}{for(i=2;i<=NF;i++) if($i!="") print $1,h[i],$i}' OFS=,
### csv-explode
printf 'a,x;y;;z\nb,\n' | awk -F, '{n=split($2,p,";"); for(i=1;i<=n;i++) print $1 "," p[i]; if(!n) print $1 ","}'
### csv-fixed-width
printf 'Zoé   0012.50Lyon\nAda   0100.00\n' > f; awk -v FIELDWIDTHS='6 7 *' '{print NF, $1 "|" $2+0 "|" $3}' f; cut -c7-13 f
### csv-pipe-delimited
printf 'a|b||c\n' > f; awk -F'|' '{print NF}' f; awk -F'\\|\\|' '{print $2}' f; awk -F'[|]+' '{print NF}' f; tr '|' '\t' < f | cut -f4; sed 's/|/\t/2' f
### csv-nul-bytes
printf 'a,b\0\n1,\0002\n' > f; tr -d '\000' < f; grep -ac , f; grep 1 f; awk -F, '{print length($2)}' f; sed 's/\x0//g' f; cut -d, -f2 f | od -c
### csv-latin1-grep
printf 'name\nZo\xe9\nAda\n' > f; grep -c . f; grep -a Zo f | od -c; grep -axv '.*' f | wc -l; iconv -f utf8 -t utf8 f >/dev/null 2>&1 || echo notutf8; iconv -f latin1 -t utf8 f | sort; sed 's/.*/[&]/' f | od -c
### csv-utf16-export
{ printf '\xff\xfe'; iconv -t UTF-16LE staff.tsv; } > u.txt; file -b --mime-encoding u.txt; iconv -f UTF-16 -t UTF-8 u.txt | cut -f1 | paste -sd,
### csv-python-roundtrip
python3 - <<'PY' | cat -A
import csv, sys
rows = list(csv.DictReader(open('windows.csv', encoding='utf-8-sig', newline=''), delimiter=';'))
w = csv.DictWriter(sys.stdout, rows[0], quoting=csv.QUOTE_NONNUMERIC); w.writeheader(); w.writerows(rows[:2])
PY
### csv-sqlite-export
sqlite3 -header -csv :memory: '.import --csv contacts.csv c' "select name, nullif(email,'') e, replace(balance,',','')+0 b, notes from c order by b desc" | cat -A
### csv-sqlite-stdin
grep -v South sales.csv | sqlite3 -tabs :memory: '.import --csv /dev/stdin s' "select strftime('%Y-%m',date) m, printf('%,.2f',sum(qty*price)), round(avg(qty),1), group_concat(distinct rep) from s group by 1"
### csv-running-total
awk -F, -v OFMT=%.2f -v CONVFMT=%.1f 'NR>1&&NR<6{t+=$5*$6; k=t ""; print t, k}' sales.csv
### csv-reorder-update
awk -i inplace -F, -v OFS=, 'FNR==1{print $0,"total";next}{$7=$5*$6}1' sales.csv; sed -n '1p;3p;$p' sales.csv
### csv-compare-versions
sed '3s/,7,/,8,/;5d;$a 2025-04-01,East,Ada,pot,1,1.00' sales.csv > new.csv; diff sales.csv new.csv | grep '^[<>]'; diff --unchanged-line-format= --old-line-format='-%dn ' --new-line-format='+%dn ' sales.csv new.csv; echo; grep -vxFf sales.csv new.csv
### csv-duplicates
cut -d, -f2,3 sales.csv | sort | uniq -cd | sort -k1,1nr -k2 | head -3; printf 'A 1\na 2\nb 3\n' | uniq -iD -w1; printf '1 x\n2 x\n3 y\n' | uniq -f1 -u
### csv-sample-every
sed -n '1p;2~8p' sales.csv | cut -c1-10; awk 'NR%10==0' sales.csv | wc -l; shuf -n3 sales.csv | wc -l
### csv-mask-emails
sed -E 's/([[:alnum:]])[[:alnum:]._-]*@/\1***@/; s/\b(\w)(\w*)/\u\1\2/3' contacts.csv | cut -d, -f2,3
### csv-sort-mixed
printf '%s\n' 10 9 '' NA -3 1e2 ' 5' +4 1,000 .5 -0 0 > f; sort -n f | paste -sd'|'; sort -g f | paste -sd'|'; sort -V f | paste -sd'|'; sort -nu f | paste -sd'|'
### csv-printf-table
while IFS=$'\t' read -r a b c _; do printf '%-10s|%14.14s|%8s\n' "$a" "$b" "$c"; done < staff.tsv; awk -F'\t' '{printf "%-10s|%.3s\n",$1,$1}' staff.tsv
### csv-column-empty-cells
printf 'a,b,c\n1,,3\n,2,\n霧野,é,x\n' | column -t -s, -o ' | '
### csv-bash-assoc-sum
declare -A q; while IFS=, read -r _ r _ _ n p; do (( q[$r] += n * 10#${p/./} )); done < <(sed 1d sales.csv); for k in $(printf '%s\n' "${!q[@]}" | sort); do printf '%s %d.%02d\n' $k $((q[$k]/100)) $((q[$k]%100)); done
### csv-bc-precise
tail -n+2 sales.csv | cut -d, -f5,6 | tr , '*' | paste -sd+ | sed 's/.*/scale=4; t=&; t; t\/24; t%7; -1\/3/' | bc
### csv-assoc-order
declare -A c; for r in $(cut -d, -f4 sales.csv); do c[$r]=$(( ${c[$r]:-0} + 1 )); done; for k in "${!c[@]}"; do echo "$k ${c[$k]}"; done
### csv-awk-order
awk -F, '{c[$3 "/" $4]++} END{for(k in c) printf "%s=%d ", k, c[k]}' sales.csv
### csv-awk-order-ids
awk '{c[$10]++} END{for(k in c) printf "%s ", k}' access.log
### log-per-hour
awk -F'[][]' '{split($2,t,/[\/: ]/); h[t[4]]++} END{for(k in h) print k, h[k]}' access.log | sort | while read h n; do printf '%s %s\n' $h "$(printf '#%.0s' $(seq $n))"; done
### log-agents
cut -d'"' -f6 access.log | sort | uniq -c | sort -rn | sed -E 's/^ *([0-9]+) (.*)/"\2",\1/'
### log-regex-bash
re='^([0-9.]+) [^[]*\[([^]]+)\] "([A-Z]+) ([^ ?]+)(\?[^ ]*)? [^"]*" ([0-9]{3})'; head -4 access.log | while read -r l; do [[ $l =~ $re ]] && echo "${BASH_REMATCH[*]:3}"; done
### log-ip-sort
cut -d' ' -f1 access.log | sort -u -t. -k1,1n -k2,2n -k3,3n -k4,4n; grep -oE '\b([0-9]{1,3}\.){3}[0-9]{1,3}\b' access.log | sort -uV | tail -1
### log-bytes-human
awk '{b[$1]+=$10} END{for(k in b) print k, b[k]}' access.log | numfmt --field=2 --to=iec --padding=7 | sort -k2,2hr -k1,1
### log-time-window
sed -n '/10\/Mar\/2025:10/,/10\/Mar\/2025:11/p' access.log | wc -l; awk '$4>="[10/Mar/2025:10:00" && $4<"[10/Mar/2025:12"' access.log | wc -l
### log-stack-traces
printf '2025 INFO a\n2025 ERROR b\n  at x\n  at y\n2025 INFO c\n2025 ERROR d\n  at z' > l; sed -E ':a;N;s/\n\s+/ | /;ta;P;D' l; echo; grep -A1 -n --no-group-separator ERROR l; grep -Pzo 'ERROR.*(\n\s+.*)*' l | tr '\0' '\n'
### log-ansi-strip
printf '\e[1;31mFAIL\e[0m x\n\e[2K\e[32mok\e[m\n10%%\r100%%\n' | sed -E 's/\x1B\[[0-9;]*[a-zA-Z]//g; s/.*\r//'
### log-logfmt
echo 'ts=1 level=warn msg="a b=c" ms=12.5 empty=' > l; grep -oP '\w+=("[^"]*"|\S*)' l; grep -oP 'ms=\K[\d.]+' l; jq -Rc '[scan("(\\w+)=(\"[^\"]*\"|\\S*)") | {(.[0]): .[1]}] | add' l
### log-rotated-gz
head -10 access.log | gzip > a.2.gz; sed -n 11,20p access.log | gzip -9 > a.10.gz; tail -10 access.log > a.1; zcat -f $(ls -v a.*) | wc -l; zgrep -c ' 500 ' a.*; cat a.*.gz | gunzip | wc -l
### log-apache-date
head -2 access.log | sed -E 's|.*\[([0-9]+)/(\w+)/([0-9]+):([^]]+)\].*|\1 \2 \3 \4|' | TZ=America/New_York date -f - --iso-8601=seconds
### log-url-decode
u='q=caf%C3%A9+au+lait&x=100%25'; u=${u//+/ }; printf '%b\n' "${u//%/\\x}"; jq -rn --arg s 'é &/' '$s|@uri'
### log-url-encode-loop
enc() { local LC_ALL=C s=$1 i c; for ((i=0;i<${#s};i++)); do c=${s:i:1}; case $c in [a-zA-Z0-9.~_-]) printf %s "$c";; *) printf '%%%02X' "'$c";; esac; done; echo; }; enc 'Zoé 霧/a'
### log-context
grep -n -B1 -m2 ' 500 ' access.log | cut -c1-20; grep -c -e GET -e POST access.log events.jsonl; grep -L error *.jsonl *.log
### log-rg
rg -o '"(GET|POST) ([^ ?]+)' -r '$2 $1' access.log | sort | uniq -c | sort -k1nr -k2 | head -3; rg -c --sort path -i 'zoé'; rg -N --passthru 'Ada' -r X staff.tsv | head -2
### log-sessions
awk '{split(substr($4,14),t,":"); s=t[1]*3600+t[2]*60+t[3]; if(!($1 in l)||s-l[$1]>1800) n[$1]++; l[$1]=s} END{for(k in n) print k,n[k]}' access.log | sort -V
### log-syslog-sort
printf 'Mar  3 10:00 a\nFeb 28 09:00 b\nMar 10 08:00 c\nJan  1 00:00 d\n' | sort -k1,1M -k2,2n | tr -s ' ' | cut -d' ' -f4 | paste -sd ''
### log-normalise-messages
jq -r .msg events.jsonl | sed -E 's/[0-9]+/N/g' | sort | uniq -c | sort -s -k1,1nr
### log-csplit
printf 'pre\n== a\n1\n== b\n2\n3' > l; csplit -sz -f sec -b '%d.txt' l '/^==/' '{*}'; tail -v sec*
### log-match-array
gawk 'match($0,/"([A-Z]+) ([^ ]+).*" ([0-9]+) ([0-9]+)/,m){t[m[1]][m[3]]+=m[4]} END{PROCINFO["sorted_in"]="@ind_str_asc"; for(a in t) for(b in t[a]) print a,b,t[a][b]}' access.log
### log-follow-offset
o=$(stat -c%s access.log); echo new >> access.log; tail -c +$((o+1)) access.log; grep -b -o -m1 login access.log; dd if=access.log bs=1 skip=4 count=5 2>/dev/null
### json-flatten-paths
jq -r '.data[0] | paths(scalars) as $p | [($p|map(tostring)|join(".")), getpath($p)] | @tsv' orders.json
### json-union-keys-csv
jq -rs '(map(keys)|add|unique) as $k | $k, (.[:3][] | [.[$k[]]]) | @csv' events.jsonl
### json-ids-kept
jq -c '[.data[] | {id, total}] | .[:2]' orders.json; jq '.data[0].id + 0, (.data[0].id|tostring)' orders.json
### json-loop-base64
for r in $(jq -r '.[:2][] | @base64' products.json); do echo "$r" | base64 -d | jq -r .name; done
### json-loop-nul
jq -j '.[] | .name, "\u0000"' products.json | while IFS= read -r -d '' n; do echo "${#n} $n"; done
### json-eval-sh
eval "$(jq -r '.[0] | @sh "sku=\(.sku) name=\(.name)"' products.json)"; echo "$sku/$name"
### json-bad-lines
printf '{"a":1}\n{bad\n{"a":3}\n' > f; jq -c . f 2>/dev/null; echo $?; jq -Rc 'try fromjson catch {line: input_line_number}' f
### json-bom
printf '\xef\xbb\xbf{"a":"\\u00e9\\ud83d\\ude00"}\r\n' > f; jq -r .a f; jq -ac . f
### json-merge-pages
for p in 1 2 10; do jq -n --argjson p $p '{page:$p, items:[range($p;$p+2)]}' > page$p.json; done; jq -sc 'map(.items[])' page*.json; jq -nc '[inputs | {f: input_filename, n: .page}]' page{1,2}.json
### json-lookup-join
jq -c --slurpfile p products.json 'INDEX($p[0][]; .sku) as $i | .data[:2][] | {ref, names: [.items[]? | $i[.sku].name]}' orders.json
### json-time-buckets
jq -rs 'group_by(.ts[:13])[:3][] | [(.[0].ts | sub("\\.\\d+";"") | fromdate | strftime("%a %H")), (map(.ms // 0) | add / length * 100 | round / 100)] | @tsv' events.jsonl
### json-in-place
t=$(mktemp); STAGE=test jq --indent 1 -S 'del(.data) | .meta.next //= "none" | .env = $ENV.STAGE' orders.json > "$t" && mv "$t" orders.json; cat orders.json
### json-args
jq -nc '$ARGS' --args a 'b c' ''; jq -nc --rawfile t staff.tsv '$t | split("\n") | length'; printf '%s\n' x 'y"z' | jq -R . | jq -sc .
### json-stream
jq -cn --stream 'fromstream(2|truncate_stream(inputs | select(.[0][0]=="data"))) | .ref' orders.json | paste -sd,
### json-tsv-escapes
jq -rn '["a\tb","c\nd","e\\f",null,true] | @tsv' | { IFS=$'\t' read -r a b c d e; printf '%b|' "$a" "$b" "$c" "$d" "$e"; }
### json-built-by-printf
s=$'say "hi"\\\n\ttab'; s=${s//\\/\\\\}; s=${s//\"/\\\"}; s=${s//$'\n'/\\n}; s=${s//$'\t'/\\t}; printf '{"s":"%s"}\n' "$s" | tee /dev/stderr 2>/dev/null | jq .s
### json-sqlite-each
sqlite3 :memory: "select value->>'ref', value->>'id', value->'total' from json_each(readfile('orders.json'), '\$.data') limit 3"
### json-python-tool
head -2 events.jsonl | python3 -m json.tool --json-lines --compact --sort-keys; echo '{"n":"é","x":1.10,"y":1e400}' | python3 -m json.tool
### json-node-lines
node -e 'const rl=require("readline").createInterface({input:process.stdin,crlfDelay:Infinity});let n=0;rl.on("line",l=>console.log(++n,JSON.stringify(l.split(";").at(-1)))).on("close",()=>console.log("done"))' < windows.csv
### json-grep-fallback
grep -o '"ref": *"[^"]*"' orders.json | cut -d'"' -f4 | xargs; sed -n 's/.*"total": \([0-9.]*\),.*/\1/p' orders.json | xargs printf '%.1f '
### json-chunks
jq -c '.data | _nwise(3) | map(.ref)' orders.json 2>/dev/null || jq -c '.data as $d | range(0; $d|length; 3) | $d[.:.+3] | map(.ref)' orders.json
### json-diff-sorted
diff <(jq -S '.[0]' products.json) <(jq -S '.[0] | .sku |= ascii_downcase' products.json); echo $?
### uni-lengths
s='Zoé 霧😀é'; echo ${#s} $(printf %s "$s" | wc -mcL) "${s:4:2}" "${s^^}"; echo "$s" | awk '{print length, index($0,"😀"), toupper($0)}'; expr length "$s"; echo "$s" | rev
### uni-find-non-ascii
grep -nP '[^\x00-\x7F]' staff.tsv | cut -f1; LC_ALL=C grep -c '[^ -~]' contacts.csv; grep -oP '\p{Han}+' contacts.csv; LC_ALL=C grep -cP '[\x80-\xff]' sales.csv
### uni-translit
echo 'Zoé Björn Łódź Škoda İğne straße Ærø “q” – … € ½ № ﬁ Nguyễn' | iconv -f UTF-8 -t ASCII//TRANSLIT
### uni-drop
echo 'Zoé 霧 ok' | iconv -c -f UTF-8 -t ASCII; echo 'Zoé 霧 ok' | tr -cd '\11\12\40-\176'; echo 'Zoé 霧' | iconv -t LATIN1//IGNORE 2>/dev/null | od -An -tx1
### uni-slug
for t in 'Crème Brûlée!' '  A & B / C  ' 'Ünï 2025'; do echo "$t" | iconv -t ascii//TRANSLIT | tr '[:upper:]' '[:lower:]' | tr -cs 'a-z0-9\n' - | sed 's/^-//;s/-$//'; done
### uni-invisible
printf 'a\u200bb\u00a0c\ufeff \u00ad\n' > f; sed 's/\xe2\x80\x8b//g; s/\xc2\xa0/ /g' f | cat -A; sed $'s/[\u200b\ufeff\u00ad]//g' f | cat -A; awk '{print NF}' f; wc -w < f; grep -c 'b[[:space:]]c' f
### uni-smart-quotes
echo '“a” ‘b’ c—d' | sed "s/[“”]/\"/g; s/[‘’]/'/g; y/—/-/"; echo 'é“' | tr 'é' 'e' | od -An -c
### uni-case-insensitive
grep -ic 'ZOÉ' sales.csv; echo 'ÉCOLE straße ıi' | sed 's/.*/\L&/; s/\w\+/\u&/g'; printf 'é\nÉ\ne\nE\n' | sort -f | uniq -ci; awk 'BEGIN{IGNORECASE=1} /BJÖRN/{n++} END{print n}' sales.csv
### uni-sort-order
printf '%s\n' z É a Z 😀 霧 ｱ _ é 10 9 > f; sort f | xargs; awk '{a[NR]=$0""} END{n=asort(a); for(i=1;i<=n;i++) printf "%s ", a[i]; print ""}' f; jq -Rn '[inputs]|sort|join(" ")' f; mkdir d; cd d; xargs touch < ../f; echo *; ls | xargs; [[ ｱ < 😀 ]] && echo less
### uni-word-frequency
grep -oE '\w+' report.md | awk '{print tolower($0)}' | sort | uniq -c | sort -k1,1nr -k2 | head -5; tr -cs '[:alpha:]' '\n' < contacts.csv | sort -u | head -4
### uni-truncate
s='霧野みなも茶畑'; echo "$s" | cut -c1-7 | iconv -c -f utf8 -t utf8; echo "$s" | head -c 6; echo; echo "$s" | grep -o '^.\{3\}'; echo "$s" | sed -E 's/(.{4}).+/\1…/'; printf '%.6s\n' "$s"
### uni-mojibake
echo 'ZoÃ© â€“ BjÃ¶rn' | iconv -f utf-8 -t cp1252; echo 'Zoé' | iconv -f latin1 -t utf-8
### uni-file-names
mkdir in; touch 'in/é a.csv' 'in/b  c.csv' $'in/d\ne.csv' "in/it's.csv"; find in -type f -print0 | sort -z | while IFS= read -r -d '' f; do mv -- "$f" "${f//[^[:alnum:].\/]/_}"; done; ls in
### uni-fold-fmt
echo 'Grüße aus Köln, wo die Größe der Straße überrascht und 霧 fällt.' > f; fold -sw 20 f; fmt -w 24 f
### uni-codepoints
printf '%d %x\n' "'é" "'霧"; printf '\u00e9\U0001F600\n'; echo é霧 | od -An -tx1; echo -n é | xxd -p | xxd -r -p; echo; awk 'BEGIN{printf "%c%c\n", 233, 38695}'
### uni-normalise-python
printf 'e\xcc\x81\né\n' | sort -u | wc -l; printf 'e\xcc\x81\né\n' | python3 -c 'import sys,unicodedata as u; print(u.normalize("NFC", sys.stdin.read()), end="")' | uniq -c
### uni-pad-width
for s in Zoé 霧野 abc; do printf '%s%*s|\n' "$s" $((6 - $(wc -L <<< "$s"))) ''; done; printf '霧\ta\né\tb\n' | expand -t4
### text-html-table
tr -d '\n' < table.html | sed 's/<\/tr>/\n/g' | sed -E 's/<\/t[dh]>/\t/g; s/<[^>]*>//g; s/&amp;/\&/g; s/^\s+|\t$//g' | grep .
### text-xml-fields
grep -oP '(?<=<title>).*?(?=</title>)' catalog.xml; awk -F'</?price>' 'NF>1{s+=$2} END{print s}' catalog.xml; awk -v RS='<' -F'>' '$1=="author"{print $2}' catalog.xml
### text-md-links
grep -oE '\[[^]]+\]\([^)]+\)' report.md | sed -E 's/\[(.*)\]\((.*)\)/\1\t\2/'; awk '/^```/{c=!c} !c&&/^#/{n=length($1); $1=""; printf "%*s-%s\n", 2*(n-1), "", $0}' report.md
### text-template
export NAME='A & B' N=3; printf 'Hi $NAME, ${N} of $5 $UNSET.\n' | envsubst; t='Hi {{n}}'; echo "${t//\{\{n\}\}/$NAME}" "${t//'{{n}}'/"$NAME"}"; sed "s|{{n}}|$NAME|" <<< "$t"
### text-env-file
printf '# c\nA=1\nB="x y"\r\nC=a=b\n\nexport D=4' > .env; while IFS='=' read -r k v || [[ $k ]]; do [[ $k =~ ^(#|$) ]] && continue; printf '%s=%q\n' "${k#export }" "$v"; done < .env; set -a; . ./.env 2>/dev/null; env | grep '^[ACD]=' | sort
### text-ini
printf '[a]\nx = 1\n; c\n[b]\nx=2 ; t\ny = a=b\n' | awk -F' *= *' '/^\[/{s=substr($0,2,length-2);next} /^[^;]/{v=$0; sub(/^[^=]*= */,"",v); print s "." $1 "=" v}'
### text-replace-block
printf 'a\n<!-- s -->\nold\n<!-- e -->\nz\n' > f; head -2 staff.tsv > new; sed -i -e '/<!-- s/,/<!-- e/{//!d}' -e '/<!-- s/r new' f; cat f
### text-slurp-replace
printf 'a,\n b,\n]\n' | sed -z 's/,\n]/\n]/'; printf 'a\nb\nc\n' | sed '$!s/$/,/;1s/^/[/;$s/$/]/'; seq 3 | sed ':a;N;$!ba;s/\n/, /g'
### text-sql-in-list
cut -f1 staff.tsv | sed "1d; s/'/''/g; s/.*/'&'/" | paste -sd, | sed 's/.*/IN (&)/'
### text-heredoc-report
n=$(($(wc -l < sales.csv)-1)); cat <<-EOF
	# Report ($n rows) \$5 `echo x` \n
	$(awk -F, 'NR>1&&NR<4{print "- " $3}' sales.csv)
	EOF
### text-number-lines
printf 'a\n\nb\n' > f; nl f; nl -ba -nrz -w3 -s, f; cat -n f; grep -n '' f; sed = f | paste -d: - -
### text-backslashes
p='C:\new\table\1'; echo "$p"; echo -e "$p"; awk -v p="$p" 'BEGIN{print p}' 2>/dev/null | od -c; read x <<< "$p"; echo "$x"; echo "$p" | tr '\\' /; echo "$p" | xargs; echo "$p" | awk '{gsub(/\\/,"\\\\\\\\")}1'
### text-percent-in-data
printf '50%% off\n-n\n' > f; while read -r l; do echo "$l"; printf '%s\n' "$l"; done < f; awk '{printf "%s%%\n", $1}' f
### text-word-splitting
v='  a  *.tsv  '; echo $v; echo "$v" | xargs; read -r w <<< "$v"; echo "[$w]"; t=${v#"${v%%[![:space:]]*}"}; echo "[${t%"${t##*[![:space:]]}"}]"
### text-seq-formats
seq -w 8 11 | xargs; seq -s, 0 .25 1; seq -f 'id%03g' 2; seq 1000000 1000001; seq -f %g 1000000 1000001; echo {08..11} {a..e..2}; seq 3 1
### text-hash-rows
cut -d, -f3 contacts.csv | sed -n 2,3p | while read -r e; do printf %s "$e" | sha256sum | cut -c1-12; done; sha1sum *.csv > sums; echo x >> sales.csv; sha1sum -c sums 2>/dev/null; echo $?
### files-duplicates
cp sales.csv copy.csv; find . -type f -exec md5sum {} + | sort | uniq -w32 --all-repeated=separate | cut -c35-
### files-inventory
mkdir -p d/{a,b}; cp *.csv d/a; cp *.json d/b; find d -type f -printf '%h %f %s\n' | sort; find d -size +1k -name '*.c*' -o -name 'o*' | sort; du -cb d/a/* | tail -1
### files-archive
mkdir o; cp *.csv o; tar czf o.tgz --exclude='w*' o; tar tzf o.tgz | sort; tar xzOf o.tgz o/sales.csv | wc -l; mkdir x; tar xf o.tgz -C x --strip-components=1; ls x
### files-rename-ext
for f in *.csv; do cp "$f" "${f%.*}_$(date -d 2025-03-01 +%Y%m%d).${f##*.}"; done; basename -s .csv -a *_2025*; cp -n sales.csv contacts.csv; head -c2 contacts.csv
### files-same-in-and-out
cp sales.csv a; sort -o a -r a; head -1 a; cp sales.csv b; grep Ada b > b; wc -c < b; cp sales.csv c; echo "$(sed 1d c)" > c; wc -l < c; cp sales.csv d; { rm d; sed 1,20d > d; } < d; wc -l < d
### files-merge-includes-output
mkdir m; cd m; seq 2 > a.csv; seq 3 > b.csv; awk 'FNR>1' *.csv > all.csv; wc -l < all.csv; tail -qn+2 *.csv > all.csv; cat all.csv | xargs
### files-newer
touch -d 2025-01-01 a.t; touch -d '2025-02-01 12:00' b.t; touch -t 202503010000 c.t; ls -t *.t | xargs; find . -name '*.t' -newermt 2025-01-15 ! -newermt 2025-02-15; date -r b.t +%s; stat -c '%n %y' a.t
### script-strict-mode
set -euo pipefail; trap 'echo "exit $?"' EXIT; count=0; while read -r l; do ((count++)) || true; done < sales.csv; echo $count; f() { local x=$(false); echo in; x=$(false); echo never; }; f
### script-getopts
cat > s.sh <<'S'
#!/usr/bin/env bash
d=,; while getopts ':d:c:h' o; do case $o in d) d=$OPTARG;; c) c=$OPTARG;; *) echo "bad $OPTARG"; exit 2;; esac; done; shift $((OPTIND-1))
cut -d"$d" -f"${c:?}" "${1:--}" | tail -n1
S
chmod +x s.sh; ./s.sh -c3 sales.csv; ./s.sh -d $'\t' -c 2 < staff.tsv; ./s.sh -x; ./s.sh 2>/dev/null; echo $?
### script-validate
printf '1,a@b.co,12\n2,nope,x\n3,,-4\n' | { bad=0; while IFS=, read -r i e n; do [[ $e == ?*@?*.?* ]] || { echo "$i email"; ((++bad)); }; [ "$n" -ge 0 ] 2>/dev/null || echo "$i n $?"; [[ $n -eq 0 ]] && echo "$i zero"; done; exit $bad; }
### script-arrays
a=(b 'a c' '' b); IFS=$'\n' s=($(sort -u <<< "${a[*]}")); unset IFS; declare -p s; unset 'a[1]'; echo "${!a[@]}" "${a[@]/#/-}"; readarray -td, p <<< 'x,y,'; declare -p p
### script-octal-months
for m in 07 08; do echo $((m+1)); done 2>/dev/null; echo "after $?"
printf '%02d\n' 08 2>/dev/null; echo $?; m=09; printf '%02d\n' "${m#0}"
### script-printf-bad-number
printf '%d|' 12.7 '' 1e3 abc ' 4' 2>/dev/null; echo " $?"; printf '%.1f|' 1,5 '' $'2.5\r' 2>/dev/null; echo " $?"
### script-crlf-arithmetic
printf '5\r\n' > n; x=$(cat n); [ "$x" = 5 ] || echo differs; [ "$x" -eq 5 ] 2>/dev/null; echo $?; expr "$x" + 1 2>/dev/null; echo $?; seq "$x" 2>/dev/null | wc -l; head -n "$x" sales.csv 2>/dev/null | wc -l
### script-duration
for s in 59 3661 90061; do printf '%dd %02d:%02d:%02d ' $((s/86400)) $((s%86400/3600)) $((s%3600/60)) $((s%60)); date -ud @$s +%T; done; printf '%(%F)T\n' 1741305600
### script-dst
for t in '2025-03-30 00:30 UTC' '2025-03-30 01:30 UTC'; do TZ=Europe/Berlin date -d "$t" '+%R %Z'; done; date -d 'TZ="Asia/Kolkata" 2025-01-01 05:30' +%s; date -d '2025-03-10T08:09:25.666Z' +%s%3N; date -d '2025-03-10 10:00 + 1 hour' +%R
### script-awk-uninitialised
printf 'a -5\na -2\nb x\n' | awk '{if($2>m[$1]) m[$1]=$2; if(min==""||$2<min) min=$2} END{print "[" m["a"] "]", m["b"], min; print 1/3, 1e6*1e6, 0.1+0.2, 100000*3.3, -0, int(-2.7), 2^53+1, log(0)}'
### script-awk-nan-strings
printf 'nan\nNaN\ninf\n+inf\n-nan\nInfinity\n1d3\n1e\n' | awk '{printf "%s ", $1+0} END{print ""}'; printf '3\nnan\n-inf\n1\n' | sort -g | xargs

### shell-sed-literal-inplace
sed -i 's/pending/保留中/g' report.md && cat report.md

### shell-sed-escaped-literal
sed -e 's/US\$ (approx\.)/EUR \& VAT/' -e 's|https://example.com/|https://docs.example.com/|g' report.md | head -3

### shell-sed-date-groups
sed -E 's#^([0-9]{4})-([0-9]{2})-([0-9]{2})#\3/\2/\1#' sales.csv | head -4

### shell-sed-bom-crlf
sed '1s/^\xEF\xBB\xBF//; s/\r$//' windows.csv > clean.csv; cat clean.csv; wc -c < clean.csv

### shell-sed-title-case
cut -d, -f4 sales.csv | tail -n +2 | sort -u | sed 's/.*/\u&/'

### shell-sed-html-to-csv
grep '<tr' table.html | sed -E 's#</t[dh]><t[dh][^>]*>#,#g; s/<[^>]+>//g; s/&amp;/\&/g'

### shell-sed-join-lines
cut -f1 staff.tsv | sed ':a;N;$!ba;s/\n/, /g'

### shell-sed-trim-squeeze
sed 's/[[:space:]]*$//' report.md | cat -s | tail -8

### shell-grep-emails
grep -oE '[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}' contacts.csv | tr 'A-Z' 'a-z' | sort -u

### shell-grep-perl-keep
grep -oP '"msg":"\K[^"]+' events.jsonl | sort | uniq -c | sort -k1,1nr -k2

### shell-grep-context
grep -n -A2 'name: billing' config.yaml; grep -nF '$1,200.50' report.md

### shell-grep-list-file
printf 'Zoé\nみなも\n' > who.txt; grep -Ff who.txt sales.csv | wc -l; grep -l 'TEA-01' *.json *.html *.csv

### shell-sort-tsv-numeric
tail -n +2 staff.tsv | sort -t$'\t' -k3,3nr | cut -f1,3

### shell-sort-names
cut -d, -f3 sales.csv | tail -n +2 | sort | uniq -c

### shell-top-ips
cut -d' ' -f1 access.log | sort | uniq -c | sort -rn | head -3

### shell-join
join -t, -a1 -e NA -o 1.1,1.2,2.2 <(tail -n +2 staff.tsv | cut -f1,2 | tr '\t' , | sort -t, -k1,1) <(tail -n +2 sales.csv | awk -F, '{ s[$3] += $5 } END { for (k in s) print k "," s[k] }' | sort -t, -k1,1)

### shell-paste-bc
tail -n +2 sales.csv | cut -d, -f5 | paste -sd+ | bc

### shell-paste-columns
grep -oE '<t[dh][^>]*>.*</t[dh]>' table.html | sed 's#</t[dh]>#\n#g' | sed 's/<[^>]*>//g' | grep . | paste - - -

### shell-column-tsv-cjk
column -t -s $'\t' staff.tsv

### shell-wc-overview
wc -l sales.csv events.jsonl; wc -c < report.md; wc -m < report.md; head -c 60 orders.json

### shell-assoc-array
declare -A total
while IFS=, read -r _ _ rep _ qty _; do
  total[$rep]=$(( ${total[$rep]:-0} + qty ))
done < <(tail -n +2 sales.csv)
for k in "${!total[@]}"; do echo "${total[$k]} $k"; done | sort -n

### shell-heredoc-report
set -euo pipefail
n=$(jq '.data | length' orders.json)
top=$(jq -r '.data | max_by(.total) | .customer.name' orders.json)
cat > summary.md <<EOF
# 注文まとめ 📦
- Orders: $n
- Top: $top
- Cities: $(jq -r '[.data[].customer.address.city // empty] | unique | join(" / ")' orders.json)
EOF
cat summary.md

### shell-split-merge
tail -n +2 sales.csv | split -l 10 -d - part_; ls part_*; cat part_* | md5sum; find . -name 'part_*' | sort | xargs -I{} head -1 {}

### shell-tr-windows
tr -d '\r' < windows.csv | tail -n +2 | tr ';' '\t' | cut -f2,4 | nl -w2 -s'. '

### shell-report247-read-mixed-text
cut -f1 staff.tsv | tail -n +2 | while read -r name; do echo "担当: $name"; done

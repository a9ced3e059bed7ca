### awk-sum
awk -F, 'NR > 1 { s += $5 * $6 } END { printf "Total: %.2f\n", s }' sales.csv

### awk-average-print
awk -F, 'NR > 1 { s += $5 * $6; n++ } END { print s, s / n }' sales.csv

### awk-group-by
awk -F, 'NR > 1 { q[$2] += $5; n[$2]++ } END { for (r in q) printf "%-8s %5d %6.1f\n", r, q[r], q[r] / n[r] }' sales.csv | sort

### awk-group-two-keys
awk -F, 'NR > 1 { t[$2, $4] += $5 } END { for (k in t) { split(k, p, SUBSEP); print p[1], p[2], t[k] } }' sales.csv | sort

### awk-pipe-to-sort
awk -F, 'NR > 1 { c[$4]++ } END { for (k in c) print k, c[k] | "sort" }' sales.csv

### awk-pivot
awk -F, 'NR > 1 { m = substr($1, 1, 7); v[$2 "," m] += $5 }
END {
  nr = split("East North South West", R, " "); nm = split("2025-01 2025-02 2025-03", M, " ")
  printf "region"; for (j = 1; j <= nm; j++) printf ",%s", M[j]; print ""
  for (i = 1; i <= nr; i++) {
    printf "%s", R[i]
    for (j = 1; j <= nm; j++) printf ",%d", v[R[i] "," M[j]]
    print ""
  }
}' sales.csv

### awk-join
awk 'NR == FNR { split($0, a, "\t"); team[a[1]] = a[2]; next } FNR > 1 && FNR < 8 { split($0, b, ","); print b[1], b[3], (b[3] in team ? team[b[3]] : "?") }' staff.tsv sales.csv

### awk-join-fs-between-files
awk 'NR == FNR { team[$1] = $2; next } FNR > 1 { q[team[$3]] += $5 } END { for (t in q) print t ": " q[t] }' FS='\t' staff.tsv FS=, sales.csv | sort

### awk-dedupe
awk -F, '!seen[$2 FS $4]++' sales.csv

### awk-header-names
awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) col[$i] = i; next } $col["qty"] > 25 { print $col["rep"], $(col["qty"]) }' sales.csv

### awk-min-max
awk -F, 'NR == 2 { min = max = $5 } NR > 2 { if ($5 < min) min = $5; if ($5 > max) max = $5 } END { print "min=" min, "max=" max }' sales.csv

### awk-stddev
awk -F, 'NR > 1 { x += $5; y += $5 ^ 2; n++ } END { printf "mean %.3f sd %.3f\n", x / n, sqrt(y / n - (x / n) ^ 2) }' sales.csv

### awk-asorti
awk -F, 'NR > 1 { s[$4] += $5 } END { n = asorti(s, k); for (i = 1; i <= n; i++) print k[i], s[k[i]] }' sales.csv

### awk-sorted-in
awk -F, 'NR > 1 { s[$2] += $5 } END { PROCINFO["sorted_in"] = "@val_num_desc"; for (k in s) print k, s[k] }' sales.csv

### awk-md-table
awk -F'\t' 'NR == 1 { print "| " $1 " | " $2 " | " $3 " |"; print "|---|---|---:|"; next } { printf "| %s | %s | %s |\n", $1, $2, ($3 == "" ? "—" : $3) }' staff.tsv > t.md; cat t.md

### awk-html-table
awk -F'\t' 'BEGIN { print "<table>" } { tag = NR == 1 ? "th" : "td"; printf "<tr>"; for (i = 1; i <= NF; i++) printf "<%s>%s</%s>", tag, $i, tag; print "</tr>" } END { print "</table>" }' staff.tsv

### awk-md-section
awk '/^## Notes/ { f = 1; next } /^## / { f = 0 } f && NF' report.md

### awk-tsv-to-csv
awk 'BEGIN { FS = "\t"; OFS = "," } { $1 = $1; print }' staff.tsv

### awk-windows-csv
awk -F';' 'NR > 1 { sub(/\r$/, ""); gsub(/\./, "", $4); sub(/,/, ".", $4); split($1, d, "."); printf "%s-%s-%s %s %.2f\n", d[3], d[2], d[1], $2, $3 * $4 }' windows.csv

### awk-log-status
awk '{ c[$9]++; b[$9] += $10 } END { for (s in c) printf "%s %d %.1f KB\n", s, c[s], b[s] / 1024 }' access.log | sort

### awk-log-hours
awk -F'[][]' '{ split($2, t, ":"); h[t[2]]++ } END { for (k in h) print k ":00", h[k] }' access.log | sort

### awk-match-rstart
awk 'match($0, /"ms":[0-9]+/) { v = substr($0, RSTART + 5, RLENGTH - 5); if (v + 0 > 1000) n++ } END { print n + 0 }' events.jsonl

### awk-gensub
awk -F, 'NR > 1 && NR < 5 { print gensub(/([0-9]{4})-([0-9]{2})-([0-9]{2})/, "\\3/\\2/\\1", 1, $1) }' sales.csv

### awk-days-between
awk -F'\t' 'NR > 1 { d = $4; gsub(/-/, " ", d); t = mktime(d " 00 00 00"); print $1, int((mktime("2025 04 01 00 00 00") - t) / 86400), strftime("%b %Y", t) }' staff.tsv

### awk-split-files
awk -F, 'NR > 1 { print > ("region_" $2 ".csv") }' sales.csv; for f in region_*.csv; do echo "$f $(wc -l < "$f")"; done

### awk-nested-arrays
awk -F, 'NR > 1 { t[$2][$4] += $5 } END { for (r in t) for (p in t[r]) print r, p, t[r][p] }' sales.csv | sort

### awk-validate-exit
awk -F'\t' 'NR > 1 && $3 !~ /^[0-9]+$/ { print "line " NR ": bad salary" > "/dev/stderr"; bad++ } END { print bad + 0, "bad"; exit (bad > 0) }' staff.tsv

### jq-keys
jq 'keys, (.data | length)' orders.json

### jq-peek-first
jq '.data[0]' orders.json

### jq-leaf-paths
jq -r '[paths(scalars) | map(if type == "number" then "[]" else . end) | join(".")] | unique[]' orders.json

### jq-list-ids
jq -r '.data[] | "\(.ref) \(.id)"' orders.json

### jq-filter-status
jq -r --arg s paid '.data[] | select(.status == $s) | .ref' orders.json

### jq-argjson-threshold
jq -c --argjson min 100 '[.data[] | select(.total >= $min) | {ref, total}]' orders.json

### jq-csv-generic
jq -r '(.[0] | keys_unsorted) as $k | $k, (.[] | [.[$k[]]]) | @csv' products.json

### jq-tsv-export
jq -r '.data[] | [.ref, .status, .note] | @tsv' orders.json

### jq-md-table
{
  echo "| Ref | Customer | City |"
  echo "|---|---|---|"
  jq -r '.data[] | "| \(.ref) | \(.customer.name) | \(.customer.address.city // "-") |"' orders.json
} > report2.md
cat report2.md

### jq-md-escape
jq -r '.data[] | "| \(.ref) | \((.note // "") | gsub("\\|"; "\\|") | gsub("\n"; "<br>")) |"' orders.json

### jq-html-template
jq -r '.data[] | @html "<li>\(.ref): \(.note)</li>"' orders.json

### jq-group-sum
jq '.data | group_by(.status) | map({status: .[0].status, count: length, total: (map(.total // 0) | add)})' orders.json

### jq-group-nullable
jq -c '.data | group_by(.customer.address.country) | map({country: .[0].customer.address.country, n: length})' orders.json

### jq-reduce-count
jq -n 'reduce inputs as $e ({}; .[$e.level] += 1)' events.jsonl

### jq-top-n
jq -r '.data | map(select(.total != null)) | sort_by(-.total) | .[:3] | to_entries[] | "\(.key + 1). \(.value.ref) \(.value.total)"' orders.json

### jq-sort-names
jq -r 'sort_by(.name) | .[].name' products.json

### jq-unique-by
jq -c '[.data[].customer] | unique_by(.id) | .[] | {id, name}' orders.json

### jq-min-max-avg
jq -s '{min: (map(.ms) | min), max: (map(.ms) | max), avg: (map(.ms) | add / length * 100 | round / 100), slowest: (max_by(.ms).ts)}' events.jsonl

### jq-flatten-items
jq -r '.data[] | .ref as $r | .items[] | [$r, .sku, .qty, .price] | @csv' orders.json

### jq-join-slurpfile
jq -r --slurpfile p products.json '($p[0] | map({(.sku): .name}) | add) as $n | .data[] | .ref as $r | .items[] | "\($r) \($n[.sku])"' orders.json

### jq-anti-join
jq -c -s '[.[1][].sku] - [.[0].data[].items[].sku]' orders.json products.json

### jq-pivot
jq -s 'group_by(.service) | map({key: .[0].service, value: (group_by(.level) | map({key: .[0].level, value: length}) | from_entries)}) | from_entries' events.jsonl

### jq-date-format
jq -r '.data[] | .created_at | fromdateiso8601 | strftime("%a %d %b %Y %H:%M")' orders.json

### jq-date-shift
jq -r '.data[] | (.created_at | fromdate) + 9 * 3600 | todate' orders.json

### jq-date-strip-millis
jq -r 'select(.level == "error") | .ts | sub("\\.[0-9]+Z$"; "Z") | fromdate' events.jsonl

### jq-regex-test
jq -c 'select(.msg | test("timeout|refused|slow"; "i")) | {service, msg}' events.jsonl

### jq-tags-any
jq -r '.data[] | select(any(.tags[]?; . == "priority") or (.tags // [] | index("gift"))) | "\(.ref): \(.tags | join(", "))"' orders.json

### jq-in-list
jq -r '.data[] | select(.status | IN("paid", "shipped")) | .ref' orders.json

### jq-update-in-place
jq '(.[] | select(.stock == 0) | .active) = false | map(.category |= ascii_upcase)' products.json > tmp.json && mv tmp.json products.json && jq -c '.[]' products.json

### jq-redact
jq -c 'del(.data[].customer.email, .data[].items, .meta) | .data[3:5][]' orders.json

### jq-key-by-id
jq -c '.data | map({(.customer.id | tostring): .customer.name}) | reverse | add' orders.json

### jq-csv-to-json
head -4 sales.csv | jq -R -s -c 'split("\n") | map(select(length > 0) | split(",")) | .[0] as $h | .[1:] | map([$h, .] | transpose | map({(.[0]): .[1]}) | add)'

### jq-def-bucket
jq -r 'def bucket: if . == null then "n/a" elif . < 20 then "small" elif . < 200 then "medium" else "large" end;
  # one line per order
  .data[] | "\(.ref) \(.total | bucket)"' orders.json

### jq-pad-bars
jq -r '.[] | .name + (" " * (14 - (.name | length))) + "|" + ("#" * (.stock / 10 | ceil) // "")' products.json

### jq-exit-status
if jq -e '.meta.next' orders.json > /dev/null; then echo more; else echo done; fi
jq -e 'all(.[]; .stock > 0)' products.json

### jq-wrong-shape
jq -r '.[] | .ref' orders.json > refs.txt 2>/dev/null || echo "failed"
jq '.data[] | .tags[]' orders.json > /dev/null 2>&1 || echo "null tags"

### jq-join-row
jq -r '.data[] | [.ref, .gift, .customer.email, (.items | length)] | join(" | ")' orders.json

### jq-uri-limit
jq -r 'limit(3; .[]) | "https://example.com/search?q=\(.name | @uri)"' products.json

### jq-report266-subtract-assign
jq -c '.data[0] | .tags -= ["web"] | {ref, tags}' orders.json

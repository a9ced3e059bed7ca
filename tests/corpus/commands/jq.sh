### big-ids-survive-sorting
jq -c '[.data[] | {id, ref}] | sort_by(.id) | reverse | .[:3][]' orders.json

### big-id-lookup
jq -r --argjson id 1234567890123456790 '.data[] | select(.id == $id) | .ref' orders.json

### big-ids-as-keys
jq -c 'INDEX(.data[]; .id) | keys' orders.json

### literals-keep-their-spelling
jq -c '[.data[].total], ([.data[].total] | add), [1e1000, 1.000, 1E2, -0, 0.1 + 0.2, 1e17]' orders.json

### arithmetic-past-32-bits
jq -nc '[3000000000 % 7, 1e19 % 7, 4294967297 * 2, (2e9 * 4 | floor), 9007199254740993 + 0, ([1,2,3] | .[1:3e9], .[3e9])]'

### inputs-count-by-service
jq -n 'reduce inputs as $e ({}; .[$e.service] += 1)' events.jsonl

### input-takes-a-header
jq -Rrn '(input | split("\t")) as $h | inputs | split("\t") | [$h, .] | transpose | map({(.[0]): .[1]}) | add | tojson' staff.tsv

### input-filename
jq -r '[input_filename, type, length] | @tsv' orders.json products.json; echo 1 | jq -c '[input_filename, input_line_number]'

### slurp-percentiles
jq -sc 'map(.ms // empty) | sort | {p50: .[length / 2 | floor], p95: .[length * 0.95 | floor], mean: (add / length * 100 | round / 100)}' events.jsonl

### slurpfile-left-join
jq -c --slurpfile p products.json '($p[0] | INDEX(.sku)) as $by | .data[].items[] | {sku, name: $by[.sku].name}' orders.json

### rawfile-embeds-text
jq -n --rawfile body report.md '{chars: ($body | length), bytes: ($body | utf8bytelength), first: ($body | split("\n")[0])}'

### positional-arguments
jq -nc '$ARGS' --arg who 'Zoé "Z"' --args a 'b c' --jsonargs 1 '{"x":null}'

### program-from-a-file
cat > p.jq <<'JQ'
# The orders of each country.
def country: .customer.address.country // "?";
.data | group_by(country)[] | "\(.[0] | country): \(length)"
JQ
jq -r -f p.jq orders.json

### modules
mkdir lib; echo 'def cents: . * 100 | round;' > lib/money.jq; echo '{"vat":0.2}' > lib/rates.json
jq -c -L lib 'import "money" as m; import "rates" as $r; [.data[].total | numbers | . * $r[0].vat | m::cents]' orders.json

### exit-status
for f in true false null empty 'error("x")' '.a b' '"bye" | halt_error(7)' halt; do jq -en "$f" 2>/dev/null; echo "$?"; done

### missing-file-still-reads-the-rest
jq -c length nope.json products.json

### broken-json
printf '{"a":1}\n{"a":' | jq -c .

### error-text
jq '.data.ref' orders.json 2>&1 >/dev/null; jq -n 'nope(1)' 2>&1

### error-in-one-input
echo '1 "a" 3' | jq '. + 1'

### stream-leaves
jq -c --stream 'select(length == 2 and .[0][-1] == "sku")' products.json

### stream-records
jq -cn --stream 'fromstream(2 | truncate_stream(inputs | select(.[0][0] == "data"))) | [.id, .ref]' orders.json

### seq
jq -nc --seq '1, {a: 2}' > s; jq -c --seq '[.]' s

### environment
export CITY=札幌; hidden=1; N=3 jq -nc '[env.CITY, $ENV.N, env.hidden]'

### output-flags
echo '{"b":[1],"a":"é😀"}' > j; jq -Sa --tab . j; jq --indent 1 . j; jq -j '.a, .b[0]' j; jq -Cc . j

### raw-output0
jq --raw-output0 '.[].name' products.json | tr '\0' '|'

### bom-and-crlf
printf '\xef\xbb\xbf{"a":\r\n1}\r\n' | jq -c .; jq -Rc 'rtrimstr("\r") | split(";")' windows.csv | tail -n 2

### csv-with-nulls-and-quotes
jq -r '["ref","name","note","gift"], (.data[] | [.ref, .customer.name, .note, .gift]) | @csv' orders.json

### formats
jq -nr '"Zoé <b> & it'"'"'s/100%" | @uri, (@uri | @urid), @html, @sh, @base64, (@base64 | @base64d), @json'

### month-totals
jq -c '.data | group_by(.created_at[:7]) | map({month: (.[0].created_at | fromdate | strftime("%B %Y")), n: length})[]' orders.json

### iso-weeks
jq -r '.data[].created_at | fromdate | strftime("%G-W%V-%u %a %j")' orders.json

### days-between
jq -c '(.meta.generated_at | fromdate) as $now | [.data[] | ($now - (.created_at | fromdate)) / 86400 | floor]' orders.json

### every-strftime-directive
for c in a A b B c C d D e F g G h H I j k l m M p P r R s S T u U V w W x X y Y z Z % -d -l _m 0e ^b '#Z' Ey 5d f N :z; do jq -rn --arg f "%$c" '$f + " " + (1709622245 | strftime($f))'; done

### local-time-in-new-york
TZ=America/New_York jq -cn '1719622245, 1709622245 | localtime, strflocaltime("%c %Z %z %s"), strftime("%H %Z %s"), (localtime | mktime), todate'

### local-time-across-a-change
TZ=Europe/Paris jq -rn 'range(1743294600; 1743300000; 1800) | strflocaltime("%F %H:%M %Z")'

### local-time-in-india
TZ=Asia/Kolkata jq -r '.data[:3][].created_at | fromdate | strflocaltime("%d/%m/%Y %I:%M %p %z")' orders.json

### strptime-european-dates
tail -n +2 windows.csv | jq -Rr 'split(";")[0] | strptime("%d.%m.%Y") | strftime("%F %A")'

### strptime-forms
jq -cn '(["5 Mar 24 3:04 pm","%d %b %y %I:%M %p"], ["2024 60","%Y %j"], ["2024 09 3","%Y %W %u"], ["Tuesday, MARCH 5 2024","%A, %B %d %Y"], ["20240305","%Y%m%d"], ["1700000000","%s"], ["2024-03","%Y-%m"], ["10:20","%R"], ["12 AM","%I %p"], ["2024-1-2","%F"], ["Mon, 02 Jan 2006 15:04:05 GMT","%a, %d %b %Y %T %Z"]) as [$t, $f] | $t | strptime($f)'

### strptime-offsets
jq -cn '"10/Oct/2000:13:55:36 -0700", "10/Oct/2000:13:55:36 +05:30", "10/Oct/2000:13:55:36 Z" | strptime("%d/%b/%Y:%T %z") | [., mktime]'

### strptime-refuses
jq -cn '"2024-13-01", "2024-01-32", "2024-01-01x", "01/02/2024", "" | try strptime("%Y-%m-%d") catch .'

### fractional-seconds-need-stripping
jq -r '.ts | try fromdate catch "no", (sub("\\.\\d+"; "") | fromdate)' events.jsonl | head -n 4

### dates-far-from-now
jq -cn '("1900-01-01T00:00:00Z", "2100-01-01T00:00:00Z", "9999-12-31T23:59:59Z" | fromdate), (-1e11, 1709622245000, 1.9 | todate, gmtime)'

### month-arithmetic
jq -nr '"2024-11-30T00:00:00Z" | fromdate | gmtime | .[1] += 3 | mktime | todate'

### capture-log-lines
jq -Rc 'capture("^(?<ip>\\S+).*\"(?<verb>[A-Z]+) (?<path>\\S+)[^\"]*\" (?<code>\\d+)") | select(.code | tonumber >= 400)' access.log

### unicode-regex
jq -c '[.data[].customer.name | {word: [scan("\\p{L}+")], i: test("ZOÉ"; "i")}] | unique[]' orders.json

### snake-to-camel
jq -c '.meta | with_entries(.key |= gsub("_(?<c>[a-z])"; .c | ascii_upcase))' orders.json

### walk-drops-nulls
jq -c '.data[0] | walk(if type == "object" then with_entries(select(.value != null)) else . end) | del(.items, .customer)' orders.json

### flatten-to-dotted-keys
jq -c '.data[1] | [paths(scalars) as $p | {key: ($p | join(".")), value: getpath($p)}] | from_entries' orders.json

### deep-merge
echo '{"meta":{"page":2,"by":"é"}}' > patch.json; jq -sc '(.[0] * .[1]).meta' orders.json patch.json

### running-total
jq -c '[foreach .[] as $p (0; . + $p.stock; [$p.sku, .])]' products.json

### stable-sort-and-dedupe
jq -c '.data | (sort_by(.status) | map(.ref)), (unique_by(.customer.id) | map(.ref)), max_by(.items | length).ref' orders.json

### newer-builtins
jq -nc '({a:1,b:{c:2,d:3}} | pick(.b.c)), ([1,-2] | map(abs)), (" é " | trim), ([1,2,3] | add(.[] * 2)), [skip(1; 1,2,3)], ("true" | toboolean), ([1,2] | has(1))'

### label-and-limit
jq -nc '[label $out | range(10) | if . > 2 then break $out end], [limit(3; range(1e10; 1e11))], first(range(5; 1e13))'

### destructuring-alternatives
echo '[[1,2],{"a":3}]' | jq -c '.[] as [$a] ?// {$a} | $a'

### jsonl-to-array-and-back
jq -s 'map(select(.level == "error"))' events.jsonl > errors.json && jq -c '.[] | {ts, msg}' errors.json

### loop-over-records
jq -c '.[]' products.json | while read -r p; do echo "$(jq -r .sku <<<"$p")=$(jq .stock <<<"$p")"; done

### one-file-for-each-key
for s in $(jq -r .service events.jsonl | sort -u); do jq -c --arg s "$s" 'select(.service == $s)' events.jsonl > "$s.out"; done; grep -c . *.out

### shell-assignments
eval "$(jq -r '.data[0] | @sh "ref=\(.ref) who=\(.customer.name)"' orders.json)"; echo "$ref/$who"

### embedded-json-strings
echo '{"body":"{\"id\":12345678901234567890,\"ok\":true}"}' | jq -c '.body | fromjson | ., (.id | tostring)'

### statistics
jq -c 'map(.stock) | (add / length) as $m | {sd: (map(pow(. - $m; 2)) | add / length | sqrt), log: (max | log10 | floor), e: (2 | exp)}' products.json

### empty-input
jq . < /dev/null; jq -s . < /dev/null; jq -Rs . < /dev/null; jq -e . < /dev/null

### debug-goes-to-stderr
jq -nc '[1] | debug | stderr' 2>/dev/null

### long-recursion
jq -n 'def depth: if . >= 20000 then 0 else 1 + (. + 1 | depth) end; 0 | depth'

### unknown-option
jq --nope . orders.json

### sorting-every-length
jq -nc 'range(40) as $n | [range($n) | {k: (. * 7919 % 11), i: .}] | [sort_by(.k)[].i], (map(.k) | unique)' | md5sum
jq -nc '[range(5000) | {key: "k\(. * 7919 % 5003)", value: .}] | from_entries | keys, (to_entries | group_by(.value % 7))' | md5sum
jq -nc '[3, nan, "a", 1, null, nan, [2], {}, false, 1.0] | sort, unique'

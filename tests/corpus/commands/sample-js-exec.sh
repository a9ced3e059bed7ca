### js-exec-count
js-exec -c "const fs = require('fs'); const d = JSON.parse(fs.readFileSync('orders.json', 'utf8')); console.log(d.data.length, d.data.map(o => o.ref).join(','))"

### js-exec-group-by
js-exec -c '
const fs = require("fs");
const rows = fs.readFileSync("/workspace/sales.csv", "utf8").trim().split("\n").slice(1).map(l => l.split(","));
const t = {};
for (const [, region, , , qty, price] of rows) t[region] = (t[region] ?? 0) + qty * price;
for (const [k, v] of Object.entries(t).sort((a, b) => b[1] - a[1])) console.log(`${k.padEnd(8)}${v.toFixed(2).padStart(10)}`);
'

### js-exec-replace-all
js-exec -c 'const fs = require("fs"); fs.writeFileSync("report.md", fs.readFileSync("report.md", "utf8").replaceAll("pending", "待機 🐄")); fs.appendFileSync("report.md", "fin ✅\n")' && cat report.md

### js-exec-stdin
cat events.jsonl | js-exec -c 'const lines = require("fs").readFileSync(0, "utf8").trim().split("\n"); console.log(lines.map(l => JSON.parse(l)).filter(e => e.level === "error").length)'

### js-exec-locale-number
js-exec -c 'const { data } = JSON.parse(require("fs").readFileSync("orders.json", "utf8")); for (const o of data.filter(o => o.total > 100)) console.log(o.total.toLocaleString("en-US", { style: "currency", currency: "USD" }))'

### js-exec-intl-date
js-exec -c 'console.log(new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "Asia/Tokyo" }).format(new Date("2025-03-31T23:59:59Z")))'

### js-exec-dates
js-exec -c 'const { data } = JSON.parse(require("fs").readFileSync("orders.json", "utf8")); for (const o of data) { const d = new Date(o.created_at); d.setUTCDate(d.getUTCDate() + 30); console.log(o.ref, d.toISOString().slice(0, 10)) }'

### js-exec-stdout-write
js-exec -c 'const fs = require("fs"); const rows = fs.readFileSync("windows.csv", "utf8").replace(/^\uFEFF/, "").trim().split(/\r?\n/).map(l => l.split(";")); const h = rows.shift(); process.stdout.write(JSON.stringify(rows.map(r => Object.fromEntries(h.map((k, i) => [k, r[i]]))), null, 2))' > w.json; jq -r '.[].Artikel' w.json

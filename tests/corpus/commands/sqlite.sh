### every-mode
for m in ascii box c column count csv html insert jatom jobject json line list markdown off psql qbox quote table tabs tcl; do
  sqlite3 :memory: '.import --csv contacts.csv c' ".mode $m" "SELECT id + 0 AS id, name, nullif(email, '') AS \"e mail\", balance * 1.0 AS b, notes FROM c"
done

### every-mode-flag
for m in ascii box column csv html json line list markdown quote table tabs; do
  sqlite3 -$m -header :memory: "SELECT 1 AS id, 'a, b' AS \"order\", NULL AS n, x'4142' AS b"; sqlite3 --$m -noheader :memory: 'SELECT 2.5'
done

### empty-results
for m in csv json box markdown html line; do sqlite3 -$m -header :memory: 'SELECT 1 AS a WHERE 0'; done; echo end

### top-n-per-group
sqlite3 -markdown :memory: '.import --csv sales.csv s' "SELECT region, rep, units FROM (SELECT region, rep, sum(qty) AS units, row_number() OVER (PARTITION BY region ORDER BY sum(qty) DESC) AS n FROM s GROUP BY 1, 2) WHERE n <= 2"

### pivot
sqlite3 -table :memory: '.import --csv sales.csv s' "SELECT rep, total(qty) FILTER (WHERE product = 'tea') AS tea, sum(iif(product = 'pot', qty, 0)) AS pot, printf('%,.2f', sum(qty * price)) AS revenue FROM s GROUP BY rep"

### months
sqlite3 -box :memory: '.import --csv sales.csv s' "SELECT strftime('%Y-%m', date) AS month, count(*) AS n, round(avg(qty), 2) AS mean, sum(qty) - lag(sum(qty)) OVER () AS change FROM s GROUP BY 1"

### fill-missing-days
sqlite3 -csv :memory: '.import --csv sales.csv s' "SELECT date('2025-01-01', value || ' days') AS d, coalesce(sum(qty), 0) FROM generate_series(0, 9) LEFT JOIN s ON date = d GROUP BY 1"

### series
sqlite3 :memory: 'SELECT * FROM generate_series(5, 1, -2)' 'SELECT * FROM generate_series(7) LIMIT 2' 'SELECT count(*) FROM generate_series(1, NULL)' 'SELECT a.value, b.value FROM generate_series(1, 3) a, generate_series(a.value, 3, 2) b' 'SELECT max(value) FROM generate_series(9223372036854775805, 9223372036854775807)' 'SELECT * FROM generate_series(1, 3) ORDER BY value DESC'

### median-and-math
sqlite3 :memory: '.import --csv sales.csv s' 'SELECT median(qty + 0), percentile(qty + 0, 90), percentile_disc(qty + 0, 0.25), round(sqrt(avg(qty * qty) - pow(avg(qty), 2)), 6), floor(log10(sum(qty))), mod(7, 4) FROM s'

### regexp
sqlite3 :memory: '.import --csv contacts.csv c' "SELECT id, email REGEXP '^[a-z]+@example\.(com|org)$', balance REGEXP '^-?\d+(\.\d{2})?$', regexpi('zoe', email), notes REGEXP 'cate\?.check', NULL REGEXP 'a' FROM c" "SELECT ('a' || char(10)) REGEXP 'a$', 'é' REGEXP '^\w', 'é' REGEXP '^\u00e9$', 12 REGEXP '^1'"

### integers-are-exact
sqlite3 -json :memory: 'SELECT 9223372036854775807 AS max, -9223372036854775808 AS min, 9007199254740993 + 2 AS odd, 9223372036854775807 + 1 AS over, 7 / 2 AS half'

### reals
sqlite3 :memory: 'SELECT 0.1 + 0.2, 1.0 / 3, 100 * 1.1, 1e15, 1e17, 2.5e-7, -0.0, 1e999, round(2.675, 2), 123456789012345.6, CAST(3 AS REAL)'

### imported-values-are-text
sqlite3 :memory: '.import --csv sales.csv s' .schema 'SELECT typeof(qty), max(qty), max(qty + 0), sum(qty > 20), sum(CAST(qty AS INT) > 20) FROM s'

### import-into-a-typed-table
sqlite3 :memory: <<'SQL'
CREATE TABLE s(date TEXT, region TEXT, rep TEXT, product TEXT, qty INTEGER, price REAL);
.import --csv --skip 1 -v sales.csv s
SELECT typeof(qty), max(qty), max(price) FROM s;
SQL

### import-twice-keeps-the-header
sqlite3 :memory: '.mode csv' '.import sales.csv s' '.import sales.csv s' "SELECT count(*), sum(date = 'date') FROM s"

### import-bom-crlf-semicolons
sqlite3 :memory: '.mode csv' '.separator ";"' '.import windows.csv w' '.mode json' "SELECT Datum, Artikel, replace(Preis, ',', '.') * Menge AS Summe FROM w"

### import-colsep
sqlite3 -line :memory: ".import --csv --colsep ; windows.csv w" 'SELECT * FROM w LIMIT 2'

### import-tabs-self-join
sqlite3 -cmd '.mode tabs' -cmd '.import staff.tsv p' -header :memory: 'SELECT a.rep, a.team, b.rep AS boss FROM p a LEFT JOIN p b ON a.manager = b.rep'

### import-ragged-rows
printf 'a,b,c\n1,2\n1,2,3,4\n\n5,,' > r.csv; sqlite3 -quote :memory: '.import --csv r.csv t' 'SELECT * FROM t' 2> err; cat err

### import-duplicate-headers
printf 'id,ID,,x y,id_1,"q""r"\n1,2,3,4,5,6\n' > d.csv; sqlite3 :memory: '.import --csv d.csv t' .schema 2> err; cat err

### import-stray-quotes
printf 'a,b\n5" nail,x\n"x"y,z"\n"open,1\n' > q.csv; sqlite3 -json :memory: '.import --csv q.csv t' 'SELECT * FROM t' 2> err; cat err

### import-rejected-rows
printf '1,x\n1,y\n2,z\n' > u.csv; sqlite3 u.db 'CREATE TABLE t(a PRIMARY KEY, b)' '.import --csv u.csv t'; echo "exit $?"; sqlite3 u.db 'SELECT * FROM t'

### import-from-stdin
jq -r '["sku", "stock"], (.[] | [.sku, .stock]) | @csv' products.json | sqlite3 :memory: '.import --csv /dev/stdin p' 'SELECT sum(stock) FROM p'

### import-from-a-command
sqlite3 :memory: ".import --csv '|head -n 4 sales.csv' s" 'SELECT count(*) FROM s'

### import-inline
sqlite3 <<'SQL'
.import --csv <<END rates
code,rate
EUR,1.1
END
SELECT rate * 2 FROM rates;
SQL

### import-ascii-and-escapes
printf 'a\tb\n"x\t2\n' > t.tsv; printf 'a,b\nx\\,y,"p\\"q"\n' > e.csv
sqlite3 -quote :memory: '.import --ascii --colsep "\t" --rowsep "\n" t.tsv t' ".import --csv --esc '\\' --qesc '\\' e.csv t2" 'SELECT * FROM t, t2'

### import-into-temp
sqlite3 a.db '.import --csv --schema temp sales.csv s' .tables; sqlite3 a.db .tables

### import-missing-file
sqlite3 :memory: '.import --csv nope.csv t' 'SELECT 1'

### import-empty-file
: > e.csv; sqlite3 :memory: '.import --csv e.csv t'

### csv-round-trip
sqlite3 -csv -header :memory: '.import contacts.csv c' 'SELECT * FROM c' > out.csv; cat out.csv; sqlite3 :memory: '.import --csv out.csv a' '.import --csv contacts.csv b' 'SELECT count(*) FROM (SELECT * FROM a EXCEPT SELECT * FROM b)'

### dedupe
sqlite3 -column :memory: '.import --csv contacts.csv c' 'DELETE FROM c WHERE rowid NOT IN (SELECT min(rowid) FROM c GROUP BY lower(email))' 'SELECT changes() AS gone' 'SELECT name, city FROM c'

### output-and-once
sqlite3 <<'SQL'
.headers on
.mode csv
.output a.csv
SELECT 1 AS x;
SELECT 2 AS y;
.output stdout
.once b.csv
SELECT 3 AS z;
SELECT 4 AS w;
.once --bom c.csv
SELECT 'é' AS v;
SQL
cat a.csv b.csv c.csv

### output-to-a-command
sqlite3 :memory: '.once |sort -r' 'SELECT value FROM generate_series(1, 3)' '.output off' 'SELECT 9' .output 'SELECT 0'

### separators-and-nulls
sqlite3 -separator ' ; ' -nullvalue '-' -newline '@' :memory: 'SELECT 1, NULL' '.separator "\t" "\n"' '.nullvalue NA' 'SELECT 1, NULL' '.mode csv' 'SELECT 1, NULL'

### widths-and-wrapping
sqlite3 :memory: '.import --csv contacts.csv c' '.mode column' '.width 8 -10' 'SELECT name, city, id FROM c' .width '.mode box --wrap 12 --wordwrap on' 'SELECT notes FROM c' '.mode markdown --wrap 0 --align RC' 'SELECT city, name FROM c LIMIT 2'

### mode-options
sqlite3 :memory: '.mode table --titles off --null ? --quote sql' "SELECT 'a', NULL" '.mode list --colsep , --blob-quote hex' "SELECT x'00ff', 1" '.mode --once json' 'SELECT 1 AS a' 'SELECT 2, 3'

### control-characters
for e in ascii symbol off; do sqlite3 -escape $e :memory: "SELECT 'a' || char(1, 9, 13, 10, 13) || 'b'"; done; sqlite3 -quote :memory: "SELECT 'a' || char(10) || '\\'"

### insert-statements
sqlite3 :memory: '.import --csv contacts.csv c' '.mode insert "my people"' '.headers on' 'SELECT id + 0 AS id, name AS "group" FROM c LIMIT 4'

### json-documents
sqlite3 -json :memory: "SELECT o.value->>'id' AS id, i.value->>'sku' AS sku, i.value->>'qty' * (i.value->>'price') AS sum FROM json_each(readfile('orders.json'), '\$.data') o, json_each(o.value, '\$.items') i LIMIT 4"

### json-grouping
sqlite3 :memory: '.import --csv sales.csv s' "SELECT json_group_object(region, json(reps)) FROM (SELECT region, json_group_array(DISTINCT rep) AS reps FROM s GROUP BY 1)"

### writefile
sqlite3 :memory: "SELECT writefile('out/deep/a.txt', 'é' || char(10)), readfile('nope') IS NULL, length(readfile('windows.csv'))"; cat out/deep/a.txt

### schema-commands
sqlite3 s.db 'CREATE TABLE orders(id INTEGER PRIMARY KEY AUTOINCREMENT, "who is" TEXT UNIQUE); CREATE INDEX idx_orders_who ON orders(lower("who is")); CREATE VIEW v AS SELECT id + 1, * FROM orders; CREATE TABLE x(a)'
sqlite3 s.db .tables '.tables o%' .schema '.schema orders' '.schema --nosys' .indexes '.indexes orders' '.indexes --all' 'PRAGMA table_info(orders)'

### schema-indent
sqlite3 :memory: "CREATE TABLE t (a text  NOT NULL DEFAULT 'x,y', b int REFERENCES p (id), c numeric(10,2), PRIMARY KEY (a, b))" '.schema --indent'

### many-tables
for i in $(seq 23); do echo "CREATE TABLE table_$((i * i * i))(a);"; done | sqlite3 m.db; sqlite3 m.db .tables

### dump-and-restore
sqlite3 a.db '.import --csv contacts.csv c' "CREATE TABLE n(id INTEGER PRIMARY KEY AUTOINCREMENT, v); INSERT INTO n(v) VALUES(0.1 + 0.2), (x'00'), (NULL); CREATE INDEX i ON n(v); CREATE TRIGGER g AFTER DELETE ON n BEGIN SELECT 1; END"
sqlite3 a.db .dump | tee d.sql; sqlite3 b.db < d.sql; sqlite3 b.db .dump | cmp - d.sql

### dump-options
sqlite3 :memory: 'CREATE TABLE a(x); CREATE TABLE b(y); INSERT INTO a VALUES(1); INSERT INTO b VALUES(2)' '.dump b' '.dump --data-only' '.dump --preserve-rowids a'

### read-a-script
printf '.mode line\nSELECT 1 AS a,\n  2 AS bb;\n' > q.sql; sqlite3 :memory: '.read q.sql' 'SELECT 3 AS c'; sqlite3 -init q.sql :memory: 'SELECT 4 AS d'

### attach
sqlite3 a.db '.import --csv sales.csv s'; sqlite3 b.db '.mode tabs' '.import staff.tsv p'
sqlite3 a.db "ATTACH 'b.db' AS b; BEGIN; DELETE FROM s WHERE qty + 0 < 10; CREATE TABLE b.t AS SELECT team, sum(qty) FROM s JOIN p USING (rep) GROUP BY 1; COMMIT" .tables .databases; sqlite3 b.db 'SELECT * FROM t'; ls *.db*

### open-backup-restore
sqlite3 :memory: 'CREATE TABLE t AS SELECT 1 AS a' '.backup one.db' '.open two.db' '.restore one.db' 'SELECT * FROM t' "VACUUM INTO 'three.db'" '.open --new two.db' .tables '.open --readonly three.db' .tables 'DELETE FROM t'

### parameters
sqlite3 :memory: '.parameter set :min 30' ".param set @who 'Zoé'" '.import --csv sales.csv s' 'SELECT count(*), :unset IS NULL FROM s WHERE qty + 0 < :min AND rep = @who' '.parameter list'

### errors-do-not-stop-a-script
printf 'SELECT 1;\nSELECT * FROM no;\n.nope\nSELECT abs(-9223372036854775807 - 1); SELECT 2;\nSELECT 3' | sqlite3 2> err; echo "exit $?"; cat err

### bail
printf '.bail on\nSELECT 1;\nSELEC 2;\nSELECT 3;\n' | sqlite3

### error-points-at-the-fault
sqlite3 :memory: '.import --csv sales.csv s' "SELECT region, product, date, 'é' AS accent, price, sum(quantity) FROM s GROUP BY region ORDER BY 2 DESC LIMIT 10" 2>&1

### failed-cmd-goes-on
sqlite3 :memory: -cmd 'SELEC' 'SELECT 1'

### constraint-failure
sqlite3 c.db 'PRAGMA foreign_keys=ON; CREATE TABLE p(id PRIMARY KEY); CREATE TABLE k(p REFERENCES p); INSERT INTO k VALUES(1)' 2>&1

### not-a-database
sqlite3 sales.csv 'SELECT * FROM sales' 2>&1

### readonly-needs-a-file
sqlite3 -readonly none.db 'SELECT 1'; echo "exit $?"; test -e none.db || echo absent

### exit-code
printf 'SELECT 1;\n.exit 3\nSELECT 2;\n' | sqlite3

### open-transaction-is-rolled-back
sqlite3 t.db 'CREATE TABLE t(a); BEGIN; INSERT INTO t VALUES(1)'; sqlite3 t.db 'SELECT count(*) FROM t'; ls t.db*

### statement-splitting
sqlite3 -echo <<'SQL'
-- a comment; with a semicolon
CREATE TABLE t(a); -- trailing
.print "one\ttwo"
CREATE TRIGGER g AFTER INSERT ON t BEGIN
  UPDATE t SET a = a || ';
.not a command';
END;
/* block;
*/
INSERT INTO t VALUES('x')
GO
# ignored
.changes on
SELECT * FROM t;
SQL

### double-quoted-strings
sqlite3 :memory: '.import --csv sales.csv s' 'SELECT count(*) FROM s WHERE region = "East"'

### upsert-and-returning
sqlite3 :memory: "CREATE TABLE k(w PRIMARY KEY, n); INSERT INTO k VALUES('a', 1), ('a', 1) ON CONFLICT DO UPDATE SET n = n + 1 RETURNING *"

### recursive-hierarchy
sqlite3 :memory: '.mode tabs' '.import staff.tsv p' '.mode list' "WITH RECURSIVE o(rep, path) AS (SELECT rep, rep FROM p WHERE manager = '' UNION ALL SELECT p.rep, path || ' > ' || p.rep FROM p JOIN o ON manager = o.rep) SELECT path FROM o ORDER BY 1"

### full-text-search
sqlite3 f.db "CREATE VIRTUAL TABLE f USING fts5(body); INSERT INTO f VALUES('green tea'), ('Café mug')"; sqlite3 f.db "SELECT highlight(f, 0, '[', ']') FROM f('cafe')" '.schema f'

### wal
sqlite3 w.db 'PRAGMA journal_mode=WAL; CREATE TABLE t AS SELECT value FROM generate_series(1, 5000)'; ls w.db*; sqlite3 w.db 'PRAGMA journal_mode; PRAGMA page_size; PRAGMA integrity_check; SELECT sum(value) FROM t'

### local-time
TZ=America/New_York sqlite3 :memory: "SELECT datetime(1719622245, 'unixepoch', 'localtime'), datetime('2025-01-05 12:00', 'utc'), date('2024-01-31', '+1 month'), timediff('2025-03-01', '2024-02-29'), date('now') > '2025'"

### query-plan
sqlite3 :memory: 'CREATE TABLE t(a, b); CREATE INDEX i ON t(a)' 'EXPLAIN QUERY PLAN SELECT * FROM t WHERE a IN (SELECT b FROM t) ORDER BY b'

### shell-and-cd
mkdir d; sqlite3 :memory: '.cd d' '.once x.txt' 'SELECT 1' '.shell cat x.txt' '.open y.db' 'CREATE TABLE t(a)'; ls d

### loop-over-rows
sqlite3 s.db '.import --csv sales.csv s'; sqlite3 s.db 'SELECT DISTINCT region FROM s ORDER BY 1' | while read -r r; do sqlite3 s.db "SELECT '$r', count(*) FROM s WHERE region = '$r'"; done

### unknown-option
sqlite3 -nope :memory: 'SELECT 1'

### series-bounded-by-where
sqlite3 :memory: 'SELECT value FROM generate_series(1) WHERE value <= 3' 'SELECT value FROM generate_series WHERE value BETWEEN 2 AND 4' 'SELECT value FROM generate_series(9, -9, -3) WHERE value > -3.5 AND value < 6.5' 'SELECT a.value, b.value FROM generate_series(1, 3) a JOIN generate_series(1, 3) b ON b.value < a.value' 'SELECT count(*) FROM generate_series(-5, 5) WHERE value < -1.5'

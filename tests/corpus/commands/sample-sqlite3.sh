### sqlite3-import-heredoc
sqlite3 :memory: <<'EOF'
.mode csv
.import sales.csv sales
.headers on
SELECT region, SUM(qty) AS units FROM sales GROUP BY region ORDER BY units DESC;
EOF

### sqlite3-import-cmd
sqlite3 :memory: -cmd '.mode csv' -cmd '.import sales.csv s' 'SELECT product, COUNT(*) FROM s GROUP BY 1 ORDER BY 1'

### sqlite3-import-join-markdown
sqlite3 <<'EOF'
.import --csv sales.csv s
.mode tabs
.import staff.tsv p
.mode markdown
SELECT p.team, SUM(s.qty) AS units FROM s JOIN p USING (rep) GROUP BY 1 ORDER BY 1;
EOF

### sqlite3-readfile-json
sqlite3 :memory: "SELECT value->>'ref', value->>'id' FROM json_each(CAST(readfile('orders.json') AS TEXT), '\$.data')"

### sqlite3-window
sqlite3 -header :memory: "WITH t(rep, qty) AS (VALUES ('Zoé', 5), ('Ada', 9), ('みなも', 9), ('rook', 2)) SELECT rep, RANK() OVER (ORDER BY qty DESC) AS rk, SUM(qty) OVER (ORDER BY rep) AS running FROM t ORDER BY rk, rep"

### sqlite3-real-values
sqlite3 :memory: "CREATE TABLE t(p REAL); INSERT INTO t VALUES (1.10), (19.99), (120); SELECT p FROM t; SELECT ROUND(AVG(p), 2) FROM t;"

### sqlite3-json-output
sqlite3 -json :memory: "SELECT 'Zoé' AS name, 3 AS qty, NULL AS note UNION ALL SELECT '霧野', 4, 'a \"b\"'" | jq -c .

### sqlite3-markdown-flag
sqlite3 -markdown :memory: "SELECT 'North' AS region, 'tea' AS product UNION ALL SELECT 'East', 'mug'"

### sqlite3-error-stops-chain
sqlite3 :memory: "SELECT * FROM orders" > result.txt && echo "sent"

### sqlite3-report249-tables
sqlite3 shop.db 'CREATE TABLE stock(sku, qty)' && sqlite3 shop.db .tables

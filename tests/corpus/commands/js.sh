### log-nested
js-exec -c 'console.log(require("./orders.json"))'

### log-products
js-exec -c 'const p = require("./products.json"); console.log(p); console.dir(p, { depth: null }); console.dir(p, { depth: 0 })'

### log-arrays
js-exec -c 'const r = (n, f) => Array.from({ length: n }, (_, i) => f(i));
console.log(r(7, i => i), r(120, i => i * 37.5), r(30, i => "id-" + i), r(26, i => "字".repeat(i % 4)), r(8, i => ({ i })), r(101, i => [i]), [1, , , 4], Array(5), Object.assign([1], { a: 2 }), [[[[1]]]], new Float64Array(9), r(9, i => i % 2 ? null : BigInt(i)))'

### log-kinds
js-exec -c 'class A { x = 1; get y() { return 2 } static z() {} } class B extends A {} class L extends Array {}
const loop = { name: "x", list: [] }; loop.list.push(loop); loop.self = loop;
for (const v of [-0, 1e21, 5n, Symbol("s"), undefined, null, new B(), A, B, function f() {}, () => {}, async function g() {}, function* h() {}, Object.assign(function k() {}, { a: 1 }), new Map([["a", { b: new Set([1, "x"]) }]]), new Map(), new Date(0), new Date(NaN), /a\/b/gi, Object.create(null), Object.assign(Object.create(null), { a: { b: { c: Object.create(null) } } }), { get a() { return 1 }, set a(v) {}, "b-c": 1, 3: 2, $x: 1, [Symbol("k")]: 3 }, new Number(1), new String("ab"), loop, L.from([1, 2]), Promise.resolve(4), new Promise(() => {}), new Map([[1, 2]]).keys(), new Map([[1, 2]]).entries(), new Set("ab").values(), new ArrayBuffer(3), Buffer.from("héllo"), new WeakMap(), "ab".match(/(?<x>b)/), [][Symbol.iterator](), (function* () {})(), { a: { b: { c: new Map([[1, 2]]), d: [], e: new B(), f: {} } } }, Math, JSON]) console.log(v)'

### log-strings
js-exec -c 'console.log(["it\x27s", "a\x27b\"c", "a\x27\"\x60", "tab\t\x00\x7f\u00a0\\", "\ud800", "😀"], { text: "line one is fairly long, as lines go\n".repeat(3), short: "a\nb" }); console.log({ long: "x".repeat(10050) }.long.length, require("util").inspect("x".repeat(10050)).slice(-40))'

### log-placeholders
js-exec -c 'console.log("%s has %d items (%i%%) %f %j %O %c.", "Bob", "42", 7.9, "1.5x", { a: 1 }, [1], "color: red", "extra", 3); console.log("100%", 5); console.log("%s %s", 1); console.log("%%"); console.log("%s|%s|%s|%s|%d", { a: { b: 1 } }, [1, [2]], -0, 5n, {}); console.log(); console.log("%o", [1]); console.log("%-5s|%5.2f", "a", 1.234)'

### log-errors
js-exec -c 'class AppError extends Error {} const bare = (e) => (e.stack = e.stack.split("\n")[0], e);
console.log(bare(new AppError("boom")), { e: bare(Object.assign(new TypeError("t", { cause: "why" }), { code: 7 })) });
for (const f of [() => null.x, () => ({}).a.b = 1, () => new Date("x").toISOString(), () => [].reduce(Math.max), () => nope]) try { f() } catch (e) { console.log(e.name, e.message, e.stack.split("\n")[0]) }'

### inspect-options
js-exec -c 'const { inspect } = require("util"); const o = { b: [1, 2, { c: 3 }], a: "x".repeat(70), n: 1234567.891, s: new Set([2, 1]) };
for (const options of [{ compact: false }, { compact: true }, { breakLength: Infinity }, { sorted: true }, { maxArrayLength: 1, maxStringLength: 3 }, { colors: true }, { depth: 0 }, { compact: 1 }]) console.log(inspect(o, options));
console.log({ v: { [inspect.custom]: () => "<mine>" } })'

### table-rows
js-exec -c 'const rows = require("./orders.json").data; console.table(rows); console.table(rows, ["ref", "total"])'

### table-kinds
js-exec -c 'console.table([[1, "a"], [2, "日本語", null]]); console.table({ x: { a: 1 }, y: { b: "✅" }, z: 5 }); console.table(["a", "b"]); console.table(new Map([["k", { v: 1 }]])); console.table(new Set([1])); console.table([]); console.table("text")'

### console-groups
js-exec -c 'console.group("A"); console.log("x\ny", { a: 1 }); console.group(); console.count(); console.count(); console.groupEnd(); console.groupEnd(); console.info("end"); console.error("not on stdout")'

### csv-pivot
cat > pivot.js <<'JS'
const fs = require("node:fs");
const [head, ...rows] = fs.readFileSync(process.argv[2], "utf8").trim().split("\n").map((l) => l.split(","));
const totals = new Map();
for (const r of rows) totals.set(r[1], (totals.get(r[1]) ?? 0) + r[4] * r[5]);
const lines = [...totals].sort(([a], [b]) => a.localeCompare(b)).map(([k, v]) => `| ${k} | ${v.toLocaleString("en-US", { minimumFractionDigits: 2 })} |`);
fs.writeFileSync(process.argv[3], [`| ${head[1]} | total |`, "|---|--:|", ...lines, ""].join("\n"));
console.log(require.main === module, require("path").basename(__filename));
JS
js-exec pivot.js sales.csv out.md && cat out.md

### readline-stdin
cat access.log | js-exec -c 'const rl = require("readline").createInterface({ input: process.stdin }); const n = {}; rl.on("line", l => { const ip = l.split(" ")[0]; n[ip] = (n[ip] || 0) + 1 }).on("close", () => console.log(n))'

### readline-for-await
js-exec -m -c 'import fs from "fs"; import readline from "node:readline"; for await (const line of readline.createInterface({ input: fs.createReadStream("windows.csv"), crlfDelay: Infinity })) console.log(JSON.stringify(line))'

### stdin-events
cat orders.json | js-exec -c 'let s = ""; process.stdin.setEncoding("utf8"); process.stdin.on("data", c => s += c); process.stdin.on("end", () => console.log(JSON.parse(s).data.length))'

### stdin-iterated
cat contacts.csv | js-exec -m -c 'const parts = []; for await (const c of process.stdin) parts.push(c); console.log(Buffer.concat(parts).toString().toUpperCase())'

### stdin-readable
cat staff.tsv | js-exec -c 'process.stdin.on("readable", () => { let c; while ((c = process.stdin.read(50)) !== null) console.log(c.length) }).on("end", () => console.log("end"))'

### stdin-device
cat staff.tsv | js-exec -c 'const fs = require("fs"); fs.writeSync(1, fs.readFileSync("/dev/stdin", "utf8").split("\n")[0] + "\n")'

### stdin-script
js-exec - a b <<'JS'
const text = `two
lines`;
console.log(process.argv.slice(2), text);
JS

### stream-transform
js-exec -c 'const fs = require("fs"), { Transform, pipeline } = require("stream");
pipeline(fs.createReadStream("report.md", { highWaterMark: 7, encoding: "utf8" }), new Transform({ transform(c, e, cb) { cb(null, c.toString().toUpperCase()) }, flush(cb) { cb(null, "END\n") } }), fs.createWriteStream("up.md"), (e) => { console.log("done", e); fs.createReadStream("up.md", { start: 2 }).pipe(process.stdout) })'

### stream-generators
js-exec -m -c 'import { pipeline } from "stream/promises"; import { Readable, Writable } from "stream"; import { text } from "stream/consumers";
const got = []; await pipeline(Readable.from([1, 2, 3]), async function* (s) { for await (const n of s) yield n * 2 }, new Writable({ objectMode: true, highWaterMark: 1, write(n, e, cb) { got.push(n); setTimeout(cb, 1) } })); console.log(got, await text(Readable.from(["a", "é"])));
await pipeline(Readable.from((function* () { yield "a"; throw new Error("bad") })()), new Writable({ write(c, e, cb) { cb() } })).catch(e => console.log(e.message))'

### write-stream-drain
js-exec -m -c 'import fs from "fs"; import { once } from "events"; const out = fs.createWriteStream("big.txt"); for (let i = 0; i < 2000; i++) if (!out.write(`row ${i} é\n`)) await once(out, "drain"); out.end("last\n", () => console.log(fs.statSync("big.txt").size, out.bytesWritten))'; tail -n 2 big.txt

### fs-tree
js-exec -c 'const fs = require("fs"); fs.mkdirSync("a/b/c", { recursive: true }); fs.writeFileSync("a/b/x.txt", "x"); fs.copyFileSync("a/b/x.txt", "a/y.txt"); fs.symlinkSync("y.txt", "a/l"); fs.cpSync("a/b", "d", { recursive: true }); fs.renameSync("d/x.txt", "d/z.txt");
console.log(fs.readdirSync("a", { recursive: true }).sort(), fs.readdirSync("d"), fs.readdirSync("a", { withFileTypes: true }).map(e => [e.name, e.isFile(), e.isDirectory(), e.isSymbolicLink()]), fs.readlinkSync("a/l"), fs.statSync("a/l").size, fs.statSync("no", { throwIfNoEntry: false }), fs.statSync("a").mtime instanceof Date); fs.rmSync("a", { recursive: true }); fs.rmSync("a", { force: true }); console.log(fs.existsSync("a"))'

### fs-errors
js-exec -c 'const fs = require("fs"); fs.mkdirSync("d"); fs.writeFileSync("d/f", "");
for (const f of [() => fs.readFileSync("nope.txt"), () => fs.writeFileSync("x/y", ""), () => fs.mkdirSync("d"), () => fs.rmdirSync("d"), () => fs.readdirSync("d/f"), () => fs.renameSync("p", "q"), () => fs.writeFileSync("d/f", "", { flag: "wx" }), () => fs.statSync("p"), () => fs.unlinkSync("p"), () => fs.writeFileSync("o", { a: 1 }), () => fs.writeFileSync("o", 5), () => fs.closeSync(77)]) try { f() } catch (e) { console.log(e.code, e.errno, e.message) }'

### fs-descriptors
js-exec -c 'const fs = require("fs"); const fd = fs.openSync("f.bin", "w+"); fs.writeSync(fd, "héllo\0"); fs.writeSync(fd, Buffer.from([255, 254]), 0, 2, 1); const b = Buffer.alloc(10); console.log(fs.readSync(fd, b, 2, 8, 0), b, fs.fstatSync(fd).size); fs.closeSync(fd); fs.appendFileSync("f.bin", "00ff", "hex"); console.log(fs.readFileSync("f.bin", "base64"), fs.readFileSync("f.bin", "utf8").length)'

### fs-promises
js-exec -c 'const fs = require("fs/promises"); (async () => { await fs.writeFile("t.txt", "a\nb\n"); await fs.appendFile("t.txt", "c"); const h = await fs.open("t.txt"); for await (const l of h.readLines()) console.log(l); await fs.access("nope").catch(e => console.log(e.code)); require("fs").readFile("t.txt", "utf8", (e, t) => console.log(e, t)) })()'

### modules-commonjs
mkdir lib; echo 'exports.sum = (a) => a.reduce((x, y) => x + y); exports.where = require("path").basename(__dirname)' > lib/index.js
js-exec -c 'const lib = require("./lib"); console.log(lib.sum([1, 2]), lib.where, lib === require("./lib/index.js")); try { require("lodash") } catch (e) { console.log(e.code) }'

### modules-esm
echo 'export const twice = (n) => n * 2; export default await Promise.resolve("d")' > a.mjs
echo 'exports.named = 1' > b.cjs
cat > main.mjs <<'JS'
import d, { twice } from "./a.mjs";
import b, { named } from "./b.cjs";
import * as path from "node:path";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);
const __dirname = path.dirname(fileURLToPath(import.meta.url));
const { default: orders } = await import("./orders.json", { with: { type: "json" } });
console.log(d, twice(2), b, named, orders.data.length, require("./b.cjs") === b);
console.log((await readFile(path.join(__dirname, "staff.tsv"))).length, (await readFile(new URL("./a.mjs", import.meta.url))).length);
JS
js-exec main.mjs

### event-order
js-exec -c 'const l = console.log; setTimeout(() => l("t20"), 60); const i = setInterval(() => { l("i"); clearInterval(i) }, 5); setTimeout(() => { l("t1"); Promise.resolve().then(() => l("p2")); process.nextTick(() => l("n2")); setImmediate(() => l("im")) }, 30); clearTimeout(setTimeout(() => l("never"))); setTimeout(() => l("never"), 9000).unref(); Promise.resolve().then(() => l("p")); queueMicrotask(() => l("m")); process.nextTick(() => l("n")); process.on("exit", c => l("exit", c)); l("sync")'

### exit-codes
js-exec -c 'process.exitCode = 3'; echo $?
js-exec -c 'try { process.exit(4) } finally { console.log("never") }'; echo $?
js-exec -c 'console.log("before"); throw new Error("x")'; echo $?
js-exec -c 'setTimeout(() => { throw 1 })'; echo $?
js-exec -c 'queueMicrotask(() => { throw 1 })'; echo $?
js-exec -c 'let a = ;'; echo $?
js-exec -m -c 'await new Promise(() => {})'; echo $?

### rejections
js-exec -c 'async function main() { await 1; null.x } main()'; echo $?
js-exec -c '[1].forEach(async () => { throw new Error("x") }); setTimeout(() => console.log("never"), 20)'; echo $?
js-exec -c 'const p = Promise.reject(1); Promise.resolve().then(() => p.catch(() => console.log("late")))'; echo $?
js-exec -c 'process.on("unhandledRejection", r => console.log("seen", r)); Promise.reject(2)'; echo $?
js-exec -m -c 'await Promise.allSettled([Promise.reject(1)]); try { await import("./nope.mjs") } catch (e) { console.log(e.code) }'; echo $?
echo 'throw new Error("inner")' > bad.mjs; js-exec -m -c 'try { await import("./bad.mjs") } catch (e) { console.log(e.message) }'; echo $?

### child-sync
js-exec -c 'const cp = require("child_process"); console.log(cp.execSync("wc -l < sales.csv").toString().trim(), cp.execSync("tr a-z A-Z", { input: "héllo", encoding: "utf8" })); const r = cp.spawnSync("printf", ["%s|", "a b", "$x"], { encoding: "utf8" }); console.log(r.status, r.stdout); try { cp.execSync("echo out; exit 3") } catch (e) { console.log(e.status, String(e.stdout), e.message) } cp.execSync("echo direct $V", { stdio: "inherit", env: { ...process.env, V: 1 } }); console.log(cp.spawnSync("no-such-program").error.code)'

### child-async
js-exec -m -c 'import { exec, spawn } from "child_process"; import { promisify } from "util"; console.log(await promisify(exec)("echo a; echo b >&2")); await promisify(exec)("exit 2").catch(e => console.log(e.code)); const c = spawn("sort"); c.stdout.on("data", d => console.log(String(d))); c.on("close", code => console.log("closed", code)); c.stdin.write("b\n"); c.stdin.end("a\n")'

### buffers
js-exec -c 'const b = Buffer.from("añ😀"); console.log(b.length, b.toString("hex"), b.toString("base64url"), b.slice(1, 3).toString(), JSON.stringify(b), b.indexOf("😀"), b.readUInt16BE(1), Buffer.byteLength("é"), Buffer.from("aGk=", "base64") + "", Buffer.from("é", "latin1"), Buffer.from("é", "utf16le"), Buffer.alloc(5, "ab"), b.equals(Buffer.from(b)), Buffer.compare(b, Buffer.from("b")), b.map(x => x + 1), btoa("\xff"), atob("aGk"))'

### text-decoding
js-exec -c 'const { StringDecoder } = require("string_decoder"); const d = new StringDecoder("utf8"), t = new TextDecoder(), bytes = new TextEncoder().encode("\ufeffé😀"); console.log(bytes, [...bytes].map(b => d.write(Buffer.of(b))), [...bytes].map(b => t.decode(Uint8Array.of(b), { stream: true })), new TextDecoder("latin1").decode(Uint8Array.of(233))); try { new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(255)) } catch (e) { console.log(e.name) }'

### hashes
js-exec -c 'const c = require("crypto"); for (const a of ["md5", "sha1", "sha256", "sha512"]) console.log(c.createHash(a).update("é").update(require("fs").readFileSync("sales.csv")).digest("hex")); console.log(c.createHmac("sha256", "k").update("x").digest("base64"), /^[0-9a-f-]{36}$/.test(c.randomUUID()), c.randomBytes(4).length); c.subtle.digest("SHA-1", new Uint8Array(1)).then(d => console.log(Buffer.from(d).toString("hex")))'

### gzip
js-exec -c 'const z = require("zlib"), fs = require("fs"); fs.writeFileSync("s.gz", z.gzipSync(fs.readFileSync("staff.tsv"))); console.log(z.inflateSync(z.deflateSync("é")).toString()); fs.createReadStream("s.gz").pipe(z.createGunzip()).pipe(process.stdout)'

### paths
js-exec -c 'const p = require("path"); for (const s of ["/a/b.tar.gz", "a/", ".rc", "/", "../x/../y.", "a/a"]) console.log(p.parse(s), p.normalize(s), p.dirname(s), p.format(p.parse(s))); console.log(p.join("a", "..", "b/"), p.relative("a/b", "a/c"), p.basename("x.md", ".md"), p.resolve("/a", "b"), ["x/y.md"].map(f => p.extname(f)))'

### urls
js-exec -c 'const u = new URL("../p q?a=1&a=2&b=é+x#h", "https://User@Example.com:443/x/y/"); u.searchParams.set("c", "a&b ~*"); u.port = 8080; console.log(u, `${u}`, Object.fromEntries(u.searchParams), URL.canParse("x")); const q = require("querystring"); console.log(q.parse("a=1&a=2&b=%zz&c"), q.stringify({ a: [1, 2], b: "x y", c: null })); console.log(require("url").parse("/p?x=1", true), require("url").parse("http://h.io:81/p?x=1#y"))'

### events-assert
js-exec -c 'const E = require("events"), a = require("assert"); class J extends E {} const j = new J(); j.once("x", v => console.log("once", v)).on("x", v => console.log("on", v)); console.log(j.emit("x", 1), j.emit("x", 2), j.emit("y"));
a.deepStrictEqual({ a: [new Set([{}]), new Map([[1, NaN]])] }, { a: [new Set([{}]), new Map([[1, NaN]])] }); a.deepEqual([1], ["1"]); a.throws(() => null.x, TypeError);
for (const f of [() => a.deepStrictEqual([1], ["1"]), () => a.strict.equal(1, "1"), () => a(0), () => a.throws(() => {}), () => a.deepEqual(new Date(1), new Date(2)), () => a.match("a", /b/)]) try { f(); console.log("passed") } catch (e) { console.log(e.name, e.code) }'

### clone
js-exec -c 'const o = { d: new Date(0), m: new Map([[1, new Set([2])]]), a: [1, , 3], u: new Uint8Array(2), r: /x/g }; o.o = o; const c = structuredClone(o); console.log(c, c.m !== o.m); try { structuredClone({ f() {} }) } catch (e) { console.log(e.name) }'

### parse-args
echo 'console.log(require("util").parseArgs({ options: { n: { type: "string", short: "n" }, v: { type: "boolean" } }, allowPositionals: true }))' > args.js; js-exec args.js -n 3 --v file

### locale-numbers
js-exec -c 'const n = 1234567.891; console.log(n.toLocaleString(), n.toLocaleString("de-DE"), n.toLocaleString("en-IN"), n.toLocaleString(undefined, { maximumFractionDigits: 0 }), (0.256).toLocaleString("en", { style: "percent" }), 12345678901234567890n.toLocaleString(), [1000, 2000.5].toLocaleString(), new Intl.NumberFormat("en", { notation: "compact" }).format(n), [1, 2.5].map(Intl.NumberFormat("fr-FR", { style: "currency", currency: "EUR" }).format), Intl.NumberFormat().formatToParts(-1.5), NaN.toLocaleString(), (-0).toLocaleString())'

### locale-dates
js-exec -c 'const d = new Date("2025-03-09T15:04:05Z"); console.log([d.toLocaleString(), d.toLocaleDateString(), d.toLocaleTimeString(), d.toLocaleDateString("en-US", { month: "short", year: "numeric" }), d.toLocaleString("default", { month: "long" }), d.toLocaleDateString("en-CA"), d.toLocaleString("sv-SE", { timeZone: "Asia/Kolkata" }), d.toLocaleDateString("de-DE", { weekday: "long" }), d.toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" }), d.toLocaleDateString("en-US", { hour: "numeric" }), String(d), new Date(NaN).toLocaleString(), Intl.DateTimeFormat().resolvedOptions().timeZone])'

### locale-text
js-exec -c 'const w = ["b", "Z", "ä", "a", "A", "item10", "item2", "_x", "É", "e"]; console.log([...w].sort((a, b) => a.localeCompare(b)).join(), [...w].sort(new Intl.Collator("sv", { numeric: true }).compare).join(), "a".localeCompare("Á", undefined, { sensitivity: "base" }), "i".toLocaleUpperCase("tr"), "Crème ﬁ".normalize("NFKD").replace(/\p{M}/gu, ""), new Intl.ListFormat("en").format(w.slice(0, 3)), new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-1, "day"), new Intl.PluralRules("en", { type: "ordinal" }).select(2), new Intl.DisplayNames("en", { type: "region" }).of("DE"), [...new Intl.Segmenter().segment("e\u0301👍🏽")].length)'

### date-parsing
js-exec -c 'for (const s of ["2024-03-05", "2024-03-05T10:00", "2024-03-05 10:00:00", "2024-03-05 10:00:00 +0530", "2024-03-05 10:00:00.123456+05:30", "2024-03-05T10:00:00+0100", "2024-03-05 10:00:00+00", "2024-03-05 10:00:00 UTC", "2024-03", "2024", "20240305", "2024-3-5", "2024/03/05", "2024.03.05", "3/5/24 3:07 PM", "12/31/2024 12:00 AM", "31/12/2024", "05.03.2024", "03-05-2024", "5-Mar-2024", "March 5, 2024", "March 2024", "Mar 5th 2024", "Sept 5 2024", "Tuesday, March 5, 2024", "Tue, 05 Mar 2024 10:00:00 EST", "Tue Mar 05 2024 10:00:00 GMT+0100 (CET)", "05/Mar/2024:10:00:00 +0000", "05/Mar/2024 10:00:00 +0200", "2024-02-30", "2024-13-01", "2024-01-32", "2024-03-05T25:00", "1709632800", "", "N/A", "12", " 2024-03-05 ", "10:30"]) console.log(s, "=>", new Date(s).toJSON())'

### zone-changes
TZ=America/New_York js-exec -c 'const show = d => console.log(d.toISOString(), String(d)); for (const h of [1, 2, 3, 6]) { show(new Date(2024, 2, 10, h, 30)); show(new Date(`2024-11-03T0${h}:30:00.250`)) } const d = new Date(2024, 2, 9, 5); d.setDate(10); show(d); d.setHours(0, 0, 0, 0); show(d); show(new Date("2024-07-01")); console.log(new Date("July 1, 1965 10:00:00.5")); console.log(d.toLocaleString(), d.getTimezoneOffset(), d instanceof Date, d)'

### zone-set-inside
js-exec -c 'process.env.TZ = "Asia/Kolkata"; console.log(new Date(0).getMinutes(), new Date(2024, 0, 1).toISOString(), new Date(0).toLocaleTimeString())'

### number-formats
js-exec -c 'console.log([1.005, 2.5, 0.615, 10.235, 1.45, 8.345, -1.5, 1e21, 1e-7].map(n => [n.toFixed(2), n.toFixed(0), n.toPrecision(2), n.toExponential(1)].join(" ")), 0.1 + 0.2, 2 ** 53 + 2, 5e-324, parseFloat("1,234.5"), Number(""), (255.5).toString(16), JSON.parse("12345678901234567890"), 2n ** 100n, Math.round(-2.5), 10 ** -3, 1.1 ** 10)'

### node-flags
node -p '6 * 7'; node -p 'require("./orders.json").data[0]'; node -e 'console.log(process.argv.slice(1))' a b; cat orders.json | node -pe 'JSON.parse(fs.readFileSync(0)).data.length'; echo 'let a = ;' > bad.js; node --check bad.js; echo $?; echo 'console.log(1)' > ok.js; node -c ok.js; echo $?; node missing.js; echo $?

### sort-ties
js-exec -c 'const rows = Array.from({ length: 200 }, (_, id) => ({ id, k: id * 7 % 5 })); for (const compare of [(a, b) => a.k - b.k, (a, b) => a.k < b.k ? -1 : 1, (a, b) => a.k > b.k ? -1 : 1, (a, b) => a.k > b.k ? 1 : -1, (a, b) => a.k > b.k]) console.log(rows.toSorted(compare).map(r => r.id).join()); console.log([3, undefined, , 1].sort((a, b) => a - b))'

### division-by-v
js-exec -c 'const a = 10, v = 4; console.log((a)/v, [a][0]/v, "/x/v")'

### error-class-names
js-exec -c 'class Named extends Error { constructor(m) { super(m); this.name = "Named" } } class Plain extends Error {} for (const e of [new Named("a"), new Plain("b")]) console.log(e.stack.split("\n")[0])'

### readline-missing-file
js-exec -m -c 'import fs from "fs"; import { createInterface } from "readline"; try { for await (const line of createInterface({ input: fs.createReadStream("no") })) console.log(line) } catch (e) { console.log(e.code) }'

### readline-break
js-exec -m -c 'import fs from "fs"; import { createInterface } from "readline"; for await (const line of createInterface({ input: fs.createReadStream("sales.csv") })) { console.log(line); break }'

### suspended-function-outlives-a-collection
node -e '
async function main() {
  let wake;
  setTimeout(() => wake(Array.from({ length: 30000 }, () => ({})).length));
  console.log(await new Promise((resolve) => wake = resolve));
}
main();
'

### spread-of-many-rows
node -e '
const values = Array.from({ length: 70000 }, (_, i) => i);
const all = [-1];
all.push(...values);
console.log(Math.max(...values), all.length, Math.min.apply(null, all), ((...rest) => rest.length)(...all));
'

### bigint-signs
node -e '
let hash = 0xcbf29ce484222325n;
for (const byte of Buffer.from("order-1")) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
console.log(hash, [0, 8, 32, 64, 65].map((bits) => BigInt.asUintN(bits, -2n)));
for (const big of [-5000000000n, -1n, 1n, 5000000000n]) console.log([-9e10, -3e9, -0.5, 0.5, 9e10].map((n) => big < n));
'

### stream-to-array
node -e 'stream.Readable.from([1, 2, 3]).map((n) => n * 2).toArray().then(console.log)'

### transform-with-its-own-final
node -e '
const counter = new stream.Transform({
  transform(chunk, _, done) { done(null, chunk); },
  final(done) { this.push("final\n"); done(); },
  flush(done) { done(null, "flush\n"); },
});
stream.Readable.from(["row\n"]).pipe(counter).pipe(zlib.createGzip()).pipe(fs.createWriteStream("rows.gz"));
'
zcat rows.gz

### stream-that-ends-early
node -e '
function* rows() {
  try { for (let n = 0; ; n++) yield n; } finally { console.log("released"); }
}
(async () => {
  const source = stream.Readable.from(rows());
  try { for await (const n of source) if (n === 2) source.destroy(); }
  catch (error) { console.log(error.code); }
})();
' | sort

### null-in-a-stream
node -e 'stream.Readable.from([1, null, 2]).on("error", (e) => console.log(e.code)).on("end", () => console.log("end")).resume()'

### own-method-leaves-the-built-in
node -e '
const day = new Date(0);
day.toLocaleDateString = () => "mine";
console.log(day.toLocaleDateString(), new Date(0).toLocaleDateString("en-US"));
'

### closures-in-a-loop-with-continue
node -e '
const rows = ["a", "", "b", "c"];
const jobs = [];
for (let i = 0; i < rows.length; i++) {
  if (rows[i] < "c") {
    jobs.push(() => `${i}:${rows[i]}`);
    continue;
  }
}
outer: for (let i = 0; i < 2; i++) {
  for (let j = 0; j < 2; j++) {
    jobs.push(() => `${i}/${j}`);
    if (j) continue outer;
  }
}
console.log(jobs.map((job) => job()));
'

### closures-in-a-block-that-throws
node -e '
const jobs = [];
for (const line of ["{", "[", "1"]) {
  try {
    const text = line.trim();
    jobs.push(() => text);
    JSON.parse(text);
  } catch {}
}
console.log(jobs.map((job) => job()));
'

### captures-of-a-repeated-group
node -p 'JSON.stringify([/(?:(\d+)|([a-z]+)|,)+/, /((\d+)?([a-z]*),?){3}/, /(?:(\d)|.)*/].map((re) => re.exec("12,3,ab")))'

### non-word-class-with-flags-i-and-u
node -p '[/[\W_]+/giu, /[^\W\d]/giu, /\W/giu, /[\W]/gi, /[\D]/giu].map((re) => "Kiosks_4 ſale".replace(re, "-"))'

### sort-with-no-true-order
node -e '
let seed = 1;
const random = (n) => Math.floor((seed = seed * 48271 % 2147483647) / 2147483647 * n);
const orders = [(a, b) => b.x - a.x, (a, b) => a.x > b.x, (a, b) => a.x < b.x ? -1 : 1, () => random(3) - 1];
for (const size of [9, 70, 300, 1500]) {
  for (const compare of orders) {
    const rows = Array.from({ length: size }, (_, id) => ({ id, x: random(9) ? random(12) : undefined }));
    console.log(rows.sort(compare).reduce((hash, row) => (hash * 31 + row.id) % 1000003, 0));
  }
}
'

### stdin-from-a-file
{
  read -r header
  node -e '
const start = Buffer.alloc(4);
fs.readSync(0, start, 0, 4, 0);
console.log(`${start}`, fs.fstatSync(0).size, fs.fstatSync(0).isFile(), fs.readFileSync(0).length);
'
} < sales.csv

### copy-of-a-relative-link
mkdir from to && echo kept > from/file && ln -s file from/link
node -e 'fs.cpSync("from/link", "to/link"); console.log(path.basename(fs.realpathSync.native("to/link")))'
cat to/link

### push-after-holes
node -e '
const padded = ["a"];
padded.length = 3;
padded.push("d");
const cut = [1, 2];
delete cut[1];
cut.push(3);
console.log(padded, cut, Int8Array.of(-1, 1).lastIndexOf(-1));
'

### sparse-array-cut-short
node -e '
const byId = [];
for (let id = 1; id < 40; id++) byId[id * 100] = id;
byId.length = 150;
console.log(Object.keys(byId));
'

### loose-equality-of-long-text
node -e '
const text = fs.readFileSync("orders.json", "utf8");
const [head, rest] = [text.slice(0, 1000), text.slice(1000)];
console.log(head + rest == text, text != head + rest, rest + head == text, head + rest == 0);
'

### date-moved-by-a-missing-number
node -e '
for (const days of [3, undefined]) {
  const due = new Date("2025-01-30");
  due.setDate(due.getDate() + days);
  console.log(due);
}
'

### arguments-of-a-running-function-survive-a-collection
node -e '
function fill(first, second) {
  const rows = [];
  for (let i = 0; i < 2e4; i++) rows.push({ i, count: arguments.length });
  arguments[1] = rows.length;
  return [first, second];
}
console.log(fill("a", "b"));
'

### spreading-text
node -e '
const long = "x".repeat(9000) + "é".repeat(9000);
const { 0: first, ...rest } = "abc";
console.log({ ..."ab" }, { z: 1, ..."😀" }, { ...new String("c") }, { ..."", ...5, ...null, ...true });
console.log(first, rest, Object.keys({ ...long }).length, { ...long }[9000], Object.assign({}, "de"));
'

### typed-arrays-that-overlap
node -e '
const types = [Int8Array, Uint8ClampedArray, Uint16Array, Int32Array, Float32Array, Float64Array];
for (const From of types) {
  console.log(types.flatMap((To) => [0, 1].map((offset) => {
    const buffer = new ArrayBuffer(64);
    const source = new From(buffer, 8, 4);
    source.set([1, 2, 3, 4]);
    const target = new To(buffer, 8 * offset, 6);
    target.set(source, 2);
    return target.subarray(2).join("") + source.join("");
  })).join(" "));
}
const signed = BigInt64Array.of(-1n, 2n, 3n);
new BigUint64Array(signed.buffer).set(signed.subarray(0, 2), 1);
console.log(signed);
'

### case-and-unicode-properties
node -e '
const patterns = ["\\p{Lu}", "\\p{Ll}", "\\P{Lu}", "[\\p{Lu}]", "[^\\p{Ll}]", "[^\\P{Ll}]", "\\p{Lt}", "\\p{ASCII}", "\\w", "\\W", "[\\W]", "\\b"];
for (const pattern of patterns) {
  const regex = new RegExp(pattern, "iu");
  console.log(pattern, [..."aZéÉǆσςſ\u212a1"].map((letter) => Number(regex.test(letter))).join(""));
}
'

### regex-flag-v
node -e '
console.log("aéZ1".match(/[\p{L}--[a-z]]/gv), "aβγ1".match(/[\p{L}&&\p{Script=Greek}]/gv));
console.log(/^.$/v.test("😀"), "a👍🏽b".match(/\p{RGI_Emoji}/v)[0], "abc d".match(/[\q{abc|d}]/gv));
'

### for-await-waits-for-its-source
node -e '
async function* rows(name) {
  try {
    yield 1;
    yield 2;
  } finally {
    await new Promise((resume) => setTimeout(resume, 1));
    console.log("closed", name);
  }
}
const ways = {
  async break() { for await (const row of rows("break")) break; },
  async return() { for await (const row of rows("return")) return row; },
  async throw() { for await (const row of rows("throw")) throw new Error("body"); },
  async pattern() { for await (const [row] of rows("pattern")); },
  async rejection() { for await (const row of rows("rejection")) await Promise.reject(row); },
  async nested() { for await (const a of rows("outer")) for await (const b of rows("inner")) a(); },
  async label() {
    turn: for (const i of [1, 2]) for await (const row of rows("label")) continue turn;
  },
  async finally() {
    for await (const row of rows("finally")) try { throw row; } finally { console.log("left"); }
  },
  async caught() {
    for await (const row of rows("caught")) try { throw row; } catch { console.log("goes on"); }
  },
  async generator() {
    const outer = (async function* () { for await (const row of rows("generator")) yield row; })();
    await outer.next();
    await outer.throw(new RangeError());
  },
};
(async () => {
  for (const [name, way] of Object.entries(ways)) {
    console.log(name, await way().catch((error) => error.name ?? error));
  }
})();
'

### for-await-closes-only-what-is-open
node -e '
const source = (next, close) => ({
  [Symbol.asyncIterator]: () => ({ next, return: close && (() => (console.log("return"), close())) }),
});
const [more, fail] = [async () => ({ value: 1 }), () => { throw "source"; }];
const sources = [
  source(async () => ({ done: true }), more),
  source(fail, more),
  source(async () => fail(), more),
  source(async () => ({ get value() { fail(); } }), more),
  source(more, fail),
  source(more, async () => fail()),
  source(more, () => 5),
  source(more),
];
(async () => {
  for (const rows of sources) {
    try {
      for await (const row of rows) throw "body";
      console.log("ended");
    } catch (error) {
      console.log(error);
    }
  }
})();
'

### calls-with-very-many-arguments
node -e '
const ids = [...Array(70000).keys()];
function count() { return [arguments.length, arguments[69999]]; }
console.log(Math.max(...ids), [].push(...ids), count(...ids), ((a, ...rest) => rest.length)(...ids));
console.log(String.fromCharCode(...ids).length);
'

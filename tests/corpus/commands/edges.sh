### js-date-text-generated
node -e 'let s=5;const r=n=>(s=s*48271%2147483647)%n;const T=["2024","03","5","12","31","13","00","99","0001","10:30","10:30:15","24:00",".5",".123456","-","-","/"," "," "," ",",","T","Z","+05:30","-0800","+1","GMT","EST","pm","AM","Mar","March","Tue","Q","(x)",":",".","2024-03-05","2024-02-31","3/5/24","+002024","é"];for(let i=0;i<4000;i++){let t="";for(let k=r(6)+1;k--;)t+=T[r(T.length)];console.log(t,Date.parse(t))}' | md5sum
### js-date-text
node -e 'for (const s of ["Q3 2024", "2024-3-5", "March 5, 2024 3:04 PM", "13/05/2024", "2024-02-30", "2024-03-05 10:00:00,123", "05-Mar-2024", "March 5th, 2024", "10:30", "2024-03-05T10:00:00+0530", [2024, 3, 5]]) console.log(s, new Date(s))'
### js-date-zone
TZ=America/New_York node -e 'for(const t of ["2024-03-10 02:30","2024-11-03T01:30","2024-03-10","0050-01-31","Mar 5 2024 10:00 GMT+0100 (CET)",String(new Date(0)),new Date(0).toUTCString()])console.log(new Date(t));class D extends Date{};console.log(new D(2024,2,10,3) instanceof D,new Date().constructor===Date,typeof Date(),new Date(NaN),structuredClone(new Date(5)),Date.name)'
### node-test-order
mkdir test; cat > test/b.test.mjs <<'J'
import {describe,it,test,before,after,beforeEach,afterEach,mock} from "node:test";import assert from "node:assert";import fs from "fs";
const L=x=>fs.appendFileSync("log",x+"\n");before(()=>L("B"));after(()=>L("A"));
describe("s",()=>{before(()=>L("b"));after(()=>L("a"));beforeEach(()=>L("be"));afterEach(()=>L("ae"));it("1",async()=>{await new Promise(r=>setTimeout(r,5));L(1)});describe("n",()=>{beforeEach(()=>L("nbe"));it("2",(t,d)=>{L(2);setTimeout(d,1)})});it.skip("3",()=>L(3))});
test("t",async t=>{await t.test("u",()=>L("u"));const f=mock.fn(x=>x+1);f(1);L(f.mock.calls[0].result);t.mock.method(Math,"abs",()=>7);L(Math.abs(1))});test("v",()=>L(Math.abs(1)));test.todo("w",()=>{throw 1})
J
node --test >/dev/null; echo $?; cat log
### node-test-failures
for body in 'assert.equal(1, 2)' 'new Promise(() => {})' 't.test("inner", () => { throw 1 })' 'Promise.reject(0)' 't.skip()' '0'; do
  echo "require('node:test')('a', (t) => $body)" | sed 's/assert/require("assert")/' > a.test.js
  node --test > /dev/null; echo $?
done
### node-own-package
mkdir -p app/src; cd app
echo '{"name":"app","type":"module","main":"src/sum","exports":"./src/sum.js","imports":{"#a":"./src/sum.js","#l/*":"./src/*.js"}}' > package.json
echo 'export const n = 1; console.log("loaded")' > src/sum.js
echo 'import { n as a } from "#a"; import { n as b } from "#l/sum"; import { n } from "app"; console.log(a, b, n)' > m.js
node m.js; node . 2>/dev/null
### node-require-option
echo 'globalThis.a=1' > r.js; node -r ./r.js -p a
### node-assert-messages
node -e 'const a=require("assert");for(const f of [()=>a.strictEqual(1,2),()=>a.equal(1,2),()=>a.ok(0,"m"),()=>a.throws(()=>{})])try{f()}catch(e){console.log(e.message)}'
### python-which
python3 -c 'import shutil,subprocess as s;print(bool(shutil.which("jq")),shutil.which("nope"),shutil.which("cd"),s.check_output([shutil.which("jq"),"-n","1"]))'
### python-popen-options
python3 -c 'import subprocess as s; print(s.run(["cat"], input=b"a", stdout=s.PIPE, preexec_fn=None, creationflags=0).stdout)'
### python-popen-timeout refused: subprocess.run
python3 -c 'import subprocess as s;p=s.Popen(["sleep","0.4"])
try:p.communicate(timeout=.1);print("no")
except s.TimeoutExpired:print("timeout")'
### awk-rand
awk 'BEGIN{printf "%.17g\n",rand();for(s=-2;s<3;s++){srand(s*1000000007);printf "%.17g %.17g\n",rand(),rand()};srand(42);print rand()}'
### bc-last-digit
for s in 0 1 2 4 5 10 20 40; do for f in s c a l e; do for x in 0 1 .5 2 3.14159 10 100 .01 7.25 1.5 30 .2; do echo "scale=$s;print \"$s $f $x \";$f($x)"; done; done; done | bc -l
### bc-last-digit-sweep
for s in 0 1 2 3 4 6 8 12 20 25; do echo "scale=$s;for(i=1;i<60;i++){z=scale;scale=3;x=i*i/37;scale=z;print z,\" \",x,\" \",s(x),\" \",c(-x),\" \",a(x),\" \",l(x),\" \",e(x/9),\" \",e(-x),\"\\n\"}"; done | BC_LINE_LENGTH=0 bc -l | tr -d '\\\n' | tr ' ' '\n' | md5sum
### patch-plain-diff
printf 'b 2\r\na 10\r\n\r\né 3\r\nA 1' > crlf.txt
for f in '1d' '$d' '2a x' 's/a/q/;1i y' '3d;$a z' 'd'; do cp crlf.txt x; sed "$f" x > y; diff x y > p; patch --binary x p; cmp x y; patch --binary -sR x p; cmp x crlf.txt; done
### patch-directory
mkdir d; printf 'a\nb\n' > d/f; printf 'a\nc\n' > g; diff -u --label a/f --label b/f d/f g > p
patch -d d -p1 < p; cat d/f; patch -R -d d -p1 -i ../p; cat d/f
diff -u d/f /dev/null | sed 2s,/dev/null,d/f, | patch -E -p0; test -d d || echo gone
### child-input-node-loop
seq 3 | while read n; do node -e 'require("child_process").execSync("echo x",{stdio:"inherit"})'; echo $n; done
### child-input-node-shared
seq 3 | node -e 'require("child_process").execSync("wc -l",{stdio:"inherit"});console.log(require("fs").readFileSync(0).length)'
### child-input-loop
seq 3 | while read n; do python3 -c 'import os;os.system("echo x")'; awk 'BEGIN{system("echo y")}'; echo $n; done
### child-input-awk
seq 3 | awk 'BEGIN{system("wc -l")}'; seq 3 | awk 'BEGIN{while(("tac"|getline l)>0)print l}'
### child-input-sqlite
seq 3 | sqlite3 :memory: '.shell wc -l'; seq 3 | sqlite3 :memory: '.import "|cat" t' 'select * from t'; seq 3 | sqlite3 :memory: '.import /dev/stdin t' 'select * from t'
### child-input-python
seq 3 | python3 -c 'import subprocess as s,sys;s.run(["wc","-l"]);print(repr(sys.stdin.read()))'; seq 3 | python3 -c 'import subprocess as s,sys;s.run(["wc","-l"],stdin=sys.stdin)'
### child-input-python-loop
seq 3 | while read n; do python3 -c 'import subprocess as s,sys;s.run(["true"],stdin=sys.stdin)'; echo $n; done
### child-input-sed
seq 3 | sed '1!d;e wc -l' <(echo a)
### patch-git-new-files
printf 'diff --git a/s b/s\nnew file mode 100755\n--- /dev/null\n+++ b/s\n@@ -0,0 +1 @@\n+echo hi\n' | patch -p1; stat -c %a s; printf 'diff --git a/e b/e\nnew file mode 100644\nindex 0000000..e69de29\ndiff --git a/z b/z\nnew file mode 100644\n--- /dev/null\n+++ b/z\n@@ -0,0 +1 @@\n+z\n' | patch -p1; ls e
### diff-function-names
printf 'def a_function_with_a_very_long_name(first, second):\n  1\n  2\n  3\n  4\n  5\nclass B: \r\n  6\n  7\n' > a; sed 's/[157]$/x/' a > b
diff -U0 -p -L a -L b a b; diff -p -L a -L b a <(sed s/7/x/ a)
### node-package-type
mkdir app; cd app; echo '{"type":"module"}' > package.json
echo 'console.log(typeof require, typeof fs, this)' | tee a.js > a.mjs; node a.js; node a.mjs
echo 'console.log(require("path").sep)' | tee b.js > b.cjs; node b.cjs; node b.js 2>&1 | grep -c 'require is not defined in ES module scope'
### node-access-modes
touch f; node -e 'try { fs.accessSync("f", fs.X_OK) } catch (error) { console.log(error.code) }'
### python-future-timeout refused: asyncio.wait_for
python3 -c 'from concurrent.futures import *;import time
with ThreadPoolExecutor() as e:
 try:print(e.submit(time.sleep,.5).result(timeout=.05))
 except TimeoutError:print("timeout")'
### python-asyncio-command refused: subprocess.run
python3 -c 'import asyncio
async def m():
 try:await asyncio.wait_for(asyncio.sleep(5),.01)
 except TimeoutError:print("t")
 p=await asyncio.create_subprocess_shell("echo a",stdout=-1);print(await p.communicate())
asyncio.run(m())'
### node-spawn-piped-input
node -e 'const c=require("child_process").spawn("wc",["-l"]);c.stdout.pipe(process.stdout);fs.createReadStream("sales.csv").pipe(c.stdin)'
### node-v-flag-in-a-variable
node -e 'const flags = "v"; console.log(new RegExp("\\p{L}", flags).test("é"))'
### node-regexp-beside-a-v
node -e 'const r = new RegExp("v", "g"); console.log(r, r instanceof RegExp, RegExp("a").test("a"), "avb".split(r))'
### node-spawn-late-input refused: write at once
node -e 'const c=require("child_process").spawn("sort",["-r"]);c.stdout.pipe(process.stdout);setTimeout(()=>c.stdin.end("a\nb\n"),20)'
### node-test-late-failures
mkdir app; cd app; echo '{"type":"module"}' > package.json
cat > a.test.js <<'J'
import {test,describe,it,after} from "node:test";import assert from "node:assert";
describe("x",async()=>{await 0;it("late",()=>assert.fail())});
J
node a.test.js >/dev/null; echo $?; echo 'import t from "node:test";await t("a",()=>{});await t("b",()=>{setTimeout(()=>{throw 1})});' > b.js; node b.js >/dev/null 2>&1; echo $?; echo 'import t from "node:test";t("a",{timeout:5},()=>new Promise(r=>setTimeout(r,50)))' > b.js; node b.js >/dev/null; echo $?; echo 'import {describe,it,before} from "node:test";describe("a",()=>{before(()=>{throw 1});it("b",()=>{})})' > b.js; node b.js >/dev/null; echo $?
### date-bsd-fallback
date -v-1d +%F 2>/dev/null || date -j -f %s 0 2>/dev/null || date -d '2024-03-01 yesterday' +%F

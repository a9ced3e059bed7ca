### table
column -t -s, sales.csv | head -4

### table-wide-characters
cut -d, -f1,2,4 contacts.csv | column -ts,

### table-empty-cells
printf 'a,,c\n1,2\n,x,y,z\n' | column -t -s, -o ' | '

### table-named
tail -n 3 sales.csv | column -t -s, -N date,region,rep,item,qty,price -R qty,price

### table-emoji
printf '✅ done\ne\xcc\x81 accent\nlonger x\n' | column -t

### grid
seq 30 | column -c 40

### frequency
cut -d, -f2 sales.csv | sort | uniq -c | sort -k1,1nr -k2

### repeats
cut -f2 staff.tsv | sort | uniq -d; sort -k2,2 staff.tsv | uniq -f1 -w4 -c

### drop-column
cut -d, --complement -f2,4-5 --output-delimiter=' | ' sales.csv | head -3

### cut-counts-bytes
cut -c1-3 staff.tsv | od -c

### left-join
tail -n +2 sales.csv | cut -d, -f3,4 | sort -u > a; tail -n +2 staff.tsv | tr '\t' , | sort > b; join -t, -a1 -e NA -o 0,1.2,2.2 a b

### join-header
printf 'id,n\n1,a\n2,b\n' > a; printf 'v,id\nx,2\ny,3\n' > b; join --header -t, -1 1 -2 2 -a1 -a2 -e- -o auto a b

### join-unsorted
printf 'b 1\nd 1\na 2\n' > a; printf 'a x\nc y\ne z\n' > b; join a b

### set-difference
comm -23 <(cut -f1 staff.tsv | sort) <(cut -d, -f3 sales.csv | sort -u)

### reshape
seq 7 | paste -d',;' - - -

### all-but-last
head -n -5 staff.tsv; head -c -200 staff.tsv

### several-ends
tail -n1 staff.tsv nothing sales.csv; tail +7 staff.tsv; head -1 staff.tsv

### sort-below-header
{ head -1; sort -t, -k6,6nr; } < sales.csv | head -3

### counts
wc contacts.csv windows.csv; wc -mL contacts.csv; cat staff.tsv | wc; wc -l < staff.tsv

### word-frequency
tr -cs '[:alpha:]' '\n' < report.md | tr A-Z a-z | sort | uniq -c | sort -rn | head -4

### slug
echo 'Hello,  World [2]' | tr -d '[]' | tr -s ' ,' '-'

### show-line-ends
cat -A windows.csv | head -2

### numbered
nl -ba -w2 -s'. ' report.md | head -4; nl -nrz -v10 -i10 report.md | head -3

### reversed
tac staff.tsv | cut -f1 | rev

### wrapped
fold -sw 30 report.md | head; fmt -w 40 report.md | head

### tab-stops
expand -t 12 staff.tsv; printf '        a    b\n' | unexpand -t4 | cat -T

### pieces
split -l 10 -d --additional-suffix=.csv sales.csv part; wc -l part*

### many-pieces
seq 652 | split -l1; ls x* | tail -4

### sections
csplit -z -f sec -b %d.md report.md '/^#/' '{*}'; head -n1 sec*

### shuffle-keeps-lines
shuf staff.tsv | sort; shuf -i 3-6 | sort; shuf -n2 staff.tsv | wc -l

### unified
sed 's/Ada/Eve/;3d' staff.tsv > new; diff -u --label old --label new staff.tsv new

### no-final-newline
printf 'a\nb' > a; printf 'a\nb\n' > b; diff a b

### side-by-side
sort staff.tsv | diff -y -W 60 --suppress-common-lines staff.tsv -

### ignore-crlf
tr -d '\r' < windows.csv > u; diff -q u windows.csv; diff -s --strip-trailing-cr u windows.csv

### only-removed
sed 2,3d staff.tsv | diff --new-line-format= --unchanged-line-format= staff.tsv -

### directories
mkdir -p a/s b/s; echo 1 > a/s/f; echo 2 > b/s/f; echo 3 > a/o; diff -r a b; diff -q a b; diff -rN -x f a b

### unlike-files
diff orders.json products.json | md5sum

### first-difference
sed '3s/4/5/' staff.tsv | cmp staff.tsv -

### dumps
head -c 20 windows.csv | xxd; head -c 20 windows.csv | hexdump -C; od -An -tx1 -N3 windows.csv

### undump
xxd staff.tsv | xxd -r | cmp - staff.tsv && echo 5a6fc3a9 | xxd -r -p

### base64
base64 -w 40 staff.tsv | tee e | head -2; base64 -d e | cmp - staff.tsv

### base64-invalid
echo 'aGk*aGk=' | base64 -d; echo " $?"; echo 'aG*k=' | base64 -di

### digests
md5sum < staff.tsv; sha1sum staff.tsv; sha512sum --tag staff.tsv

### digest-check
sha256sum *.csv > sums; echo >> sales.csv; sha256sum -c sums

### utf16
iconv -f UTF-8 -t UTF-16 staff.tsv | tee w | od -An -tx1 -N8; iconv -f UTF-16 -t UTF-8 w | tail -n 2

### windows-1252
printf '\x80 \x93caf\xe9\x94\n' > f; iconv -f WINDOWS-1252 -t UTF-8 f; iconv -f ISO-8859-1 -t UTF-8 f | od -An -tx1

### shift-jis
printf '\x93\xfa\x96\x7b\xb6\x81\x60\x5c\n' > f; iconv -f SHIFT_JIS -t UTF-8 f; iconv -f CP932 -t UTF-8 f; echo '髙①～' | iconv -t CP932 | xxd -p

### other-code-pages
for e in CP1250 ISO-8859-2 CP1251 KOI8-R CP1253 ISO-8859-7 CP1254 LATIN9 ISO-8859-5; do printf '\xa4\xb9\xe0\xf0\n' | iconv -f $e -t UTF-8; done

### to-ascii
echo 'Zoé “straße” – 5€ ½ 日' | iconv -f UTF-8 -t ASCII//TRANSLIT

### drop-invalid
printf 'a\377b\n' | iconv -c -f UTF-8 -t UTF-8

### cannot-convert
echo 'a日' | iconv -f UTF-8 -t LATIN1

### human-sizes
numfmt --to=iec 1023 1025 10239 1048575; numfmt --from=auto 1.5M 2Ki; cut -d' ' -f9,10 access.log | head -3 | numfmt --field=2 --to=iec-i --suffix=B --format=%.2f

### patch
sed 's/Ada/Eve/;3d' sales.csv > new; diff -u sales.csv new > p; patch sales.csv p; cmp sales.csv new; patch -R sales.csv < p; wc -l sales.csv

### patch-tree
mkdir a b; seq 9 > a/f; echo old > a/gone; seq 2 10 > b/f; mkdir b/d; printf new > b/d/n; diff -ruN a b > p; cd a; patch -p1 --dry-run < ../p; patch -p1 -i ../p; diff -r . ../b

### patch-moved
seq 20 > a; sed 's/^10$/ten/' a > b; diff -u a b > p; (echo x; echo y; sed 's/^7$/seven/' a) > c; patch c p; sed -n 12p c

### patch-fails
seq 20 > a; sed 's/^10$/ten/' a > b; diff -u a b > p; sed -i 's/^10$/other/' a; patch a p > /dev/null; echo $?; sed -n 10p a

### only-added
sed 's/Ops/IT/;2d' staff.tsv > new; diff --changed-group-format='%>' --unchanged-group-format='' staff.tsv new; diff --old-group-format='-%<' staff.tsv new

### ignore-comments
sed 's/^# d/# x/' config.yaml > new; diff -I '^#' config.yaml new; echo $?; diff -u0 -La -Lb config.yaml new

### dump-a-device
od -An -N4 -tx1 /dev/zero; xxd -l 4 -p < /dev/zero; xxd -l 16 -p /dev/urandom | wc -c

### shasum
shasum -a 256 staff.tsv; shasum staff.tsv

### every-single-byte
seq 0 255 | xargs printf %02x | xxd -r -p > all; for e in CP125{0..4} ISO-8859-{1,2,5,7,15} KOI8-R; do iconv -c -f $e -t UTF-8 all | tee u | md5sum; iconv -t $e u | md5sum; done

### shift-jis-rows
for lead in 136 137 151 153 224 233; do seq -f "$lead %g" 159 252; done | xargs printf %02x | xxd -r -p > f; seq -f '129 %g' 128 172 | xargs printf %02x | xxd -r -p >> f; for e in SJIS CP932; do iconv -f $e -t UTF-8 f | tee u | md5sum; iconv -t $e u | cmp - f; done

### own-output
cp sales.csv a.csv; touch all.csv; cat a*.csv > all.csv; echo $?; wc -l < all.csv; grep -r Ada . > out; echo $?; wc -l < out; rg Ops > out; wc -l < out

### counts-of-redirected-input
wc < staff.tsv; wc -lw - sales.csv < staff.tsv; wc -l <(seq 3) staff.tsv | sed 's|/dev.*||'

### head-reads-ahead-in-a-pipe
cat sales.csv | { head -1; wc -l; }; cat sales.csv | { sed -u 1q; wc -l; }; yes | head -n 2

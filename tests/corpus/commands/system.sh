### cat-options
printf 'a\tb\r\n\n\n\né\x01' > f; cat -A f; cat -ns f f; cat -b f; cat -E f; echo x | cat - f none; echo $?

### tee
echo a | tee f g > /dev/null; echo b | tee -a f /dev/null; cat f g; echo c | tee no/f; echo $?

### ls-basic
mkdir -p d/e; touch d/.h d/x; ln -s d l; ls; ls -a d; ls -AF d l; ls -R d; ls d sales.csv none; echo $?; ls -d */; ls -p l

### ls-sorted
ls -S | head -4; ls -r *.csv; touch -d '2020-01-02' sales.csv; touch -t 202101020304 staff.tsv; ls -tr | head -2; touch v10 v9; ls -v v*; ls -X | head -5

### ls-long
touch -d '2020-01-02 03:04' sales.csv; chmod 640 sales.csv; ls -l sales.csv | tr -s ' ' | cut -d' ' -f1,2,5-; ls -lh --time-style=long-iso sales.csv | cut -d' ' -f5-

### mkdir-rmdir
mkdir -pv a/b/c; mkdir a; echo $?; mkdir x/y; echo $?; mkdir -m 700 p; stat -c %a p; rmdir a; echo $?; rmdir -p a/b/c; ls -d a; umask 077; touch u; echo > v; stat -c %a u v

### rm
mkdir -p d/e; touch d/e/f; rm d; echo $?; rm none; echo $?; rm -f none; echo $?; ln -s d l; rm l; rm -rv d; rm -rf .; echo $?; ls | wc -l

### cp-files
mkdir d; cp sales.csv staff.tsv d; cp -v sales.csv d/x; cp sales.csv sales.csv; echo $?; cp d e; echo $?; echo n > n; cp -n n d/x; wc -l < d/x; cp -t d n; cp /dev/null n; ls d; wc -c n; cp n sales.csv none; echo $?

### cp-trees
mkdir -p a/b; echo 1 > a/b/f; touch a/.h; ln -s b/f a/l; cp -r a c; cp -r a c; mkdir m p; cp -a a/. m/; cp -rL a/ n; cp --parents a/b/f p; find c m n p -printf '%p %y\n' | sort

### cp-preserve
touch -d '2020-01-01' sales.csv; chmod 755 sales.csv; cp -p sales.csv a; cp sales.csv b; stat -c '%a %Y' a; stat -c %a b; [ b -nt a ] && echo newer

### mv
mkdir -p d/e; mv sales.csv staff.tsv d/; mv -v d/sales.csv s; mv d d/e; echo $?; mv none x; echo $?; echo 1 > a; echo 2 > b; mv -n a b; cat b; mv d n; find n | sort

### ln
echo 1 > f; ln f h; echo 2 >> h; cat f; stat -c %h f; ln -s f l; ln -s h l; echo $?; ln -sf h l; readlink l; mkdir d e; ln -s d c; ln -sfn e c; readlink c; ln -sr f d/r; readlink d/r

### chmod
touch f; for m in 600 +x g+w,o= a-x u=rwx,go=u -w 4755; do chmod $m f; stat -c '%a %A' f; done; mkdir -p d/e; touch d/e/g; chmod -R go-rX d; stat -c %a d/e d/e/g; chmod zz f; echo $?

### stat
touch -d @86400 sales.csv; : > e; ln -s e l; stat -c '%n %s %F %y %Y' sales.csv; stat --printf '%F\t%N\n' e l; stat -Lc %F l; stat -c '%-8n|%5s' e; stat none; echo $?

### du
du -b sales.csv staff.tsv; du -cb *.csv | tail -1; du -h --apparent-size orders.json; du -k sales.csv

### path-parts
basename /a/b.txt .txt; basename a/b/; basename /; basename -s .c x/a.c b.c; basename .txt .txt; dirname /a/b a /a a/b/ a//b /

### realpath
mkdir -p a/b; ln -s a/b l; realpath l/.. none; realpath -m x/../y/z; realpath --relative-to=a l sales.csv; realpath -e none; echo $?; readlink -f l; readlink a; echo $?

### mktemp
f=$(mktemp -p . --suffix=.json); [[ $f == ./tmp.??????????.json ]] && stat -c %a $f; d=$(mktemp -d wXXXX); [ -d $d ] && echo ${#d}; mktemp aX; echo $?

### truncate-dd
truncate -s 1K f; truncate -s -24 f; wc -c < f; dd if=/dev/zero of=z bs=1k count=3 2>/dev/null; wc -c < z; dd if=sales.csv bs=1 skip=5 count=6 status=none

### find-tests
mkdir -p a/b/c; touch a/X.TXT a/b/y.txt; echo 1 > a/b/z.md; find a -iname '*.txt' | sort; find a -type d -empty; find a -mindepth 1 -maxdepth 1 | sort; find a \( -name '*.md' -o -name 'X*' \) ! -empty; find a/ -path '*/b/*' -type f | sort; find . -size +2k -name '*.json' | sort; find none; echo $?

### find-prune
mkdir -p a/skip a/keep; touch a/skip/f a/keep/f; find a -name skip -prune -o -type f -print; find a -name f -print -quit | wc -l

### find-exec
find . -name '*.tsv' -exec wc -l {} \; -exec echo 'x{}y' \; ; find . -name '*.csv' -exec cat {} + | wc -l; find . -name '*.csv' -exec grep -q North {} \; -print; mkdir d; touch d/f; find d -type f -execdir echo {} \;

### find-delete
mkdir -p a/b; touch a/b/x.tmp a/k; find a -name '*.tmp' -delete; find a -type d -empty -delete; find a | sort

### find-printf-time
mkdir d; touch -d '2020-03-04 05:06:07' d/old; echo 12 > d/new; find d -type f -mtime +30 -printf '%P %f %h %s %TY-%Tm-%Td %T@\n'; find d -type f -mmin -5; find d -type f -newermt 2021-01-01; find d -newer d/old -type f

### find-regex
find . -regex '.*/s[a-z]+\.\(csv\|tsv\)' | sort; find . -regextype posix-extended -regex '.*\.(xml|yaml)' | sort; chmod 700 sales.csv; find . -type f -perm -u+x

### xargs-batches
seq 5 | xargs; seq 5 | xargs -n2 echo x; printf 'a b\nc\nd\n' | xargs -L2; : | xargs echo none; : | xargs -r echo no; seq 40000 | xargs echo | wc -l

### xargs-replace
printf ' a b\n\nc$&\n' | xargs -I{} echo '<{}>' {}; echo a | xargs -I % sh -c 'echo % $0' z; seq 2 | xargs -P1 -n1 printf '%s;'

### xargs-quoting
echo "'a b' \"c d\" e\\ f" | xargs -n1; printf "it's\0x y\0" | xargs -0 -n1; printf 'a,b c' | xargs -d, -n1; printf 'p q\n' | xargs -d '\n' printf '[%s]'; echo '  trim  me ' | xargs

### xargs-status
echo a | xargs false; echo $?; echo a | xargs nosuchtool; echo $?; echo "it's" | xargs; echo $?

### env
env -i A=1 B=2 env; export X=1; env -u X printenv X; echo $?; env Y='a b' sh -c 'echo $X $Y'; mkdir d; env -C d pwd

### timeout
timeout 0.1 sleep 5; echo $?; timeout 5 echo ok; timeout 0.1 bash -c 'echo a; while :; do :; done'; echo $?; timeout 5 false; echo $?; sleep x; echo $?

### gzip
cp sales.csv s; gzip s; ls s*; zcat s.gz | head -1; gunzip -k s.gz; cmp s sales.csv; gzip -9c s | gzip -dc | wc -l; cat s.gz s.gz | zcat | wc -l; gzip -t s.gz; echo $?; zcat s; echo $?; head -c 50 s.gz | gunzip > /dev/null; echo $?

### tar-round-trip
mkdir -p d/e o; cp sales.csv d/e/; ln -s e/sales.csv d/l; chmod 755 d/e/sales.csv; n=$(printf 'é%.0s' {1..70}); echo long > d/$n; tar czf a.tgz d; tar -tzf a.tgz | sort; tar -xf a.tgz -C o; diff -r d o/d && stat -c %a o/d/e/sales.csv; readlink o/d/l

### tar-select
mkdir -p d/x o; echo 1 > d/a.txt; echo 2 > d/x/b.log; tar -cf a.tar --exclude='*.log' -C d .; tar tf a.tar | sort; tar cf - d | tar xf - -C o --strip-components=1; ls o; tar -cf b.tar d; tar -xOf b.tar d/a.txt; tar -tf b.tar --wildcards '*.log'; tar -xf b.tar none; echo $?; wc -c < b.tar

### tar-python
mkdir d; echo é > d/é; tar czf a.tgz d; python3 -c 'import tarfile; print(tarfile.open("a.tgz").getnames()); t = tarfile.open("b.tar", "w"); t.add("d"); t.close()'; tar tf b.tar

### zip-round-trip
mkdir -p d/e; cp sales.csv d/e; echo x > d/skip.log; chmod 755 d/e/sales.csv; zip -qr a d -x '*.log'; unzip -Z1 a.zip | sort; unzip -q a.zip -d o; cmp o/d/e/sales.csv sales.csv && stat -c %a o/d/e/sales.csv; unzip -p a.zip '*.csv' | wc -l; zip -qj a.zip d/skip.log; unzip -tq a.zip; unzip -qo a.zip none; echo $?

### zip-list
touch -d '2024-05-06 07:08' sales.csv staff.tsv; zip -q a.zip sales.csv staff.tsv; unzip -l a.zip; python3 -c 'import zipfile; z = zipfile.ZipFile("a.zip"); print(z.testzip(), z.namelist())'

### tar-many-files
mkdir d; touch d/f{1..30}; find d -type f -print0 | tar -czf a.tgz --null -T -; tar -tzf a.tgz | wc -l; tar cf b.tar sales.csv; tar rf b.tar staff.tsv; tar tf b.tar; tar czf c.tgz none; echo $?

### find-in-linked-directory
mkdir s; touch s/f; ln -s s l; find l; find l/ | sort; find -L . -name f | sort; cd l; find . -type f

### cp-directory-forms
mkdir -p a/b t; touch a/b/f; cp -r a/ t; cp -r a/* t/; cp -rT a u; mv a/ v; mv v/b/ t/a/b/; find t u v | sort

### file-formats
file *; file -i sales.csv orders.json report.md; file -b --mime-encoding *; file --mime-type none . table.html

### file-encodings
printf 'caf\xe9\n' > l; printf '\xef\xbb\xbfa\r\nb\r\n' > b; printf '\xff\xfea\0\r\0\n\0' > u; printf 'a\x93q\x94\nb\r\n' > w; printf 'é a' > n; : > e; printf 'a\0\1\2' > d; printf '%0400d\n' 0 > v; file l b u w n e d v; file -bi l b u w n e d; echo hi | file -

### file-programs
printf '#!/bin/bash\necho\n' > s; printf '#!/usr/bin/env python3\n' > p; ln -s s k; file s p k; gzip -k s; tar cf t s; file -b --mime-type s.gz t s


### zgrep
gzip -k access.log sales.csv; zgrep -c GET access.log.gz sales.csv.gz staff.tsv; zgrep -h -m1 -e Ada -e GET *.gz; zgrep -l Ada *.gz; zgrep zzz *.gz; echo $?; zgrep -iE 'ada|x' -A 1 -m 1 sales.csv.gz; zgrep -n Ada < sales.csv.gz | head -1; zgrep x nope; echo $?

### zip-selections
mkdir -p p/{a,n}; echo 1 > p/a/f; echo 2 > p/n/g; ln -s a/f p/l; cd p; zip -qr ../z.zip . -x './n/*'; unzip -Z1 ../z.zip | sort; zip -qr ../y.zip . --exclude 'a/*' l; zipinfo -1 ../y.zip | sort; zip -qrm ../m.zip n; ls

### zip-repeated-name
mkdir a b; echo 1 > a/f; echo 2 > b/f; zip -qj z.zip a/f b/f >/dev/null; echo $?; zip -qr y.zip a b -i "b/f"; unzip -qql y.zip | wc -l; unzip -t y.zip

### tar-names-and-owners
mkdir -p p/a o; echo 1 > p/a/f; tar czf t.tgz --transform 's|^\./||;s/^p/q/' ./p; tar tzf t.tgz; tar xzf t.tgz -C o --xform='s/f$/g/'; tar cf u.tar --owner=bob:12 --group=root --mtime=@0 p/a/f; tar tvf u.tar; echo f | tar cf v.tar -C p/a -T -; tar tf v.tar; tar cf w.tar -C p/a f -C ../.. sales.csv;  tar tf w.tar; find o | sort

### tar-spares-and-removes
mkdir a; echo 1 > a/f; echo 1 > a/g; echo g > skip; tar cf t.tar -X skip a; echo 2 > a/f; tar xkf t.tar; echo $?; tar xf t.tar --skip-old-files; cat a/f; tar cf v.tar --no-recursion a; tar tf v.tar; tar cf u.tar --remove-files a; ls -d a

### directory-times-are-kept
mkdir -p a/b; echo 1 > a/b/f; touch -d 2020-01-01 a/b/f a/b a; cp -a a c; stat -c '%n %y' c c/b c/b/f; tar cf t.tar a; mkdir x; tar xf t.tar -C x; stat -c '%n %y' x/a x/a/b x/a/b/f; zip -qr z.zip a; unzip -q z.zip -d y;  stat -c '%n %y' y/a y/a/b y/a/b/f

### file-times-follow-tz
export TZ=America/New_York; touch -t 202401151200 f; date -r f +%F_%T; stat -c %y f; ls -l --time-style=long-iso f | cut -d' ' -f6-; find f -printf '%TH\n'; touch -d '2024-07-01 09:00' g; stat -c '%y %Y' g

### touch-dates
touch -d 2020-01-01 f; touch -r f -d "+1 day" g; date -r g +%F; touch -t 2401021530.07 g; date -r g "+%F %T"; touch -t 202513011200 z; echo $?

### last-of-force-and-keep
echo 1 > a; echo 2 > b; mv -f -n a b; cat b; mv -n -f a b; cat b

### ls-versions-and-units
touch f10 f9 f1.txt F2 _a 'f 1' f1a f01; ls -v f* F* _*; ls -m; ls -l --block-size=K sales.csv | cut -d' ' -f5

### umask-of-tools
umask 077; echo | tee u >/dev/null; sort -o s sales.csv; truncate -s ">3" t; stat -c "%a %s" u s t

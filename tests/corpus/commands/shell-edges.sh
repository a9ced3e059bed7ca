### empty-list-with-empty-text
e=; set --; for x in "$@$e"; do echo f; done; a=(); for x in "${a[@]}$e" "$e$@" "$@"""; do echo g; done

### nounset-declared-array
set -u; declare -A m; echo ${#m[@]}

### pipestatus-at-start
echo "${PIPESTATUS[@]}|"

### script-reads-its-own-lines
printf 'read x\nhello\necho got $x\n' | bash

### alias
shopt -s expand_aliases; alias ll='echo L'
ll a; type -t ll

### select
select x in a b; do echo $x $REPLY; break; done <<< 2

### caller
f(){ echo ${BASH_LINENO[0]} ${FUNCNAME[@]}; caller 0 | cut -d' ' -f1,2; }
g(){ f; }
g

### frames-of-sourced-function
echo 'f(){ echo ${FUNCNAME[@]} ${BASH_SOURCE[0]}; }' > l.sh; echo '. ./l.sh; f' > s.sh; bash s.sh

### cdpath
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
CDPATH=src; cd lib; pwd

### standard-variables
echo $SHELL | grep -c sh; echo ${HOSTTYPE:+y} ${MACHTYPE:+y} "$PS4" ${GROUPS:+y}

### umask-symbolic
umask -S; umask u=rwx,g=,o=; umask; umask -p

### trap-listing
trap 'echo w' WINCH; trap 'echo x' SIGINT 15; trap

### globignore
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
GLOBIGNORE='*.txt'; echo *

### shopt-for-terminals
shopt -s checkwinsize histappend; echo $?

### set-for-terminals
set -P; set +o emacs; set -o physical; echo ok

### local-options
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
f(){ local -; set -f; echo *; }; f; echo *.txt

### document-continued-line
cat <<E
a\
E
b
E

### document-closes-substitution
x=$(cat <<E
hi
E); echo $x

### err-trap-set-in-function
trap 'echo E' ERR; f(){ trap 'echo in' ERR; false; true; }; f; false

### exit-in-trap
trap 'false; exit' EXIT; true

### traps-seen-from-subshell
trap 'echo x' EXIT; (trap -p EXIT); echo "$(trap)"

### return-trap-each-call
f(){ trap 'echo R' RETURN; echo f; }; f; f; g(){ echo g; }; g

### return-trap-source
trap 'echo R' RETURN; echo : > s; . ./s

### wait-names-job
sleep 0.01 & p=$!; wait -n -p v; echo $((v==p))

### empty-elements-with-ifs
IFS=:; x='a::b:'; printf '[%s]' $x; set -- a '' b; printf '<%s>' $@ $*

### default-of-joined-list
set -- '' ''; echo "[${*:-d}]" "[${@:-d}]" "[${*:+p}]"; IFS=; echo "[${*:-d}]"

### declared-arrays
declare -a a; declare -p a; declare -A m; declare -p m; declare -i i; declare -p i; f(){ local -a l; declare -p l; }; f

### read-options
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
read -n2 a <<< abc; read -N3 b <<< $'a\nbc'; read -d: c <<< 'x:y'; read -rd '' d < a.txt; echo $? "$a $b $c $d"; read -e -i x v <<< q; echo $v

### source-searches-path
mkdir bin; echo 'echo found' > bin/l.sh; PATH=$PWD/bin:$PATH; source l.sh

### time-formats
TIMEFORMAT=%0R; { time sleep 0; } 2>&1; { time -p true; } 2>&1 | cut -d' ' -f1

### time-lines
{ time true; } 2>&1 | cut -f1

### not-found-handler
command_not_found_handle(){ echo nf $1; return 9; }; zork; echo $?

### lone-negation
!; echo $?; ! ! true; echo $?

### shellopts
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
bash -c 'echo $0 $1' a b; bash -euo pipefail -c 'echo $SHELLOPTS'; bash -n a.txt; sh -c 'exit 3'; echo $?; bash -s x <<< 'echo $1'

### pid-of-child
bash -c 'echo $$' > p; [ $(cat p) != $$ ] && echo differ; [ $(echo $$) = $$ ] && echo same

### set-dash
shift 2; echo $?; set -- a b; shift -1; echo $?; set - x; echo $@; set -; echo $#

### endless-through-grep
i=0; while :; do echo $((i++)); done | grep 5 | head -2

### endless-grep-max
i=0; while :; do echo $((i++)); done | grep -m1 5

### endless-sed-quit
while :; do echo y; done | sed 2q

### interactive-answers
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
yes | rm -i a.txt; ls; yes | cp -i b.csv .hid; cat .hid

### find-links-user
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
find src -name '*.js' -delete; find src -type d -empty -delete; find src | sort; find nope; echo $?; find . -name a.txt -print -quit; find . -links 1 -name a.txt -user $(whoami) -readable

### xargs-trace
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
echo "'a b' c\ d" | xargs -n1; echo x | xargs false; echo $?; xargs -a a.txt; echo a | xargs -t sh -c 'echo $0' 2>&1; echo a | xargs nope; echo $?

### ls-quoted
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
ls -l a.txt | cut -d' ' -f1,2,5; ls -lh src | wc -l; ls --color=auto --group-directories-first; ls -m; ls -X; ls -v; ls -Q

### cp-backups
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
cp --parents src/lib/u.js /dev/null; mkdir o; cp --parents src/lib/u.js o; cp -t o a.txt; cp -rT src o; cp -u a.txt o; cp --backup=numbered a.txt o; cp -b b.csv o/m.py; find o | sort

### cp-links
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
cp -l a.txt h; cp -s a.txt s; echo x >> h; cat s; cp /dev/null a.txt; wc -c h; cp --preserve=mode,timestamps b.csv c; cp --reflink=auto c d

### unlink
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
ln -s a.txt l; ln -sf b.csv l; readlink l; ln -sfn src d; ln -sr a.txt src/r; readlink src/r; readlink -f d/lib; realpath --relative-to=src a.txt; realpath -m x/../y; unlink l; ls

### du-block-size
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
du -b a.txt; du -sh a.txt; du -ah src | sort -k2; du -sk src; du -d1 | sort -k2; du -ch *.txt; du -s --exclude=lib src; du --apparent-size -B1 a.txt

### chmod-reference-verbose
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
chmod +x a.txt; chmod -R go-rwx src; chmod u=rw,g=r b.csv; stat -c %a a.txt src b.csv; chmod --reference=a.txt b.csv; chmod -v 644 a.txt; chmod a+X src; chmod -x b.csv; stat -c %a b.csv

### chown
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
chown $(whoami) a.txt; echo $?

### install
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
install -D -m 755 a.txt o/b/x; install -d p/q; stat -c %a o/b/x p/q

### launchers
sync; echo $?; clear >/dev/null 2>&1; nice echo a; stdbuf -oL echo b

### identity
uname -s; uname -o; uname -sm | wc -w; arch | wc -l; id -un | wc -l; groups | wc -l; tty; echo $?

### endless-slow-loop
while :; do echo y; sleep 0.01; done | head -2

### endless-through-filters
i=0; while :; do echo $((i++)); done | sed 's/1/x/' | grep x | cut -c1-2 | head -3

### early-readers-on-finite-input
seq 300000 | grep -m2 99999; seq 300000 | awk '$1 % 100000 == 0' | head -5; seq 200000 | grep -q 199999; echo $?

### killed-job-runs-trap
(trap 'echo term; exit 0' TERM; sleep 1 & wait) & sleep 0.1; kill $!; wait $!; echo $?

### killed-job-runs-exit-trap
{ trap 'echo bye' EXIT; sleep 1; } & sleep 0.1; kill $!; wait $!; echo $?

### nounset-length-of-unset-array
set -u; echo ${#nope[@]}; echo same
echo next

### nounset-empty-arrays
set -u; declare -a a; a+=(); echo ${#a[@]}; declare -A m=(); echo ${#m[@]}; f(){ local -a l=(); echo ${#l[@]}; mapfile x </dev/null; echo ${#x[@]} ${#FUNCNAME[@]}; }; f; echo ${#BASH_SOURCE[@]} ${#@}

### strict-script-with-err-trap
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
cat > s.sh <<'E'
#!/usr/bin/env bash
set -Eeuo pipefail
trap 'echo "err $? at ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND"' ERR
D="$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" &>/dev/null && pwd)"
main(){ echo "$D $*"; grep -q zz a.txt; }
[[ "${BASH_SOURCE[0]}" == "$0" ]] && main "$@"
E
chmod +x s.sh; ./s.sh a b; echo $?

### select-bad-answers
select x in a b; do echo "[$x]"; done <<< $'9\n\n1' 2>/dev/null; echo $?

### script-on-input
bash <<'E'
echo a
cat
echo b
E
echo 'echo é; read x; echo $x
ü
echo z' | bash

### script-on-input-with-programs
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
bash <<'E'
python3 -c 'print(1)'
jq -n 2
awk 'BEGIN{print 3}'
sqlite3 :memory: 'select 4'
grep -c o a.txt
echo z
E

### err-trap-places
trap 'echo E' ERR; f(){ false; }; f; (false); false | false; ! true; if false; then :; fi; false || false; { false; }; echo z

### tildes
HOME=/h; echo ~/x "~" '~'/x a~ ~"/x" \~; p=~/a:~/b; echo $p; export q=~/c; echo $q; a=(~ x=~); echo ${a[@]}; echo x=~/a y=a:~/b --p=~

### script-files
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
printf 'echo a\r\nx=1\r\necho "$x"\r\n' > s; bash s | od -c | head -2; printf 'echo a' > s; sh s; : > s; bash s; echo $?; bash nope; echo $?; bash src; echo $?

### line-numbers
echo $LINENO
f() {
echo $LINENO
}
f; eval 'echo $LINENO'
[[ $LINENO == 6 ]] && echo y
((LINENO == 7)) && echo z

### exit-in-subshell-of-trap
trap '(false; exit); echo $?' EXIT; true

### signal-names
kill -l 15; kill -l TERM; kill -l 130

### type-paths
type -p echo; type -P echo; type -t select

### compgen-kinds
f() { :; }; compgen -A function; compgen -W 'aa ab b' a; compgen -e | grep -c '^HOME'

### directory-stack
HOME=/h; mkdir -p a/b; pushd a > /dev/null; pushd b > /dev/null; dirs -v; echo ${DIRSTACK[1]}

### endless-grep-quiet
yes | grep -m1 y; yes | grep -q y; echo $?

### stat-bsd-form-fails
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
stat -f%z a.txt 2>/dev/null || stat -c%s a.txt

### gzip-recursive
mkdir -p w/src/lib; cd w; printf 'one\ntwo\nthree\n' > a.txt; printf 'id,n\n1,x\n' > b.csv; echo h > .hid; echo 1 > src/m.py; echo 2 > src/lib/u.js
gzip -r src; find src -type f | sort; gunzip -r src; cat src/m.py

### file-grows-while-read
echo 1 > q; while read n; do echo $n; ((n < 3)) && echo $((n + 1)) >> q; done < q; echo end

### file-replaced-while-read
seq 2 > f; while read n; do echo $n; sed -i '$a 9' f; done < f; cat f

### endless-computed-count
n=2; while :; do echo y; done | head -n $((n - 1)); while :; do echo z; done | head -"$n" > o; cat o

### endless-through-jq
while :; do echo '{"a":1}'; done | jq -c .a | head -1

### readonly-before-command
readonly r=1; r=2 echo hi; echo after; declare -n s=s; echo $?

### dd-seek
echo abcdef > f; printf XY | dd of=f bs=1 seek=1 conv=notrunc status=none; cat f; printf Z | dd of=f bs=2 seek=1 status=none; cat f

### find-links
mkdir -p w/d; cd w; touch d/F; ln -s d l; ln -s no b; find . -lname 'd*'; find . -xtype l; find . -follow -iwholename '*/f' | sort

### archives-leave-out
mkdir -p w/.git; touch w/.git/h w/a w/b; tar cf t.tar --exclude-vcs w; tar tf t.tar | sort; zip -q z.zip w/a w/b; zip -d z.zip '*a'; unzip -Z1 z.zip

### assignment-before-export
x=1 export x; y=2 readonly y; z=3 export other; echo "[$x] [$y] [$z]"; printenv x

### standard-directories
[ -d /usr/bin ] && [ -d /dev ] && [ ! -f /bin ] && echo yes

### err-trap-lines
set -o pipefail; trap 'echo "line $LINENO"' ERR
[[ a == b ]]
false | cat
(exit 1)
f() { return 1; }
f
for i in $LINENO; do echo $i; done
case $LINENO in 8) echo eight;; esac

### log-through-tee
exec 3>&1 > >(tee run.log) 2>&1; echo a; echo b >&2; until [ "$(cat run.log | wc -l)" = 2 ]; do sleep 0.01; done 2>/dev/null; exec >&3 2>&3; wait $!; tac run.log

### wait-for-substitution
sleep 0.01 & p=$!; cat <(echo a); wait $p; echo $?; diff <(exit 3) <(exit 4); wait $!; echo $?; wait; echo $?; while read l; do :; done < <(echo a; exit 5); wait "$!" || echo $?

### closed-substitution
exec 5> >(sort > s.txt); echo b >&5; echo a >&5; exec 5>&-; wait $!; cat s.txt

### reader-of-changing-file
seq 3 > f; exec 3< f; echo new > f; cat <&3; exec 3< f; python3 -c 'open("f","w").write("py\n")'; cat <&3; exec 3<f; sed -i s/p/q/ f; cat <&3; echo abc > g; echo X 1<> g; cat g; cat < g > g; wc -c < g

### reader-keeps-file-of-sed
seq 5 > f; while read -r l; do echo "got $l"; sed -i "/^$l\$/d" f; done < f; cat f

### read-and-write-one-descriptor
printf 'abcdef\nghi\n' > f; exec 3<>f; read -n 2 x <&3; printf XX >&3; read y <&3; exec 3>&-; cat f; echo $x $y

### endless-writer-and-awk
yes a,b | awk -F, -v n=2 'NR>n{exit} {print $2}'; yes | sed -n '2p;3q'; while :; do echo x; done | awk 'NR==3{exit}1'

### endless-writer-and-loop
i=0; while :; do echo $((i++)); sleep 0.001; done | while read -r l; do echo $(basename $l); [ $l -ge 3 ] && break; done; echo ${PIPESTATUS[@]}

### slow-writer-is-read-whole
g(){ printf 'a\\\n'; sleep 0.35; printf 'b\nc\nd\n'; sleep 0.02; echo e; exit 3; }; set -o pipefail; g | { read x; read y; sort -r; echo $x $y; }; echo $?

### trace-of-compound-commands
exec 2>&1; set -x; for i in 1 2; do case $i in 1) echo one;; *) :;; esac; done; for ((j=0;j<1;j++)); do :; done

### trace-prompt
exec 2>&1; PS4='+${LINENO}: '; set -x
x=$(echo hi)
[[ $x == h* && -n $x ]]
(( y = ${#x} + 1 ))
A=1 printenv A
echo "a b" > f

### bash-env
printf 'export FOO=bar\n' > e.sh; BASH_ENV=./e.sh bash -c 'echo $FOO'

### job-goes-on-after-its-trap
w(){ stop=0; trap 'stop=1' TERM; touch ready; while (( !stop )); do sleep 0.01; done; echo flushed; }; w & until [ -e ready ]; do sleep 0.01; done; kill $!; wait $!; echo $?

### signal-reaches-script
echo 'trap "echo bye; exit 4" TERM; echo $$ > pid; touch ready; while :; do sleep 0.01; done' > w.sh; bash w.sh & until [ -e ready ]; do sleep 0.01; done; echo $(($(cat pid) == $!)); kill $(cat pid); wait $!; echo $?

### killed-script-cleans-up
bash -c 'trap "echo exit" EXIT; touch ready; while :; do sleep 0.01; done' & until [ -e ready ]; do sleep 0.01; done; kill $!; wait $!; echo $?

### signal-from-subshell
trap 'exit 1' TERM; T=$$; die(){ echo "$1" >&2; kill -s TERM $T; }; x=$(die bad); echo no

### signal-from-other-job
sleep 20 & p=$!; (sleep 0.02; kill $p) & wait $p; echo $?; sleep 20 & jobs -p | tail -1 | xargs kill; wait $!; echo $?

### timeout-runs-traps
timeout 0.2 bash -c 'trap "echo term; exit" TERM; trap "echo exit" EXIT; sleep 20'; echo $?; timeout --preserve-status -s INT 0.01 sleep 20; echo $?

### crlf-in-first-line
printf '#!/bin/bash\r\necho hi\r\n' > w.sh; chmod +x w.sh; ./w.sh; echo $?

### slices
a=(p q r s); b=([2]=p [5]=q [6]=r); set -- "${a[@]}"; shift; for o in 1 3 4 9 -1 -3 -9; do echo "${a[@]: $o:2}/${b[@]: $o:2}/${@: $o:2}/${a[*]: $o}"; done
declare -A m=([a]=1 [b]=2 [c]=3); for o in 0 1 2 3 4 -1 -2 -3 -4; do echo "$o: ${m[@]: $o:2}"; done; printf '%s=%s\n' "${m[@]@k}"

### star-patterns
for s in '' a,b ab,é,ab,😀 ,,; do for p in '*,' ',*' '*,*' 'a*b' '*b*,' '*' 'ab' '*😀'; do [[ $s == $p ]]; echo "$? ${s#$p}|${s##$p}|${s%$p}|${s%%$p}|${s/$p/X}|${s//$p/X}|${s/%$p/X}"; done; done

### case-of-special-letters
s=İÉß; declare -l l=$s; declare -u u=$s; echo ${s,,} ${s^^} $l $u

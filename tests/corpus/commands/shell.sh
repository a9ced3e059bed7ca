### read-utf8
printf 'é😀x\nÃ©\n' | while IFS= read -r l; do echo "$l ${#l} ${l:1:1} ${l^^}"; done

### mapfile-utf8
mapfile -t rows < contacts.csv; echo "${#rows[@]}"; printf '%s\n' "${rows[@]:1:3}" "${rows[-1]}"

### mapfile-options
seq 9 | { mapfile -t -s 2 -n 3 a; declare -p a; mapfile -O 5 -n 1 a; declare -p a; cat; }

### mapfile-nul
mapfile -d '' -t f < <(find . -name '*.csv' -print0 | sort -z); printf '[%s]' "${f[@]}"

### bytes-group
{ printf '\xff\xc3\xa9'; echo é; ( echo -e '\xe9\0101' ); } | od -An -tx1

### bytes-variable
x=$(printf 'a\xe9\xff'); f() { echo "$1"; }; for i in 1; do f "$x"; done | od -An -tx1; echo ${#x}

### bytes-ansi-c
echo $'\xc3\xa9' $'\xe9' $'\u00e9\t\101\cA\e' $'it\'s' | od -An -tx1

### bytes-bom
printf '\xef\xbb\xbfa\n' > f; x=$(<f); echo "$x" | od -An -tx1; read -r y < f; echo ${#y}

### bytes-binary-copy
gzip -nc sales.csv > b; { cat b; } > c; ( cat ) < c | cat > d; cmp b d && echo same

### bytes-nul
x=$(printf 'a\0b'); echo "$x"; printf 'a\0b\0' | while IFS= read -r -d '' w; do echo "<$w>"; done

### echo-options
echo -n a; echo -e 'b\tc\c d'; echo -E 'x\n'; echo -ne '\x41\n'; echo -- -n; echo -x; echo '-n' '-e'; echo "a\nb"

### arith-64
echo $((9007199254740993+2)) $((1<<62)) $((2**63)) $((9223372036854775807+1)) $((-7/2)) $((-7%3)) $((3000000000*3000000000))

### arith-bases
m=08; echo $((10#$m+1)) $((0x1f)) $((017)) $((2#101)) $((36#z)) $((64#_)); echo $((m+1)); echo unreached

### arith-operators
a=5; echo $((a++ + ++a)) $a $((a>3?a--:0)) $((a<<=2, a^1)) $((!a)) $((~a)) $((5--3)) $((-2**2)) $((2**3**2)) $((0&&a++)) $a

### arith-recursive
a=b b=c+1 c=4 e=; echo $((a*2)) $(($b*2)) $((e+1)) $((nothing)) $[1+2]

### arith-decimal
x=1.5; echo $((x+1)); echo no

### arith-zero
echo $((1/0)); echo skipped
echo next $?; ((1/0)); echo $?

### arith-status
((0)); echo $?; ((2)); echo $?; let a=1 'b = a + 1' c=b*0; echo $? $a $b $c; i=0; ((i++)) || echo zero

### assoc-sum
declare -A t; while IFS=, read -r d r p x q rest; do ((t[$r]+=q)); done < <(tail -n +2 sales.csv); for k in "${!t[@]}"; do echo "$k ${t[$k]}"; done

### assoc-odd-keys
declare -A m; for k in 'a b' "it's" 'x]' '*' 1+1 é 'a b'; do m[$k]=$(( ${m[$k]:-0} + 1 )); done; declare -p m; k='a b'; ((m[$k]++)); ((m["$k"]*=2)); echo ${m["a b"]}; unset 'm[$k]'; echo ${#m[@]}

### assoc-order
declare -A m; for i in {1..3000}; do m[k$i]=$i; done; echo "${!m[@]}" | md5sum

### assoc-literal
k=z; declare -A m=([a]='x y' [$k]=2 ["b c"]=) p=(one 1 two 2); m+=([d]=4); m[a]+=!; declare -p m p; [[ -v m[z] ]] && echo has; [[ -v m[q] ]] || echo lacks; echo "${m[b c]+set}"

### assoc-subscript-command
declare -A m; m["a $(echo "]")"]=1; echo "${!m[@]}"

### array-sparse
a=(x y z); a[10]=k; unset 'a[1]'; a+=(n); echo "${!a[@]}" "${a[@]}" ${#a[@]} ${a[-1]} "${a[@]:2:2}" "${a[@]: -2}"; declare -p a

### array-join
a=(a 'b c' ''); (IFS=,; echo "${a[*]}"); printf '[%s]' "${a[@]}" ${a[@]} "${a[*]}" "p${a[@]}s"; e=(); printf '<%s>' "${e[@]}" "${e[*]}" "${e[@]:-d}"

### array-edit
a=(a.txt b.txt c.md); echo "${a[@]%.txt}" "${a[@]/#/x-}" "${a[@]/%/!}" "${a[@]^}" ${#a[1]} "${a[1]:0:1}"

### array-index-expression
a=(1 2 3 4); i=1; echo ${a[i+1]} ${a[$i]} ${a[${#a[@]}-1]} $((a[i]*a[i+1])); a[i++]=9; echo "${a[@]}" $i

### array-comments
a=(
  one # first
  "two words"
  [5]=five six
); declare -p a

### array-subshell
a=(1 2); (a[0]=5; a+=(7)); echo "${a[@]}"; x=$(a[1]=8; echo "${a[@]}"); echo "$x ${a[@]}"

### parameter-defaults
e= s=v; echo "${u:-d} ${e:-d} ${e-d} ${s:+a} ${e:+a} ${e+a} ${n:=new} $n"; printf '[%s]' ${u:-a b} "${u:-a b}" ${u:-"a b"} "${u:-'a'}" "${u:-"$s"}" "${u:-}" "${u:+x}"

### parameter-required
echo a; : "${need:?is required}"; echo b

### parameter-trim
p=/a/b.c/file.tar.gz; echo ${p##*/} ${p%/*} ${p%%.*} ${p#*.} ${p%.*} ${p#/?} "${p%"*.gz"}"; s='  pad  '; s="${s#"${s%%[![:space:]]*}"}"; echo "[${s%"${s##*[![:space:]]}"}]"

### parameter-replace
s='a.b.c d/e'; echo "${s/./-} ${s//./-} ${s//\//\\/} ${s// } ${s/#a/A} ${s/%e/E} ${s//[a-c]/<&>} ${s//./\&} ${s//[^a-z]/} ${s/b*d/X}"; r='x&y'; echo "${s/a/$r} ${s/a/"$r"}"

### parameter-replace-quotes
s='say "hi" it'\''s'; echo "${s//\"/\"\"}" "${s//\'/\\\'}" "${s//$' '/$'\t'}"; l=$'a\r'; echo "${l%$'\r'}|"

### parameter-substring
s=abcdefgh; n=2; echo ${s:2} ${s:n:3} ${s: -3} ${s:(-3):2} ${s:1:-2} ${s::2} "${s:20}" ${s:$n+1:n*2}; set -- a b c d; echo "${@:2:2}" "${@: -1}" "${*:3}" ${!#}

### parameter-case
s='élan vital'; echo "${s^} ${s^^} ${s^^[aeiou]} ${s@U} ${s@u}"; t=ÀB; echo ${t,} ${t,,} ${t~~}

### parameter-indirect
a=b b=value; r='arr[@]'; arr=(1 '2 3'); echo ${!a}; printf '[%s]' "${!r}"; pre_1=x pre_2=y; echo ${!pre_*} "${!a:0:2}"

### parameter-quote
s="it's"; t=$'a\nb'; echo "${s@Q} ${t@Q}"; declare -ix n=3; echo ${n@a} "${n@A}"; e='a\tb'; echo "${e@E}"

### parameter-bad
echo "${a b}"; echo skipped
echo next

### split-ifs
s=' a:b::c : d:'; IFS=:; printf '[%s]' $s; echo; IFS=': '; printf '[%s]' $s; echo; IFS=; printf '[%s]' $s; unset IFS; printf '[%s]' $s x$s"y"

### split-empty
e=; f() { echo $#; }; f $e; f "$e"; f $e""; f "$@"; f "$*"; set -- '' a; f $@; f "$@"

### read-fields
IFS=, read -r a b c <<< '1,2,3,4,'; echo "$c"; IFS=, read -r a b <<< 'x,y,'; echo "$b"; read a b <<< '  p  q  r  '; echo "[$a][$b]"; IFS=$'\t' read -r a b c <<< $'1\t\t3'; echo "[$a][$b][$c]"; IFS=, read -ra f <<< 'a,,b,'; declare -p f

### read-backslash
printf 'a\\ b c\\\nd\n' | { read x y; echo "[$x][$y]"; }; read <<< ' a\tb '; echo "[$REPLY]"

### read-last-line
printf 'a\nb' | while read -r l || [[ -n $l ]]; do echo "$l"; done; printf 'z' | { read v; echo $? $v; }

### read-count
echo 'héllo wörld' | { read -n 2 a; read -N 5 b; read -d l c; echo "$a|$b|$c"; }; read -r -d '' t <<E
one
two
E
echo "$? $t"

### read-crlf
while IFS=, read -r a b rest; do echo "${a}|${rest%$'\r'}|"; done < windows.csv

### read-two-files
while read -r a && read -r b <&3; do echo "$a/$b"; done < <(seq 3) 3< <(seq 7 9); exec 4< staff.tsv; read -u 4 h; read -u 4 r; exec 4<&-; echo "$r"

### stdin-header
{ read -r h; echo "$h"; sort -t, -k5,5nr | head -3; } < sales.csv

### stdin-head-then-sort
(head -1; sort -r | head -2) < sales.csv

### stdin-used-up
printf 'b\na\n' | { sort; cat; echo end; }; seq 3 | while read n; do echo "n=$n"; cat; done

### stdin-function
f() { tr a-z A-Z; }; echo abc | f; f <<< def; echo ghi | bash -c 'read x; echo $x'; echo jkl | eval f; echo m | echo "$(cat)"

### stdin-empty-pipe
: | grep -c x; : | wc -l; [ -t 0 ] || echo no-tty; echo | { [ -p /dev/stdin ] && echo pipe; }

### order-merged
{ echo a; echo b >&2; echo c; ls nothing 2>/dev/null; echo d >&2; } 2>&1; { echo e; echo f >&2; } 2>&1 >/dev/null | tr a-z A-Z; { echo g >&2; } |& cat

### order-swap
{ { echo out; echo err >&2; } 3>&1 1>&2 2>&3 | sed 's/^/E:/'; } 2>&1 | sort

### redirect-files
echo a > f; echo b >> f; echo c &>> f; { echo d; echo e >&2; } &> g; > h; cat f g h; echo x 1<> f; cat f; echo y > /dev/stdout | cat; n=2; echo z 2>&1 >&$n

### redirect-exec
exec 3>&1 > log; echo hidden; exec >&3 3>&-; echo shown; cat log; exec {fd}> o; echo via >&$fd; exec {fd}>&-; cat o; echo bad >&7; echo $?

### redirect-live-file
for i in 1 2; do echo $i; wc -l < f >&3; done 3>&1 > f

### redirect-failures
cat < missing; echo $?; echo a > no/dir/f; echo $?; v='a b'; echo a > $v; echo $?; set -C; echo 1 > f; echo 2 > f; echo $?; echo 3 >| f; cat f

### redirect-truncates-first
cp sales.csv s; sort s > s; wc -c < s

### heredoc-expansion
v=x; cat <<E
  $v \$v "q" 'q' \" \\ \n `echo b` $(echo c) $((1+1)) ${v:-d} joined\
here

E

### heredoc-quoted
cat <<'E' | cat -A
    indented $v `x` \
	tab  
 E
E

### heredoc-tabs
if true; then
	cat <<-E
		a
	  b
	E
fi

### heredoc-several
cat <<A; cat <<"B" > f; cat f
1
A
$2
B
x=$(cat <<'E'
it's ) here
E
); echo "$x"

### heredoc-in-function
f() { cat <<E
hi $1
E
}; f a; f b | tr a-z A-Z; while read l; do echo "<$l>"; done <<E
1
2
E

### multiline-string
s='a
    b

	c'; echo "$s"; echo "x\
y" z\
w

### quotes
echo "a\$b \a \\ \"" 'a\b' a\ b \' "$" $ a#b "`echo "in side"`" `echo \`echo n\`` $"t" "$(echo "$(echo "deep  x")")"

### substitution-case
x=$(case a in a) echo ")";; esac # it's a comment
); echo "$x"; echo $( (echo a) ); echo $((echo b) | cat); echo "$(printf 'a\n\n')|"

### substitution-status
x=$(exit 3); echo $?; f() { local y=$(false); echo $?; }; f; $(exit 4); echo $?; echo $(exit 5) $?

### process-diff
diff <(seq 3) <(seq 2 4); paste <(seq 2) <(echo a; echo b); comm -12 <(seq 3) <(seq 2 5); source <(echo v=1); echo $v

### process-output
seq 3 | tee >(wc -l > n) > /dev/null; sleep 0.1; cat n; echo a > >(tr a b)

### process-engines
jq -c --slurpfile b <(echo 2) '[., $b]' <(echo 1); python3 -c 'import sys; print(open(sys.argv[1]).read())' <(echo hi)

### braces
echo {a,b}{1,2} x{,y} {1..10..3} {05..1} {a..e..2} {-2..2} {a,{b,c}d} {a} {} "{a,b}" {a,"b c"} \{a,b} {1..a} a{b; n=3; echo {1..$n}

### globs
mkdir -p d/e; touch d/.h d/a.x d/e/b.x 'd/s p.x'; echo d/* d/.h* d/*/ ?ales.[a-c]sv none* [!a-r]*.tsv; for f in d/*.x; do echo "<$f>"; done; p='d/*.x'; echo $p "$p" "d"/a*

### glob-options
mkdir -p d/e; touch d/.h d/a.x d/e/b.x; shopt -s nullglob globstar dotglob; echo none* d/**/*.x d/* d/**; set -f; echo *; shopt -q nullglob && echo on

### glob-extended
shopt -s extglob
echo @(sales|contacts).csv !(*.csv|*.json*|*.?ml); s='  007ab  '; echo "[${s##+( )}]" "${s//+([0-9])/N}"; case foo.gz in *.@(gz|zip)) echo packed;; esac

### tilde
HOME=/h; echo ~ ~/a "~" a~ \~; p=~/x:~/y; echo $p; echo ${u:-~}

### case-patterns
for w in a.csv B 12 '' 'x y' '*'; do case $w in *.csv|*.tsv) echo table;; [A-Z]) echo upper;& [0-9]*) echo fell;;& 1?) echo teen;; '') echo empty;; "x "*) echo x;; \*) echo star;; esac; done

### conditional-strings
a='x y'; [[ $a == x* && $a != "x*" && ! -z $a && ( a < b || 1 -eq 2 ) ]] && echo ok; p='x*'; [[ $a == $p ]]; echo $?; [[ $a == "$p" ]]; echo $?; [[ 010 -eq 8 ]]; echo $?; [[ $u ]]; echo $?

### conditional-regex
[[ 2025-03-07 =~ ^([0-9]{4})-([0-9]+)-(x)?(..)$ ]] && declare -p BASH_REMATCH; r='^a.c$'; [[ abc =~ $r ]]; echo $?; [[ abc =~ "$r" ]]; echo $?; [[ 'a b' =~ ^(a|c)\ [[:alpha:]]$ ]]; echo $?; [[ a.b =~ a\.b ]]; echo $?; [[ 'k = v' =~ ^([^ ]+)( = )(.*) ]] && echo ${BASH_REMATCH[3]}; [[ '"q"' =~ ^\"([^\"]*)\"$ ]] && echo ${BASH_REMATCH[1]}

### conditional-nocase
shopt -s nocasematch; [[ ABC == a* ]] && echo 1; [[ ABC =~ ^abc ]] && echo 2; case Yes in y*) echo 3;; esac

### test-builtin
[ -f sales.csv -a ! -d sales.csv ]; echo $?; [ a = b -o \( 1 -lt 2 \) ]; echo $?; [ 1.5 -gt 1 ]; echo $?; [ $u = a ]; echo $?; [ -n ]; echo $?; [ ]; echo $?; [ 010 -eq 10 ]; echo $?; test -s none; echo $?; [ -e /dev/null ]; echo $?; [ a \< b ]; echo $?

### loops-jumps
for i in 1 2 3; do for j in a b c; do [ $j = b ] && continue 2; [ $i = 3 ] && break 2; echo $i$j; done; done; i=0; until ((i==2)); do ((i++)); done; for ((a=0,b=5; a<b; a++,b--)); do echo $a$b; done; for ((;;)); do break; done; set -- p q; for x; do echo $x; done

### functions-scope
x=g; a() { local x=l; b; echo $x; }; b() { echo $x $FUNCNAME ${FUNCNAME[1]}; x=m; }; a; echo $x; function c { return 300; }; c; echo $?; d() ( x=s ); d; echo $x; x=t b; echo $x

### functions-recursion
f() { (($1<2)) && echo 1 || echo $(($1*$(f $(($1-1))))); }; f 20

### functions-nameref
add() { local -n to=$1; to+=("$2"); }; l=(); add l a; add l 'b c'; declare -p l; declare -A m; put() { declare -n r=$1; r[k]=v; }; put m; echo ${m[k]}

### functions-exported
f() { echo "f:$1"; }; export -f f; bash -c 'f 1'; seq 2 | xargs -I{} bash -c 'f {}'; g() { :; }; bash -c g; echo $?; unset -f f; type -t f g cd if ls

### declare-attributes
declare -i n=2+3; n+=4; declare -u u=abc; declare -l l=ABC; readonly r=1; export e=1; declare -p n u l r e; declare x; declare -p x; (r=2; echo no); echo $?; unset r; echo $?; export -n e; printenv e

### environment
a=1; export b=2; c=3 bash -c 'echo "$a|$b|$c"'; echo "[$c]"; set -a; d=4; set +a; printenv d; v='x y'; export w=$v; printenv w

### positional
set -- a 'b c' d e f g h i j k; echo $# "$2" ${10} $10; shift 8; echo "$@"; shift 5; echo $?; bash -c 'echo $0 $1' zero one; mkdir q && echo $_

### getopts
f() { local OPTIND o; while getopts ':ab:c' o; do echo "$o ${OPTARG-}"; done; shift $((OPTIND-1)); echo "rest $*"; }; f -ac -b v -bw -z x y; f -b; f -- -a

### errexit
set -e; false || true; ! true; if false; then :; fi; false && true; f() { false; echo in; }; f || echo no; x=$(f); echo $x; (false; echo no); echo no

### errexit-arithmetic
set -euo pipefail; n=0; echo start; ((n++)); echo no

### pipefail
false | true; echo $? ${PIPESTATUS[@]}; (exit 2) | (exit 3) | true; echo ${PIPESTATUS[*]}; set -o pipefail; (exit 2) | true; echo $?; ! false | true; echo $?; seq 100 | head -1; echo $?

### nounset
set -u; a=(); echo "${u:-d}" "${a[@]}" "$@" ${#a[@]}; (echo $u); echo $?; echo $1; echo no

### trap-exit
t=$(mktemp); trap 'rm "$t"; echo bye $?' EXIT; (trap 'echo sub' EXIT; echo in); echo $(echo x); exit 3

### trap-err
trap 'echo "failed $? on $LINENO"' ERR
false
false || true
f() { false; return 2; }; f; false | false; trap - ERR; false; echo done

### trap-signal
trap 'echo caught' TERM INT; kill -TERM $$; echo after; trap -p INT; f() { trap 'echo ret' RETURN; echo body; }; f

### jobs-order
(sleep 0.4; echo slow) & (sleep 0.05; echo quick) & echo first; wait; (exit 7) & wait $!; echo $?

### jobs-kill
sleep 20 & p=$!; kill -0 $p && echo alive; kill $p; wait $p; echo $?; for i in 1 2 3; do echo $i > f$i & done; wait; cat f?

### endless-yes
yes | head -2; yes ab | tr a x | head -n 2; yes | head -c 3; echo ${PIPESTATUS[@]}; yes | head -n 700000 | wc -l

### endless-loop
i=0; while :; do echo $((i++)); done | head -3; seq 1000000000 | head -1

### endless-devices
head -c 2000000 /dev/zero | wc -c; tr -dc a-z < /dev/urandom | head -c 12 | wc -c; cat /dev/urandom | base64 | head -1 | wc -c; head -c 4 < /dev/zero | od -An -tx1

### pipeline-subshell
n=0; seq 3 | while read x; do n=$x; done; echo $n; shopt -s lastpipe; seq 3 | while read x; do n=$x; done; echo $n

### printf-variable
printf -v s '%05d|%s' 42 é; echo "$s"; printf -v 'a[2]' %s x; declare -p a; printf -v pad '%*s' 3 ''; echo "${pad// /-}"

### script-shebangs
printf '#!/usr/bin/env python3\nimport sys; print(sys.argv[1:])\n' > p; printf '#!/bin/bash -e\necho "$0 $1"; false; echo no\n' > s; echo 'echo plain' > n; ./p; echo $?; chmod +x p s n; ./p a 'b c'; ./s x; ./n; PATH=$PWD:$PATH; n

### script-awk
printf '#!/usr/bin/env -S awk -f\n{ print NF }\n' > a; chmod +x a; echo x y | ./a

### script-source
printf 'v=$1; [[ ${BASH_SOURCE[0]} == "$0" ]] && echo main; return 4 2>/dev/null\necho end\n' > lib.sh; . ./lib.sh arg; echo $? $v; bash lib.sh; echo 'echo $1' | bash -s piped; bash -n lib.sh; bash none.sh; echo $?

### eval
c='echo a | tr a b'; eval "$c"; n=v; eval "$n=(1 2)"; echo ${v[1]}; eval 'if'; echo $?; eval "$(declare -p v | sed s/v=/w=/)"; echo ${w[0]}

### syntax-error
echo first
echo second; if true; then
echo never

### not-found
nosuchtool; echo $?; command -v nosuchtool || echo absent; command -v cd; type cd; echo() { builtin echo "w:$*"; }; echo a; command echo b

### directories
HOME=$PWD/a; mkdir -p a/b; ln -s a/b l; cd l; pwd; pwd -P; cd ..; cd a; cd - ; pushd a/b; popd; cd none; echo $? "$PWD"

### random-seeded
RANDOM=42; echo $RANDOM $RANDOM $((RANDOM%100)); SECONDS=5; echo $SECONDS

### xtrace
{ set -x; a=1; echo "b c" $a; set +x; } 2>&1

### report-table
{ echo '| Region | Units |'; echo '|---|--:|'; tail -n +2 sales.csv | cut -d, -f2 | sort -u | while read -r r; do t=0; while IFS=, read -r _ g _ _ q _; do [[ $g == "$r" ]] && t=$((t+q)); done < sales.csv; printf '| %s | %d |\n' "$r" "$t"; done; } > out.md; cat out.md

### rename-loop
for f in *.csv; do mv -- "$f" "${f%.csv}.txt"; done; ls *.txt

### byte-locale
s='aé😀'; echo ${#s}; enc() { local LC_ALL=C i c o=; for ((i=0; i<${#1}; i++)); do c=${1:i:1}; case $c in [a-z]) o+=$c;; *) printf -v c '%%%02X' "'$c"; o+=$c;; esac; done; echo $o; }; enc "$s"; t=$'\xc3'; t+=$'\xa9'; echo ${#t}

### join-function
join() { local IFS=$1; shift; echo "$*"; }; join , a 'b c'; a=(x y); s=$(printf ', %s' "${a[@]}"); echo "${s:2}"; v="${a[*]}"; w=${a[@]}; IFS=-; x=$*; y=${a[*]}; z="${a[@]}"; echo "$v|$w|$y|$z"

### sorted-array
a=(b 'a c' 10); IFS=$'\n' s=($(sort <<< "${a[*]}")); unset IFS; declare -p s; readarray -t u < <(printf '%s\n' "${a[@]}" | sort -r); echo "${u[0]}"

### safe-empty-array
set -u; a=(); b=(1 '2 3'); printf '[%s]' ${a[@]+"${a[@]}"} ${b[@]+"${b[@]}"} "${b[@]+"${b[@]}"}" ${v:+--flag "$v"}; v='p q'; printf '<%s>' ${v:+--flag "$v"}

### json-building
n='O"x'; j=$(jq -nc --arg n "$n" '{name: $n}'); echo "$j" | jq -r .name; jq -c '.[]' products.json | head -2 | while read -r row; do echo "$(jq -r 'keys[0]' <<< "$row")"; done; d=${none:-{\}}; echo "$d" "${none:-{}}"

### line-continuations
echo a \
  b |
  tr a-z A-Z &&
  # comment
  echo c ||
  echo d; if true
then echo e
elif false; then :
fi; [[ a == a &&
 b == b ]] && echo f

### here-string
read -r a b <<< "$(echo 1 2)"; wc -c <<< ""; cat <<< $'x\ty' | cat -A; v='a   *'; cat <<< $v

### arguments-loop
set -- --name=x -v --out 'a b' rest; while [[ $# -gt 0 ]]; do case "$1" in --name=*) echo "n ${1#*=}"; shift;; -v|--verbose) echo v; shift;; --out) echo "o $2"; shift 2;; *) break;; esac; done; echo "$@"

### percent-math
a=37 b=120; echo "$((a*100/b)).$((a*1000/b%10))%"; printf '%.2f\n' "$(echo "scale=4; $a/$b" | bc)"; echo $(( (a > b ? a : b) + ${#a} )); (( a % 2 )) && echo odd; x=' 12 '; echo $((x+1)) $(( $(wc -l < sales.csv) - 1 ))

### status-of-constructs
if false; then :; fi; echo $?; for i in; do :; done; echo $?; false; x=1; echo $?; while false; do :; done; echo $?; case a in b) ;; esac; echo $?; f() { false; return; }; f; echo $?; false; { :; } > /dev/null; echo $?; false; echo "$(echo $?)"

### exit-in-places
(exit 300); echo $?; f() { exit 5; }; echo "$(f; echo no)" ; echo a | { exit 6; }; echo $?; for i in 1 2; do (break; echo in$i) 2>/dev/null; done; f; echo no

### local-arrays
f() { local -a r=("$@") e; local -A s=(); local i n=${#r[@]} t="$1 x"; for i in "${r[@]}"; do [[ ${s[$i]} ]] || { s[$i]=1; e+=("$i"); }; done; echo "${e[*]} $n $t"; }; f a b a; declare -p r 2>/dev/null; g() { declare -g G=1; }; g; echo $G

### export-from-file
printf 'A=1\nB="x y"\n' > .env; set -a; . ./.env; set +a; printenv B; export $(grep ^A .env | xargs); k=C; declare "$k=3"; export "D=$C"; printenv A D; read -r "$k" <<< 4; echo $C

### nested-quotes-in-heredoc
n=2; python3 - "$n" <<E
import sys
print(f"{$n + 1}\t\$", sys.argv[1], '\\n'.encode(), "${n:+yes}")
E

### brace-in-commands
mkdir -p p/{a,b/{c,d}}; touch p/a/f.txt; cp p/a/f.{txt,bak}; echo p/*/*; printf '=%.0s' {1..5}; echo; v=x; echo {$v,"$v y"}z ${v}{1,2}; find p -name f.txt -exec echo {} \;

### pattern-brackets
for s in ']' - a '\' '['; do [[ $s == []-] ]] && echo "1$s"; [[ $s == [\\\[] ]] && echo "2$s"; [[ $s == [!]a] ]] && echo "3$s"; done; t='[x] [y]'; echo "${t//[/(}" "${t//[\[\]]/}" "${t#[}" "${t%\]}"

### dates-loop
for i in 0 1; do d=$(date -d "2025-01-31 + $i day" +%F); IFS=- read y m dd <<< "$d"; echo $((10#$m)) ${dd#0}; done

### stderr-capture
e=$(ls none 2>&1 >/dev/null); [[ -n $e ]] && echo got; o=$( { echo a; echo b >&2; } 2>&1 ); echo "$o"; { r=$(echo x >&3; echo y); } 3>&1; echo $r; echo z > /dev/stderr 2>/dev/null

### unset-and-test
a=(1); v=; [[ -v v && -v a[0] && ! -v a[1] && ! -v q ]] && echo ok; [ -z "${q+x}" ] && echo unset; unset a v; echo "${a-gone}"; declare -A m=([k]=1); k=k; unset "m[$k]"; echo ${#m[@]}

### counter-idioms
declare -A c; for w in a b a 'x y'; do ((c[$w]++)); let "c[t]+=1"; c[$w,n]=$((c[$w]*2)); : $((total+=1)); done; for k in "${!c[@]}"; do echo "$k=${c[$k]}"; done | sort; echo $total

### wait-any
(sleep 0.5; exit 3) & (exit 2) & sleep 0.02; jobs -rp | wc -l; wait; p=(); for i in 1 2; do (exit $i) & p+=($!); done; for x in "${p[@]}"; do wait $x; echo $?; done

### log-everything
( exec > >(tr a-z A-Z) 2>&1; echo a; echo b >&2 ) | cat

### scalar-as-array
s=abc; echo "${s[0]}" "${s[@]}" "${s[@]:1}" ${#s[@]}; readonly c=1; for c in 2; do echo no; done; echo $?

### markdown-escapes
e='a|b'; echo "${e//|/\\|}" "${e//|/\|}"; h='<a&b>'; h=${h//&/&amp;}; echo "${h//</&lt;}" "${h//</\&lt;}"; x='a\b'; echo "${x//\\//}" "${x//\\/\\\\}"; q="it's"; echo "${q//"'"/"''"}"


### assoc-printf-v
printf 'tree,kg\noak,4\nelm,7\nash,2\n' > o.csv
declare -A line; while IFS=, read -r t kg; do printf -v 'line[$t]' '%03d' "$kg"; done < <(tail -n +2 o.csv); echo "${#line[@]} oak=${line[oak]}"
### assoc-indirect
declare -A kg=([oak]=4 [elm]=7); for t in oak elm; do p='kg[$t]'; echo "$t=${!p}"; done
### assoc-read
declare -A kg; t=oak; read -r 'kg[$t]' <<< 4; echo "${!kg[@]}"
### sh-strip-C
export LC_ALL=C; t='Malmö 7'; echo "${t//[^[:alnum:] ]/}"
### sh-strip-q-C
export LC_ALL=C; t='a–b'; echo "${t//[^ -~]/_}"
### sh-regex-C
export LC_ALL=C; for t in Oslo Malmö; do [[ $t =~ ^[[:alpha:]]+$ ]] && echo "$t plain" || echo "$t other"; done
### cmp-s-missing
printf 'tree,kg\noak,4\nelm,7\nash,2\n' > o.csv
cmp -s o.csv previous.csv 2>&1 || echo changed
### dd-skip-bytes
printf 'tree,kg\noak,4\nelm,7\nash,2\n' > o.csv
dd if=o.csv iflag=skip_bytes,count_bytes skip=8 count=6 status=none
### dd-ucase
printf 'tree,kg\noak,4\nelm,7\nash,2\n' > o.csv
dd if=o.csv conv=ucase status=none
### dd-notrunc-stdout
printf 'tree,kg\noak,4\nelm,7\nash,2\n' > o.csv
dd if=o.csv conv=notrunc bs=4 count=1 status=none
### err-trap-fn-each-row
printf 'tree,kg\noak,4\nelm,7\nash,2\n' > o.csv
bad=0; note() { bad=$((bad+1)); }; trap note ERR
for t in oak yew fir pine; do grep -q "^$t," o.csv; done; echo "missing: $bad"
### err-trap-fn-two-steps
printf '{}\n' > o.json
warn() { echo "step failed with $?"; }
trap warn ERR
jq -e .total o.json >/dev/null
jq -e .count o.json >/dev/null
echo finished
### globstar-twice
mkdir -p y/q1; echo 1 > y/a.csv; echo 2 > y/q1/b.csv; shopt -s globstar; cat **/**/*.csv | wc -l
### df-free-space
df -k . | tail -n +2 | wc -l
### df-check-first
df -h . > /dev/null && echo room
### sed-curly-alt
printf '\xe2\x80\x9cok\xe2\x80\x9d\n' | sed -E 's/\xe2\x80(\x9c|\x9d)/"/g'
### sed-lead-byte
printf '12\xc2\xa0kg\n' | sed 's/\xc2//g; s/\xa0/ /g' | od -An -tx1
### tz-lower-date
TZ=utc date -d @86400 +%F_%H
### assoc-other-ways-in
declare -A m; k='a b'; declare 'm[$k]=1'; declare -n r='m[$k]'; r+=2; echo "$r"; k=c; r=5; e='m[$k] + 1'; echo $((e)); (( m[\$k]++ )); read -r 'm["$k-x"]' 'm[${k^^}]' <<< '8 9'; for k in 'a b' c c-x C; do echo "$k=${m[$k]}"; done; echo ${#m[@]}
### assoc-key-with-dollar
declare -A m; for k in '$5' '$5' 'US$' '`x`'; do (( m[$k]++ )); printf -v 'm[$k]' '%s' "${m[$k]}0"; done; for k in "${!m[@]}"; do echo "$k=${m[$k]}"; done | sort
### indexed-in-string
a=(x y z); i=1; read -r 'a[$i]' <<< Y; printf -v 'a[$i+1]' Z; p='a[$((i-1))]'; echo "${!p} ${a[*]}"
### c-locale-everywhere
touch é.txt e.txt; LC_ALL=C; t='Éa€'; echo "${t^^} ${t,,} ${t@L} ${t#??} ${t%???}"; case é in ?) echo one;; ??) echo two;; esac; [[ é == [[:alpha:]] ]] || echo other; [[ $t =~ ^(..)(.)([^a]+)$ ]] && echo "${BASH_REMATCH[@]}"; echo ??.txt; declare -u u=éa; echo "$u"; read -rn2 c <<< 'éx'; echo "$c"; echo "${t/€/E} ${t//[![:ascii:]]}"
### c-locale-local
f() { local LC_ALL=C; echo "${1//[^a-z]/_}"; }; f né; t=né; echo "${t//[^a-z]/_}"; unset LC_ALL; LANG=C; echo "${t//[^a-z]/_}"
### shell-pattern-with-a-byte
t=$'12\xc2\xa0kg'; t=${t//$'\xc2'/}; echo "${t//$'\xa0'/ }"; [[ '“' == $'\xe2\x80'* ]] && echo quote
### err-trap-kinds
f() { echo "trap $1"; false; }; trap 'f $LINENO' ERR; false
(exit 3)
set -E; g() { false; true; }; g; g
trap 'echo once; trap - ERR' ERR; false; false; trap -p ERR
### signal-trap-fn-twice
n=0; f() { n=$((n+1)); }; trap : ERR; trap f USR1; kill -USR1 $$; kill -USR1 $$; echo $n
### globstar-repeated
mkdir -p y/q1; touch y/a.x y/q1/b.x; shopt -s globstar; echo **/**/**/*.x; echo y/**/**/*.x; echo **/**/
### shopt-unknown
shopt -s nosuch || true; shopt -s nosuch nullglob; echo none*; shopt -s globasciiranges; shopt -u extdebug; set -o nosuch || true
### tz-other-spellings
for z in utc gmt Utc; do TZ=$z date -d @0 '+%T %Z %z'; done; TZ=utc awk 'BEGIN { print strftime("%H", 3600) }'
### dd-more
printf abcdefg > f; d() { dd status=none "$@"; echo; }; d if=f ibs=2 skip=1 count=2; d if=f conv=swab; d if=f bs=1 skip=2B count=1x3; d if=f bs=4 conv=sync,ucase | od -An -c; printf XY | d of=f oflag=append conv=notrunc; printf Z | d of=f bs=4 seek=1 oflag=seek_bytes conv=notrunc,fsync; cat f; printf Q | d of=f obs=3 seek=1; d conv=lcase iflag=fullblock < f; dd of=f conv=excl < /dev/null || cat f
### df-forms
df -P . | head -1 | tr -s ' '; df -hT | head -1 | tr -s ' '; [ "$(df --output=avail -B1 . | tail -1)" -gt 1000 ] && echo room; df nosuch; echo $?
### sed-bytes-beside-characters
s() { printf 'éé“x”😀 à\n' | sed -E "$1" | od -An -tx1; }; s 's/(.)\xe2/<\1>/g'; s 's/\xa9/_/g'; s 's/\xf0\x9f(\x98|\x99)\x80/:)/'; s 's/é\xe2/E/'; s 's/\xe2\x80(\x9c|\x9d)(.*)$/\U\2/'; s 's/\xa0/\xa9/; s/ é/ E/'; s $'s/\xc3//g'; s '/\xe2\x80(\x9c|\x98)/d'; s 's/[^\x00-\x7f]//g'
### sed-byte-range
printf 'é\n' | sed 's/[\x80-\xff]//g'; echo $?; printf 'éa\n' | LC_ALL=C sed 's/[\x80-\xff]//g'
### grep-part-of-a-character
printf '“a”\nb\nc–d\n' | grep -n $'\xe2\x80'; printf 'é\ne\n' | grep -c $'\xc3'
### awk-length-of-a-growing-text
seq 900 | awk '{ s = s "é😀" $0; t = sprintf("%s%s😀,", t, $0); u = $0 "😀" u; n += length(s) + length(t) + length(u) + length(s "x") } END { print n, length(s), substr(s, length(s) - 4) }'
### jq-leaves-the-rest-of-a-file
{ jq -nc 'input | .ts'; jq -nc 'first(inputs | select(.level == "warn")) | .ms'; wc -l; } < events.jsonl
### diff-line-numbers
diff --old-line-format='-%3dn %L' --new-line-format='+%-3dn|%L' --unchanged-line-format=' %03dn %L' <(seq 5) <(seq 2 7 | sed 2d)
### translit-beyond-western
echo 'Ɗanjuma ẞ 5μg ㎍ ǽ ① ⓐ Hawaiʼi ☺️ ≠ ┌─┐' | iconv -f UTF-8 -t ASCII//TRANSLIT
### two-sources-with-one-name
mkdir a b; for c in cp 'cp -f' 'cp -b' 'cp -n' 'cp --backup=numbered' install 'ln -f' mv 'mv -f'; do rm -rf o a/f b/f; mkdir o; echo 1 > a/f; echo 2 > b/f; $c a/f b/f o; echo "$c: $?" $(cat o/* b/*); done; echo 1 > a/f; cp a/f a/f o; echo $?
### directories-with-one-name-merge
mkdir -p a/d b/d o; echo 1 > a/d/x; echo 2 > b/d/y; cp -r a/d b/d o; ls o/d
### link-onto-its-own-target
echo 1 > f; ln -s f l; for c in mv 'cp -P' 'cp -a' install; do $c l f; echo $? $(cat f); done; gzip l; echo $?
### split-onto-its-input
seq 5 > xaa; split -l2 xaa; echo $?; wc -l < xaa
### tar-spares-other-links
mkdir d; echo 1 > d/a; tar cf t.tar d; echo 2 > d/a; ln d/a keep; tar xf t.tar; cat keep d/a
### tee-one-file-twice
seq 2 | tee a ./a > /dev/null; cat a; echo 3 | tee -a a a > /dev/null; cat a
### copy-is-newly-changed
mkdir d; touch -d 2020-01-01 d/old; cp -p d/old d/copy; find d -type f -ctime +30; find d -type f -cmin -5 -mtime +30 -newerct 2021-01-01 | sort; [ "$(stat -c %Z d/copy)" -gt "$(stat -c %Y d/copy)" ] && echo later
### read-wide-separators
IFS=😀 read -r a b <<< 'x😁1😀y'; echo "$a|$b"; read -rd '→' q <<< 'a→b'; echo "$q"
### glob-classes-beyond-latin
[[ किताब == +([[:alpha:]]) ]]; echo $?; [[ $'\u3000' == [[:blank:]] ]]; echo $?; [[ $'\u00a0' == [[:punct:]] ]]; echo $?; [[ $'\u205f\n' == +([[:space:]]) ]]; echo $?
### c-locale-expr-printf
export LC_ALL=C; expr length é; expr éa : '\(..\)'; expr substr éa 3 1; printf '%d\n' "'é"
### sort-general-hex
printf '0x1.8\n0x1.4\n1.3\n0x1p-1\n-inf\n0x.c\n0xA\n' | sort -g
### edits-spare-a-linked-backup
for c in "awk -i inplace NR>1 f" 'patch -s f p' 'install g f' 'gunzip -fk f.gz' 'cp -f g f'; do rm -f f backup; seq 2 > f; ln f backup; echo 2 > g; gzip < g > f.gz; diff -u f g > p; $c; echo $(cat f) / $(cat backup); done; seq 2 > f; ln -s f l; install g l; cat f l
### assoc-key-at-sign
declare -A m=([a]=1); k=@; [[ -v m[$k] ]]; echo $?; m[$k]=2; [[ -v m[$k] ]]; echo $?

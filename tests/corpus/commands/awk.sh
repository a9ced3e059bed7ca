### group-by-unsorted
awk -F, 'NR>1{s[$2]+=$5*$6} END{for(k in s) print k, s[k]}' sales.csv
### group-by-non-ascii-keys
awk -F'\t' 'NR>1{s[$1]=$3; s[$1 "é"]} END{for(k in s) print k, s[k]}' staff.tsv
### order-after-growth
awk 'BEGIN{for(n=36;n<=42;n++){delete a; for(i=0;i<n;i++)a["k" i]; for(k in a) printf "%s ", k; print ""}}'
### order-after-much-growth
awk 'BEGIN{for(i=0;i<3500;i++)a["key" i*7]; for(k in a) print k}' | md5sum
### order-of-mixed-keys
awk 'BEGIN{b[5];b[100];b["x"];b[0];b[2];for(k in b)printf "%s ",k; c["x"];c[5];c[100];c[2];for(k in c)printf "%s ",k}'
### order-of-years
awk -F'\t' 'NR>1{n[substr($4,1,4)]++} END{for(y in n) print y, n[y]}' staff.tsv
### order-of-status-codes
awk '{n[$9]++} END{for(c in n) print c, n[c]}' access.log
### top-n-sorted-in
awk -F, 'NR>1{s[$4]+=$5} END{PROCINFO["sorted_in"]="@val_num_desc"; for(k in s){print k, s[k]; if(++n==3) break}}' sales.csv
### every-sorted-in
awk 'BEGIN{a["b"]=10;a["a"]="x";a[10]=9;a[9]=10;a["B"]="10";a["é"]=-1; n=split("ind_str ind_num val_type val_str val_num",o); for(i=1;i<=n;i++) for(d=0;d<2;d++){PROCINFO["sorted_in"]="@" o[i] (d?"_desc":"_asc"); for(k in a) printf "%s ",k; print ""}}'
### sorted-in-function
awk 'function c(i,v,j,w){return v-w} BEGIN{a[1]=2;a[2]=1;PROCINFO["sorted_in"]="c";for(k in a)print k}'
### median
awk -F, 'NR>1{v[++n]=$5} END{asort(v); print (n%2 ? v[(n+1)/2] : (v[n/2]+v[n/2+1])/2), v[1], v[n]}' sales.csv
### asorti-into-another
awk -F, 'NR>1{c[$3]++} END{n=asorti(c,k); for(i=1;i<=n;i++) print k[i], c[k[i]]; asorti(c,k,"@val_num_desc"); print k[1]}' sales.csv
### asort-mixed
awk 'BEGIN{split("pear 10 9 Apple 1e1 -3 é",a); a[8]="7"; n=asort(a,b); for(i=1;i<=n;i++) printf "%s ", b[i]}'
### stddev
awk -F, 'NR>1{x+=$5;y+=$5^2;n++} END{print x/n, sqrt(y/n-(x/n)^2)}' sales.csv
### dedupe
awk -F, '!seen[$2,$4]++' sales.csv
### running-total
awk -F, -v OFS=, 'NR==1{print $0,"total";next}{t+=$5*$6; $(NF+1)=t}1' sales.csv
### drop-last-column
awk 'BEGIN{FS=OFS=","}{NF--}NR<4' sales.csv
### reformat
awk -F, -v OFS='\t' 'NR<4{$1=$1; print}' sales.csv
### ofs-changes-after-assignment
echo 'a b c' | awk '{$1=$1; OFS="-"; print; $2=$2; print; $5="e"; print; print NF; NF=2; print; $0="x y"; print $2, NF}'
### transpose
head -4 sales.csv | awk -F, '{for(i=1;i<=NF;i++)c[i]=c[i] (NR>1?",":"") $i} END{for(i=1;i in c;i++)print c[i]}'
### header-names
awk -F, 'NR==1{for(i=1;i<=NF;i++)h[$i]=i;next} $h["qty"]>30{print $(h["rep"]), $h["price"]}' sales.csv
### aligned-table
awk -F'\t' '{for(i=1;i<=NF;i++){c[NR,i]=$i; if(length($i)>w[i])w[i]=length($i)}} END{for(r=1;r<=NR;r++){for(i=1;i<=NF;i++)printf "| %-*s ",w[i],c[r,i]; print "|"}}' staff.tsv
### json-lines
awk -F, 'BEGIN{printf "["} NR>1&&NR<4{printf "%s{\"rep\":\"%s\",\"qty\":%d}", s, $3, $5; s=","} END{print "]"}' sales.csv
### bar-chart
awk -F, 'NR>1{q[$2]+=$5} END{for(k in q){b=sprintf("%*s",q[k]/10,""); gsub(/ /,"█",b); printf "%-6s %s\n",k,b}}' sales.csv
### thousands
awk 'function c(n, s){s=sprintf("%.2f",n); while(match(s,/^-?[0-9]+[0-9]{3}/)) s=substr(s,1,RLENGTH-3) "," substr(s,RLENGTH-2); return s} BEGIN{print c(1234567.891), c(-1000), c(12); printf "%'"'"'d\n", 1234567}'
### anti-join
awk -F'[,\t]' 'FNR==NR{k[$1];next} !($3 in k){print FILENAME ":" FNR, $3}' staff.tsv sales.csv
### assignments-between-files
awk 'FNR==2{print tag, $2, ARGIND}' FS=, tag=one sales.csv FS='\t' tag=two staff.tsv
### argv
awk 'BEGIN{for(i=1;i<ARGC;i++)print i, ARGV[i]; ARGV[1]=""; ARGV[ARGC++]="staff.tsv"} END{print NR, FILENAME}' nothing x=1 windows.csv
### csv-mode
awk --csv '{print NF ": " $2 " / " $5 " / " $6}' contacts.csv
### csv-edges
printf 'a,"b\r\nc",d\r\n"",,"x""y"\r\n\r\na"b"c,"c"d",e\n' | awk --csv '{printf "%d", NF; for(i=1;i<=NF;i++) printf "[%s]", $i; print split($0,p)}'
### fpat
awk -v FPAT='([^,]*)|("[^"]*")' '{print NF, $3, $5, $6}' contacts.csv
### fpat-with-doubled-quotes
awk 'BEGIN{FPAT="([^,]*)|(\"([^\"]|\"\")*\")"; OFS="|"}{$1=$1}1' contacts.csv
### fpat-without-empty-fields
awk 'BEGIN{FPAT="([^,]+)|(\"[^\"]+\")"}{print NF, $3}' contacts.csv
### fieldwidths
printf 'abcdéfghij\nab\nabc\n\n' | awk -v FIELDWIDTHS='2 1:2 *' '{print NF, $1, $2, $3}'
### patsplit
awk 'BEGIN{n=patsplit("a12b345c",f,/[0-9]+/,s); print n, f[1], f[2], s[0], s[1], s[2]}'
### split-forms
awk 'BEGIN{print split("a.b.c",p,"."), split("a|b",p,"|"), split("a1b22c",p,/[0-9]+/,s), s[2], split(" a  b ",p), split(" a  b ",p,/ /), split("",p), length(p), split("é😀x",p,""), p[2], split("a:b:",p,":"), split("abc",p,/x*/), split("a.b",p,/./)}'
### crlf-and-bom
awk -F';' 'NR==1{sub(/^\xef\xbb\xbf/,"")}{sub(/\r$/,""); gsub(/\./,"",$4); sub(/,/,".",$4); print $1, $4+0, length($1)}' windows.csv
### rs-crlf
awk -v RS='\r\n' -F';' '{print $NF "|"}' windows.csv
### rs-regex-and-rt
printf 'a1b22c333' | awk -v RS='[0-9]+' '{print NR, $0, RT}'
### rs-character
printf 'a;b\nc;;d\n' | awk -v RS=';' '{print NR, NF, $1}'
### rs-whole-file
awk -v RS='^$' '{print NR, length($0)}' sales.csv; printf 'a\0b\0' | awk -v RS='\0' '{print NR $0}'
### paragraphs
printf '\n\na:b\nc\n\n\n\nd\ne:f\n' | awk -v RS= -F: '{print NF, $2, $NF, length(RT)}'
### paragraphs-by-line
awk 'BEGIN{RS="";FS="\n"}{print NR, NF, $1}' report.md
### fs-forms
echo 'a|b\c^d e.f' | awk -F'|' '{print $2}'; echo 'a\b' | awk -F'\\' '{print $2}'; echo 'a, b,c' | awk -F', *' '{print $2 $3}'; echo ' a  b' | awk -F'[ ]' '{print NF}'; echo 'a||b' | awk -F'\\|\\|' '{print $2}'; echo atb | awk -Ft '{print $1}'; echo abc | awk -v FS= '{print $2}'
### fs-applies-to-the-next-record
printf 'a:b c\nd:e f\n' | awk '{FS=":"; print $1}'
### log-fields
awk -F'"' '{split($2,r," "); split($3,s," "); b[r[1] " " s[1]]+=s[2]} END{for(k in b) printf "%s %.1f KB\n",k,b[k]/1024}' access.log
### match-groups
awk 'match($0,/\[([0-9]+)\/([A-Za-z]+)\/([0-9]{4}):([0-9:]+)/,m)&&NR<3{print m[3],m[2],m[4],m[2,"start"],m[2,"length"],RSTART,RLENGTH}' access.log
### match-loop
echo 'é=1 😀b=22 c=333' | awk '{s=$0; while(match(s,/[0-9]+/)){print RSTART, substr(s,RSTART,RLENGTH); s=substr(s,RSTART+RLENGTH)} print RSTART, RLENGTH}'
### longest-match
awk 'BEGIN{s="foobar"; sub(/foo|foobar/,"X",s); print s, match("abcd",/(a|ab)(c|bcd)/), RLENGTH}'
### gensub
awk -F, 'NR==2{print gensub(/([0-9]+)-([0-9]+)-([0-9]+)/,"\\3/\\2/\\1","g",$1), gensub(/0/,"<&>",2,$1), gensub(/,/,"\\&",1), $1}' sales.csv
### gsub-escapes
awk 'BEGIN{s="a&b\\c\"d"; gsub(/&/,"\\&amp;",s); print s; gsub(/\\/,"\\\\",s); print s; gsub(/"/,"\\\"",s); print s; gsub(/b/,"\\\\&",s); print s; gsub(/\\/,"\\\\\\\\",s); print s; gsub(/c/,"\\\\\\&",s); print s}'
### gsub-empty-matches
awk 'BEGIN{s="abc"; print gsub(/b*/,"-",s), s; s="é😀"; print gsub(//,"-",s), s; s="aaa"; print gsub(/^a/,"",s), s; s="ab"; gsub(/$/,"!",s); print s}'
### trim
printf '  a b \t\n\t\n' | awk '{gsub(/^[ \t]+|[ \t]+$/,""); print "[" $0 "]", NF}'
### brackets-and-slashes
echo 'a/b]c-d\e' | awk '{print gsub(/[/]/,"1"), gsub(/[]]/,"2"), gsub(/[x\-z]/,"3"), gsub(/[\\]/,"4"), /=/, $0}'
### word-edges
echo 'cat concat écat cat_ cat.' | awk '{a=$0; print gsub(/\<cat\>/,"X"), gsub(/\ycat/,"Y",a), $0, a}'
### dynamic-regex
awk -F, -v p='^(North|East)$' '$2~p && $4!~"p.t"{n++} END{print n}' sales.csv
### ignorecase
awk -F, 'BEGIN{IGNORECASE=1} /zoÉ/{a++} $2=="north"{b++} index($0,"ADA"){c++} END{print a,b,c}' sales.csv
### range
awk '/^## /,/^$/' report.md; seq 6 | awk '$1==2,$1==2{print "one" $0} NR==5,0'
### case-and-characters
awk 'BEGIN{s="Straße É 😀ΑΣ"; print toupper(s), tolower(s), length(s), index(s,"Α"), substr(s,10,2); printf "[%5s][%-4.2s][%c][%c]\n","é😀","札幌市",233,"😀x"}'
### invalid-utf8-passes
printf 'a\377b,c\n' | awk -F, '{print $2, $1}' | od -An -tx1
### substr-edges
awk 'BEGIN{s="hello"; print substr(s,0,2), substr(s,-1,3), substr(s,2), substr(s,4,99), substr(s,9) "|" substr(s,2,-1) "|" substr(s,1.9,2.9), substr(12345,2,2)}'
### rounding
awk 'BEGIN{printf "%.0f %.0f %.1f %.2f %.2f %.2f %d %d %.2e %g %g %G %#g\n",0.5,2.5,0.25,1.005,2.675,-0.001,-2.9,"12abc",12345.5,100000,1e6,1e-10,1}'
### printf-flags
awk 'BEGIN{printf "[%5d][%-5d][%05d][%+d][% d][%.3d][%x][%#X][%#o][%u][%08.2f][%*d][%-*.*f][%%][%i][%5c][%ld]\n",1,2,-3,4,5,6,255,255,8,9,-1.5,4,1,7,1,2.55,3,"x",7; printf("%2$s %1$s\n","a","b")}'
### printf-lacks-arguments
awk 'BEGIN{print "first"; printf "%s %s\n", "a"}'
### number-output
awk 'BEGIN{print 2^31, 2^53+1, 1e20, 1e6, 1234567.8, 0.1+0.2, 1/3, -0, 1e-5, 017, 0x1f, 7%-3, -7%3, 2^-1, -2^2, 2^3^2, 2**3, int(-3.9), -log(0), 999999.5}'
### convfmt-and-ofmt
awk 'BEGIN{CONVFMT="%.2f"; OFMT="%.1f"; x=3.14159; a[x]; for(k in a) print k, x, x "", 17 ""}'
### long-ids-stay-text
echo '9007199254740993 007 1.50 1e3' | awk '{print $1, $2, $3, $4; x=$3; print x, x+0, $2+0, $4+0}'
### comparisons
echo '10 9 abc 1e1 +5 .5 0x1A 1,5' | awk '{print ($1>$2), ($1>"9"), ($3>5), ($1==$4), ($5==5), ($6<1), ($7==26), ($8>1), ($9==0), ($9==""), (u==0), (u==""), ($1""<$2"")}'
### truth
printf '0\n0.0\n\na\n 1 \n0x\n' | awk '{print ($0?"t":"f"), !$1, ("0"?"t":"f")}'
### precedence
awk 'BEGIN{x=1; print 1 " " -1, 1-1 "2", 2*3 4, !x+1, -x^2, x++ + ++x, (1,2) in a, 1<2?"y":"n"; y=z=3; y^=2; y%=5; y/=8; print y z; $0="5 6"; i=1; print $i++, $++i, $NF-1, $(NF-1), -$1}'
### typeof
echo '1 a' | awk '{a[1]; n=1; print typeof(a), typeof(n), typeof("s"), typeof($1), typeof($2), typeof(u), isarray(a), isarray(n)}'
### arrays-of-arrays
awk -F, 'NR>1{t[$2][$4]+=$5} END{for(r in t){printf "%s(%d):",r,length(t[r]); for(p in t[r]) printf " %s=%d",p,t[r][p]; print ("pot" in t[r])} delete t["West"]["bag"]; delete t["East"]; print length(t), length(t["West"])}' sales.csv
### walk-nested
awk 'function w(a,p, k){for(k in a) if(isarray(a[k])) w(a[k],p k "."); else print p k "=" a[k]} BEGIN{x[1][2][3]=4; x[1][5]=6; split("a b",x[7]); w(x)}'
### delete-while-looping
awk 'BEGIN{for(i=1;i<=6;i++)a[i]=i; for(k in a) if(k%2) delete a[k]; a[3]=9; for(k in a) printf "%s=%s ",k,a[k]; print length(a), (1 in a), ("02" in a), ("2" in a); split("",a); print length(a)}'
### function-fills-untyped
awk 'function g(b){b["k"]=1} function f(a){g(a)} function s(v){v=5} function l( t){t[1]++; return t[1]} BEGIN{f(x); s(y); print length(x), y "|", l(), l()}'
### recursion
awk 'function fib(n){return n<2?n:fib(n-1)+fib(n-2)} function d(n){return n?1+d(n-1):0} BEGIN{print fib(18), d(20000)}'
### calls-keep-their-order
awk 'function b(){return ++x} BEGIN{print x+0, b(), x, b() x, 0&&b(), 1||b(), x; a[b()]=b(); for(k in a) print k, a[k]; x+=b(); print x; while(b()<13) if(x%2) continue; else print x}'
### next-and-exit-in-functions
seq 5 | awk 'function skip(){next} function die(){exit 3} $1==2{skip()} $1==4{die()} 1; END{print "end", $0}'
### loops
awk 'BEGIN{do{i++; if(i==2)continue; printf "%d",i}while(i<4); for(;;){if(++j>2)break}; while(k++<3); print j,k
if(0)print "a"; else if(0)
  print "b"
else print "c"}'
### switch
printf '1\nb\nxyz\n-2\n' | awk '{switch($1){case 1: printf "one "; case "b": print "b"; break; case /^x/: next; default: print "other"}}'
### beginfile-and-nextfile
awk 'BEGINFILE{if(ERRNO){print FILENAME, ERRNO; nextfile}} FNR==3{nextfile} ENDFILE{print FILENAME, FNR, NR}' sales.csv missing staff.tsv
### getline-forms
awk 'NR==1{getline; print NR, $1; getline x; print NR, substr(x,1,3); while((getline l < "sales.csv")>0)n++; close("sales.csv"); getline < "sales.csv"; print n, NR, $0; print (getline y < "none"); exit}' staff.tsv
### getline-from-commands
awk 'BEGIN{c="printf \"a b\\nc\\n\"; exit 3"; while((c | getline)>0) print NF, NR; print close(c); "echo " 7 | getline n; print n+1; while("seq 2" | getline v > 0) print v}'
### getline-from-stdin
seq 3 | awk 'BEGIN{getline a < "/dev/stdin"; getline b < "/dev/stdin"; print b a}'
### split-into-files
awk -F, 'NR==1{h=$0;next} !($2 in s){s[$2]; print h > $2 ".csv"} {print >> $2 ".csv"}' sales.csv; wc -l < West.csv; head -2 East.csv
### write-close-read
awk 'BEGIN{print "a" > "f"; print "b" > "f"; close("f"); print "c" >> "f"; fflush(); while((getline l < "f")>0) printf l; close("f"); print close("never")}'
### header-then-sort-then-total
awk -F, 'NR>1{s[$2]+=$5;t+=$5} END{print "region qty"; for(k in s) print k, s[k] | "sort -k2,2nr"; close("sort -k2,2nr"); print "total", t}' sales.csv
### pipe-closed-at-exit
awk 'BEGIN{print "head"; print "b\na" | "sort"; print "tail"}'
### system
awk 'BEGIN{printf "a"; ENVIRON["V"]="é"; r=system("echo $V; exit 2"); print r}'
### stderr
awk 'BEGIN{print "e" > "/dev/stderr"; print "o" > "/dev/stdout"}' 2>/dev/null
### environ-and-v
X='a\tb' awk -v y='a\tb' -v n=010 'BEGIN{print ENVIRON["X"], y, n+1, (n==10)}'
### program-files
printf 'function d(x) { # twice\n return x * \\\n 2 }\n' > l.awk; printf 'BEGIN {\n print d(2),\n d(3) }\n' > m.awk; awk -f l.awk -f m.awk
### in-place
awk -i inplace -v inplace::suffix=.bak 'FNR<3{print FNR ": " $1} END{print "done"}' staff.tsv sales.csv; cat staff.tsv sales.csv; wc -l < staff.tsv.bak
### dates
awk -F'\t' 'NR>1{d=$4; gsub(/-/," ",d); t=mktime(d " 0 0 0"); print strftime("%a %e %b %Y, %G-W%V, day %j",t), (mktime("2025 01 01 00 00 00")-t)/86400}' staff.tsv
### time-zones
TZ=America/New_York awk 'BEGIN{t=mktime("2025 7 4 12 0 0"); print t, strftime("%F %T %Z %z",t), strftime("%H",t,1); ENVIRON["TZ"]="Asia/Tokyo"; print strftime("%c",t), mktime("bad")}'
### bits-and-strtonum
awk 'BEGIN{print and(12,10), or(1,2,4), xor(5,1), lshift(1,40), rshift(256,4), compl(0), compl(42), strtonum("0x1F"), strtonum("017"), strtonum("1.5"), "0x1F"+0}'
### random-is-seeded
awk 'BEGIN{srand(7); a=rand(); print srand(7), (a==rand()), (a>=0&&a<1), (a!=rand())}'
### end-keeps-the-last-record
printf 'a b\nc d e' | awk 'END{print NR, NF, $0, length}'
### missing-file
awk '{print $1} END{print "end"}' staff.tsv nothing
### division-by-zero
awk '{print 6/$1}' <<< $'3\n0'
### syntax-error
awk '{print $1' sales.csv
### bad-regex
awk '/a(/' sales.csv
### scalar-as-array
awk 'BEGIN{x=1; x[1]=2}'
### array-as-scalar
awk 'BEGIN{x[1]=2; print x}'
### unknown-function
awk 'BEGIN{print round(1.5)}'
### negative-field
echo | awk '{print $(NF-1)}'
### asorti-by-function
awk -F, 'function by(i,v,j,w){if(v!=w)return w-v; return i<j?-1:1} NR>1{c[$4]++} END{for(n=asorti(c,k,"by");i++<n;)print k[i], c[k[i]]}' sales.csv
### c-locale-counts-bytes
LC_ALL=C awk -F';' 'NR<3{sub(/^\xef\xbb\xbf/,""); print length($1), length($2), length("é"), /ü/, toupper($2); gsub(/[\200-\377]/,"?"); printf "%s %c%c\n", $2, 195, 169 > "é"}' windows.csv; cat é
### order-of-sparse-numbers
awk '{s[$10]++} END{for(k in s) printf "%s ", k}' access.log; awk 'BEGIN{a[-1];a[3];a["x"];a[-5];a[10];for(k in a)print k}'
### order-of-many-sparse-numbers
awk 'BEGIN{for(i=1;i<900;i++)a[i*i*37%1000003]; for(k in a) print k}' | md5sum
### order-of-many-dense-numbers
awk 'BEGIN{for(i=0;i<70000;i++)a[i]; for(k in a) print k}' | md5sum
### getline-in-begin
awk 'BEGIN{getline; print "header", $1} {n++} END{print n, NR}' staff.tsv sales.csv
### assigned-field-keeps-its-number
echo 'a b' | awk '{$4=1/3; print; print $4*3; OFMT="%.2f"; print $4}'
### space-before-a-call
awk 'function f(x){return x*2} BEGIN{print f (2)}'
### inline-flags-are-no-regex
awk '/(?i)north/' sales.csv
### odd-repeats
printf '*b\na{,2}\naa\n' | awk '/^*b/{print 1, $0} /^a{,2}$/{print 2, $0}'
### gensub-without-a-match
echo '9 9,0' | awk '{print (gensub(/,/,"","g",$1)>10), (gensub(/,/,"","g",$2)>100), gensub(/,/,"",1,$2)+1, typeof(gensub(/,/,"",1,9))}'
### type-of-a-changed-record
echo 10 | awk '{o=$0; $1=$1; print typeof($0); $0="10"; print typeof($0), typeof($1); $0=o; print typeof($0); sub(/1/,"2"); print ($0<3); $0=5; print typeof($0); "echo 3"|getline; print typeof($0); $3=1; NF=2; NF=3; print $3 "|"}'

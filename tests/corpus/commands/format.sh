### printf-table
printf '%-10s|%8s|%6.2f\n' pot 36 120 zoé 7 19.99 last
### printf-widths-count-bytes
printf '[%5s][%-6s][%.3s]\n' é 札 abcdef
### printf-bom
printf '\xef\xbb\xbfa,b\r\n' | od -An -tx1
### printf-bytes
printf '\377\0\1011\x7\e%c' é | od -An -tx1
### printf-unicode
printf '\u00e9 \U0001F600 \\ \" \q 100%%\n'
### printf-b
printf '%b|%5b|%b' 'a\tb\0101\101\"' '\n' 'x\cy' never; echo
### printf-q
printf '%q\n' '' 'a b' "it's" $'a\nb\e' é '~a' 'a~' '#a' 'a=b,c' '$(x)*' $'\xff'
### printf-long-double
printf '%.2f %.2f %.2f %.1f %.0f %.0f %.20f %.0f\n' 2.675 1.005 0.125 0.35 2.5 3.5 0.1 123456789012345678
### printf-floats
printf '%e %g %g %G %08.3f %+.1f %#.0f %f %f %a %.3g\n' 1234.5 0.0001 1e10 1e-7 -3.14159 2 3 inf '' 1.5 1e400
### printf-integers
printf '%d %i %05d %+d %x %#X %o %u %d %d %.3d %d\n' 0x1f 010 -42 7 255 255 8 -1 "'A" "'é" 5 9223372036854775807
### printf-star
printf '[%*d][%-*s][%.*f][%*s]\n' 5 1 4 a 1 2.25 -3 b
### printf-invalid-number
printf '%d|%.1f|%d\n' 1.5 2x 08
### printf-rule
printf '=%.0s' {1..10}; printf '\n'; printf -- '--%s\n' a; printf '%s\n'; printf 'once\n' a b
### printf-leading-dash
printf '--- x\n'
### printf-bad-letter
printf 'a%yb'
### printf-thousands
printf "%'d %'.2f\n" 1234567 1234.5
### printf-time
printf '%(%F %T)T|%12(%b)T\n' 1736424000 0; TZ=Asia/Tokyo printf '%(%H %Z)T\n' 0
### printf-into-a-variable
printf -v x '%03d-%s' 7 é; echo "$x"
### date-formats
date -d '2025-03-09 07:05:03' '+%a %A %b %B %c|%C %d %D %e %F %g %G %H %I %j %k %l %m %M %p %P %q %r %R %s %S %T %u %U %V %w %W %x %X %y %Y %z %:z %::z %:::z %Z %%'
### date-flags
date -d '2025-03-09 07:05:03.123456' '+%-d %_m %^a %^B %#Z %10A %05d %-I %3N %N %-j %_5H %0e %Q'
### date-standard-forms
for o in -I -Iseconds -Iminutes -Ins -R --rfc-3339=seconds --iso-8601=hours -u; do date -d @1736424000 $o; done
### date-iso-weeks
for d in 2021-01-03 2024-12-30 2026-12-31 2020-12-31; do date -d $d +%G-W%V-%u; done
### date-relative
for r in '+1 month' '-1 day' '+ 2 weeks' '3 days ago' 'next year' 'last month' '+1 month -1 day' '90 minutes' yesterday '1 fortnight' '-1 year ago'; do date -d "2024-01-31 $r" '+%F %T'; done
### date-offset-after-a-time
date -d '2025-03-10 12:00 +2 hours' '+%F %T'; date -d '2025-03-10 12:00 UTC +2 hours' '+%F %T'; date -d '2025-03-10T12:00:00Z - 30 min' +%T
### date-inputs
for d in 2025-03-10T12:00:00.5+05:30 '2025-03-10 23:59:59 -0800' 03/04/25 2025/3/4 20250310 '20250310 1230' '10 Mar 2025' 10-Mar-2025 'March 10, 2025 5:30 PM' 'Mar 10 2025 12am' 'Mon, 10 Mar 2025 09:11:05 GMT' 'Mon Mar 10 09:11:05 EST 2025' '2025-3-1 10:00 UTC+2' '1 sept 69' @-1.5; do date -d "$d" '+%F %T.%1N'; done
### date-invalid
for d in 2025-02-30 2025-13-01 10/Mar/2025 2025-03 'March 2025' '2025-03-10 25:00' 10.03.2025 nonsense 31/12/2025; do date -d "$d" +%F; echo $?; done
### date-from-the-present
date -d 'next monday' +%a%T; date -d 'last fri 5pm' +%a%T; echo $(( ($(date -d 'tomorrow 0' +%s) - $(date -d 'yesterday 00:00' +%s)) / 3600 )); date -d '' +%T
### date-days-between
echo $(( ($(date -d 2025-03-01 +%s) - $(date -d 2024-02-01 +%s)) / 86400 ))
### date-zones
for z in America/New_York Europe/Paris Asia/Kolkata EST5; do TZ=$z date -d 2025-07-01T12:00Z '+%F %T %Z %z'; done; date -u -d 'TZ="Asia/Tokyo" 2025-01-01 09:00'
### date-across-summer-time
export TZ=America/New_York; date -d '2025-03-08 12:00 1 day'; date -d '2025-03-08 12:00 24 hours'; date -d '2025-11-02 01:30' +%z; date -d '2025-03-09 02:30'
### date-file
cut -f4 staff.tsv | date -f - +%A
### date-reference
touch f; [ "$(date -r f +%Y)" -ge 2025 ] && echo recent
### seq-forms
seq 3; seq -1 1; seq 10 -4 1; seq 5 1; seq -s, 4; seq -s ' + ' 2 2 7
### seq-decimals
seq 0 0.1 0.3; seq 1.50 3; seq 1 2.5; seq -0.5 .25 0; seq 1e2 1e2 3e2
### seq-width
seq -w 8 10; seq -w 01 2; seq -w -2 1; seq -w 9.5 .5 10.5
### seq-format
seq -f 'f%03g.csv' 2; seq -f '%.2f%%' 1 .125 1.25; seq -f %g 999999 1000001
### seq-large
seq 9007199254740992 9007199254740994; seq 100000 | tail -1
### seq-errors
seq 1 0 3; echo $?; seq a; echo $?; seq; echo $?; seq -f %d 1; echo $?
### bc-scale
echo 'scale=2; 10/3; 1/8; -1/4; 1.50*2.555; 7%2.1; 2^-2; 1.05^10; 100*7/9; 0.00; 1.10+1' | bc
### bc-integers
echo '7/2; -7%3; 2^64; 2^3^2; -2^2; (1+2)*3; 010' | bc
### bc-sum-a-column
tail -n +2 sales.csv | cut -d, -f6 | paste -sd+ | bc
### bc-long-sum
seq 20000 | paste -sd+ | bc
### bc-comparisons
echo '1.5 > 1.25; 2 == 2.0; 1 != 1; !0; 1 && 0; 0 || 2; a = 3 < 2; a' | bc
### bc-library
echo '4*a(1); l(2); e(1); s(1); c(1); sqrt(2); e(-3); l(0.5); l(1000)/l(10); e(l(2)*0.5); j(1,2); 1/3; c(0); e(20)' | bc -l
### bc-pi
echo 'scale=100; 4*a(1)' | bc -l
### bc-line-length
echo '2^300' | bc; echo '2^300' | BC_LINE_LENGTH=0 bc; echo '2^300' | bc | bc
### bc-bases
echo 'obase=16; 255; -10.5; obase=2; 10; .3; obase=100; 1234.5; obase=10; ibase=16; FF; A.8; ibase=A; 11' | bc
### bc-functions
bc <<'END'
/* factorial */
define f(n) {
  if (n <= 1) return 1
  return (n * f(n - 1))
}
define r(x, d) { auto s; s = scale; scale = d; x = (x + 5 / 10^d / 10) / 1; scale = s; return x }
define void fill(*a[], n) { auto i; for (i = 0; i < n; i++) a[i] = i * i }
f(25); r(2.678, 2); fill(q[], 4); q[3] # done
quit
1
END
### bc-statements
echo 'for(i=0;i<5;i++){if(i==1)continue; if(i==3)break else print i," "}; while(i<6)i+=2; print "\n\q", i, "\q\n"; i++; --i; last; "raw"; (x=2); length(123.45); scale(1.500)' | bc
### bc-goes-on-after-errors
printf '1/0; 5\n2+\n3\nf(1)\n1,5\n4\n' | bc
### numfmt-to
numfmt --to=iec 0 999 1024 1025 10239 1048575 123456789; numfmt --to=si 999 1000 1001 9999 999999 12.5; numfmt --to=iec-i --suffix=B 1536 5
### numfmt-from
numfmt --from=iec 1K 1.5M; numfmt --from=auto 2Ki 2K; numfmt --from=si --to=iec 5G; numfmt 1K
### numfmt-format
numfmt --to=si --format='%.2f' 1234567 5; numfmt --format='[%8f]' 12.50; numfmt --format='%-6f|' --to=iec 2048; numfmt --format=%06.1f 3; numfmt --padding=7 --round=down --to=si 1999; numfmt --grouping 1234567; numfmt --to-unit=1024 --round=nearest -- -1536
### numfmt-fields
printf 'name size\na   20480 x\nb 5\n' | numfmt --header --field=2 --to=iec; cut -f1,3 staff.tsv | numfmt -d $'\t' --field 2- --to=si --invalid=ignore
### expr-arithmetic
expr 1 + 2 \* 3; expr \( 1 + 2 \) \* -3; expr 7 / 2; expr -7 % 3; expr 9007199254740993 + 2; expr 1 - 1; echo $?
### expr-strings
expr length zoé; expr substr héllo 2 3; expr index abc cb; expr a.txt : '\(.*\)\.txt'; expr abc : 'a.'; expr match abc b; echo $?
### expr-logic
expr 10 \> 9; expr a \< B; expr '' \| x; expr 1 \& 0; expr 1 \| 1 / 0; expr 01 = 1
### expr-errors
expr 1.5 + 1; echo $?; expr 1 / 0; echo $?; expr 1 +; echo $?; expr 1 2; echo $?
### date-names-of-the-own-zone
TZ=Australia/Sydney date -d '2025-01-01 12:00 AEDT' +%T; TZ=Asia/Shanghai date -d '2025-01-01 12:00 CST +1 day' '+%F %T'; date -d '2025 Jan 5'
### printf-hexadecimal-floats
printf '%.1f\n' 0x10 0x1.8p1

### getopt
for a in '-ab x -c -- -z' '--al --bee=1 --cee --cee=2 p' '-x --no -b' 'p -a q' '--b 1 --all=3' ''; do getopt -o ab:c:: -l all,bee:,cee::,beta -n t -- $a; echo $?; done; getopt ab: -a -b 1 x; getopt -o +a -- p -a; getopt -o -a -- p -a; getopt -T; echo $?; getopt -o '' -l v -- --v "a'b" ''; getopt --options=h --longoptions=help --name x -- -h; getopt -u -o c:: -- -c

### envsubst
export A=1 B='$A' N=$'x\ny'; t='$A ${A} $AB ${B} $$A $1 ${A ${} $N é $constructor'; envsubst <<< "$t"; envsubst '$A,${N}' <<< "$t"; envsubst -v '$A ${B}'; envsubst '' <<< "$t"; printf '\xff$A' | envsubst | od -c

### factor
factor 0 1 2 1024 600851475143 9007199254740881 +7 007; echo '12 15' | factor; factor x 4; echo $?

### tsort
printf '%s\n' 'app lib' 'app util' 'lib core' 'util core' 'z z' 'b a' 'app db' | tsort; echo a | tsort; echo $?; : | tsort; echo 'a b b a' | tsort >/dev/null; echo $?

### cksum
cksum sales.csv report.md; : | cksum; head -c 70000 /dev/zero | cksum; cksum nope; echo $?

### base32
for s in '' f fo foo foob fooba foobar; do printf %s $s | base32; printf %s $s | base32 | base32 -d; echo; done; base32 sales.csv | tail -2; base32 -w0 staff.tsv | base32 -d | cmp - staff.tsv; echo MZXW6 | base32 -d >/dev/null; echo $?; echo 'MZ!XW6===' | base32 -di; printf abcde | base32 -w 8

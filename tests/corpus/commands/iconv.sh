### gbk
printf '\xb3\xc7\xca\xd0,n\n\xb1\xb1\xbe\xa9,3\n' > g.csv; iconv -f GBK -t UTF-8 g.csv
### gb18030
printf '\xc9\xcf\xba\xa3,12\n' > g.csv; iconv -f GB18030 -t UTF-8 g.csv | cut -d, -f1
### four-bytes
echo 'aé€𠀀😀𠂇똠�' | iconv -t GB18030 | tee g | xxd -p; iconv -f GB18030 -t UTF-8 g
### korean
echo '도시,똠' | iconv -t CP949 | tee k | xxd -p; iconv -f UHC -t UTF-8 k; iconv -f EUC-KR -t UTF-8 k | xxd -p
### narrower-than-its-successor
for pair in '똠 EUC-KR' '镕 GB2312' '😀 GBK' '① EUC-JP' '① SJIS' '𠄌 BIG5'; do set -- $pair; echo "a$1" | iconv -t $2 2>/dev/null; echo " $?"; done
### three-bytes
echo '丂é日ｱ〜' | iconv -t EUC-JP | tee j | xxd -p; iconv -f eucjp -t UTF-8 j
### aliases
for e in cp936 euc-cn Big5 CP950 ms932 windows-31j uhc; do echo 中文 | iconv -t $e | xxd -p; done
### wrong-encoding
printf 'name,a long run of ASCII,M\xfc\n' | iconv -f GBK -t UTF-8
### cut-short
for e in GBK GB18030 CP949 BIG5 EUC-JP; do printf 'ab\xb0' | iconv -f $e -t UTF-8 2>/dev/null; echo " $?"; done
### stray-lead
for e in GBK CP949 BIG5 EUC-JP CP932; do printf 'a\xe0,b\n' | iconv -c -f $e -t UTF-8; done
### ascii-after-a-lead
echo '表示 and ソ then ASCII\~' | iconv -t CP932 | tee s | iconv -f CP932 -t UTF-8; iconv -f SJIS -t UTF-8 s
### translit
echo 'Müller € 城市 ok' | iconv -t GB2312//TRANSLIT | xxd -p
### single-byte
seq 0 255 | xargs printf %02x | xxd -r -p > all; for e in CP125{6,7} CP874 CP866 KOI8-U MACINTOSH MAC-CYRILLIC ISO-8859-{3,4,6,8,9,10,11,13,14,16}; do iconv -c -f $e -t UTF-8 all | tee u | md5sum; iconv -t $e u | md5sum; done
### every-character
awk 'BEGIN { for (c = 160; c < 65534; c++) if (c < 55296 || c > 57343) printf "%02x%02x", c % 256, int(c / 256) }' | xxd -r -p > all
for e in GBK GB2312 GB18030 CP949 EUC-KR BIG5 EUC-JP SJIS CP932; do iconv -c -f UTF-16LE -t $e all | tee f | md5sum; iconv -f $e -t UTF-8 f | md5sum; done

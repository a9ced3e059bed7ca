### title-case
cut -d, -f2 contacts.csv | sed -E 's/\b(.)/\u\1/g'

### upper-header
sed '1s/.*/\U&/' staff.tsv | head -2

### lower-then-capital
echo 'HELLO ÉTÉ straße' | sed 's/.*/\L\u&/;p;s/.*/\U&/'

### case-ends-at-e
echo 'user_first_name' | sed -E 's/^([a-z]+)_(.*)/\U\1\E_\2/; s/_(.)/\u\1/g'

### backup
sed -i.bak 's/teashop/cafe/' config.yaml; diff config.yaml.bak config.yaml

### backup-pattern
sed -i'old_*' 2d staff.tsv; wc -l staff.tsv old_staff.tsv

### in-place-several
sed -i '1d;$d' staff.tsv sales.csv; wc -l staff.tsv sales.csv

### in-place-keeps-mode
chmod 755 config.yaml; sed -i.b s/a/b/ config.yaml; stat -c %a config.yaml

### in-place-replaces-link
ln -s staff.tsv l; sed -i 1d l; wc -l l staff.tsv

### in-place-follows-link
ln -s staff.tsv l; sed -i --follow-symlinks 1d l; wc -l l staff.tsv

### in-place-bsd-habit
sed -i '' 's/a/b/' config.yaml; echo $?

### separate-last-line
sed -s -n '$=' staff.tsv sales.csv; sed -n '$=' staff.tsv sales.csv

### join-with-z
cut -f1 staff.tsv | sed -z 's/\n/, /g;s/, $/\n/'

### add-final-newline
printf 'a\nb' | sed '$a\'

### keep-missing-newline
printf 'a\nb' | sed p

### append-in-two-parts
sed -e '/^app:/a\' -e '  owner: Zoé' config.yaml | head -4

### insert-lines
sed '1i\| a | b |\n|---|---|' staff.tsv | head -3

### change-range
sed '2,4c\(cut)' staff.tsv

### change-outside-range
sed '1,2!c x' staff.tsv

### between-markers
sed -n '/"data"/,/]/{/"data"/d;p}' orders.json | head -3

### first-occurrence
sed '0,/Ada/s//ADA/' sales.csv | head -4

### every-third
sed -n '2~3p' sales.csv

### lines-after-match
sed -n '/Björn/I,+1p' staff.tsv

### up-to-multiple
sed -n '2,~4p;8,~4=' sales.csv

### thousands
echo 1234567 987 12345.6 | sed ':a;s/\B[0-9]\{3\}\>/,&/;ta'

### reverse
sed '1!G;h;$!d' staff.tsv

### dedupe-adjacent
cut -f2 staff.tsv | sed '$!N;/^\(.*\)\n\1$/!P;D'

### pairs
cut -f1 staff.tsv | sed 'N;s/\n/ + /'

### header-to-end
sed '1{h;d};$G' staff.tsv

### drop-trailing-blanks
printf 'a\n\nb\n\n\n' | sed -e :a -e '/^\n*$/{$d;N;ba' -e '}'

### nth-and-later
sed 's/,/;/3g' sales.csv | head -2

### slash-in-bracket
cut -d' ' -f7 access.log | sed 's/[^/]*$//' | sort -u

### delimiter-is-operator
echo 'a|b a' | sed 's|a\|b|X|'

### escape-pipes
echo 'a|b & c\d' | sed 's/[|&\]/\\&/g'

### coded-ampersand
echo abc | sed 's/b/\x26\o101\d066/'

### transliterate
cut -f1 staff.tsv | sed 'y/éö/eo/'

### first-characters
sed -E 's/^(.{3}).*/\1/' staff.tsv

### list
sed -n '1,2l 20' windows.csv

### read-file
sed '2r staff.tsv' config.yaml | head -5

### read-before
sed '0r staff.tsv' config.yaml | head -2

### read-stdin
echo inserted | sed '1r /dev/stdin' config.yaml | head -3

### write-file
sed -n '/North/w north.csv' sales.csv; wc -l north.csv

### script-file
printf '#n\n# comment\n/North/ {\n  s/,/ /g\n  p\n}\n' > s.sed; sed -f s.sed sales.csv

### execute
printf 'a\nb\n' | sed 's/.*/echo &-&/e'

### quit-code
sed '/West/q5' sales.csv

### multiline-flag
sed -n 'N;N;s/^/> /Mg;p;q' staff.tsv

### c-locale-strip
LC_ALL=C sed 's/[\x80-\xff]//g' staff.tsv

### c-locale-print
LC_ALL=C sed 's/[^[:print:]]/?/g' staff.tsv

### latin1-passes
printf 'caf\351,1\n' | sed 's/,/;/' | od -c

### latin1-by-code
printf 'caf\351\n' | sed 's/\xe9/é/'

### missing-file
sed -n 1p nothing staff.tsv

### unterminated
sed 's/a/b' staff.tsv

### bad-reference
sed 's/\(a\)/\2/' staff.tsv

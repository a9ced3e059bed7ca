### top-by-number
tail -n +2 sales.csv | sort -t, -k5,5nr -k1,1 | head -5

### tabs
tail -n +2 staff.tsv | sort -t$'\t' -k2,2 -k3,3nr

### first-per-key
tail -n +2 sales.csv | sort -t, -k2,2 -u

### stable
tail -n +2 sales.csv | sort -s -t, -k3,3

### character-positions
tail -n +2 sales.csv | sort -t, -k1.9,1.10n -k1.6,1.7r | cut -d, -f1

### month
printf '3 Mar\n9 jan\n1 DEC\n' | sort -k2M

### versions
printf 'v1.10.0\nv1.2.0\nv1.2.0~rc1\nfile10.txt\nfile9.txt\n' | sort -V

### addresses
cut -d' ' -f1 access.log | sort -u -t. -k1,1n -k2,2n -k3,3n -k4,4n

### sizes
printf '1.5G\n900M\n12K\n1000\n' | sort -hr

### floats
printf '1e3\n-inf\n2.5E-1\nn/a\n99\n' | sort --sort=general-numeric

### long-ids
printf '9007199254740993 a\n9007199254740992 b\n' | sort -n; printf '9007199254740993\n9007199254740992\n' | sort -gs

### code-points
printf 'ｚ\n😀\né\nZ\na\n' | sort; printf 'b\nA\na\nB\n' | LC_ALL=C sort -f

### onto-itself
sort -o staff.tsv -r staff.tsv; cat staff.tsv

### check
sort -c staff.tsv 2>&1; echo $?; sort staff.tsv | sort -C; echo $?

### merge
seq 1 3 9 > a; seq 2 2 9 > b; sort -mn a b | paste -sd' '

### nul
printf 'b\nx\0a' | sort -z | od -c

### invalid-bytes
printf '\377\n\303\251\na' | sort | od -c

### literal-tab-escape
sort -t'\t' -k2 staff.tsv

### zero-field
sort -k0 staff.tsv
### bad-tab-without-key
sort -t ab sales.csv

# Patches `csv`. A table that is kept whole, as by `list(csv.DictReader(f))`, takes half the
# memory when equal values are one string and the rows share their keys, as the `__dict__`s of one
# class do. Rows stay plain dicts. A script that drops each row is left alone.
class _Packer:
    def __init__(self, names):
        Row = type("Row", (), {})
        model = Row()
        vars(model).update(dict.fromkeys(names))
        # Each instance makes CPython leave less spare room in the next one.
        for _ in range(30):
            blank = vars(Row())
        blank.update(dict.fromkeys(names))
        self.names, self.blank, self.values = list(names), blank, {}

    def pack(self, row):
        if list(row) != self.names or None in row:
            return row
        if len(self.values) > 30_000:
            self.values.clear()
        packed, share = self.blank.copy(), self.values.setdefault
        for name, value in row.items():
            packed[name] = share(value, value) if type(value) is str else value
        return packed


def _packing(read):
    from sys import getrefcount

    def __next__(self):
        row = read(self)
        if self._packer:
            return self._packer.pack(row)
        if self.line_num & 1023 == 0:
            if self._earlier and getrefcount(self._earlier) > 2:
                self._packer = _Packer(row)
            self._earlier = row
        return row

    return __next__


DictReader._packer = DictReader._earlier = None
DictReader.__next__ = _packing(DictReader.__next__)

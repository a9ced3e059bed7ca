# Patches `struct`: a native `long`, size or pointer has eight bytes, as on 64-bit Linux.
import _struct

_WIDER = str.maketrans("lLnNP", "qQqQQ")


def _widen(format):
    if isinstance(format, bytes):
        format = format.decode("latin-1")
    return format if format[:1] in "<>=!" else format.translate(_WIDER)


def _widening(function):
    return lambda format, /, *args, **keywords: function(_widen(format), *args, **keywords)


calcsize, iter_unpack, pack, pack_into, unpack, unpack_from = map(
    _widening, (calcsize, iter_unpack, pack, pack_into, unpack, unpack_from)
)


class Struct(_struct.Struct):
    def __init__(self, format):
        super().__init__(_widen(format))

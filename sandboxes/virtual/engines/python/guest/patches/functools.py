# Patches `functools`, so that a cached function can recurse as deeply as another.
import sys as _sys


def _lru_cache_wrapper(*args, in_c=_lru_cache_wrapper):
    "Recursion through C ends near 900 levels. A script that asks for more gets it in Python."
    if _sys.getrecursionlimit() < 2000:
        return in_c(*args)
    parts = __loader__.get_code(__name__).co_consts
    code = next(part for part in parts if getattr(part, "co_name", "") == "_lru_cache_wrapper")
    return type(wraps)(code, globals())(*args)

// Python source that is compiled only when a script imports the module of that name.
import {
  ASYNCIO,
  MULTIPROCESSING,
  POOL,
  PROCESS_POOL,
  QUEUE,
  THREAD_POOL,
  THREADING,
} from "./concurrency.ts";
import { CSV } from "./csv.ts";
import { SUBPROCESS } from "./subprocess.ts";
import { RANDOM, STRUCT } from "./word_size.ts";
import { ZONE_DATA, ZONEINFO } from "./zoneinfo.ts";

const NO_NETWORK = JSON.stringify(
  "Python has no network here; where curl exists, download with it first",
);

const SOCKET = String.raw`
def _no_network(*args, **keywords):
    raise OSError(errno.ENETUNREACH, ${NO_NETWORK})

socket.__init__ = getaddrinfo = getnameinfo = _no_network
gethostbyname = gethostbyname_ex = gethostbyaddr = _no_network
`;

const URLLIB = String.raw`
def _https_open(self, request):
    raise URLError(${NO_NETWORK})

UnknownHandler.https_open = _https_open
`;

const HASHLIB = String.raw`
def pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None):
    import hmac
    keyed = hmac.new(bytes(password), None, hash_name)
    size = keyed.digest_size if dklen is None else dklen
    if iterations < 1 or size < 1:
        raise ValueError("the iterations and the key length must be greater than 0")
    key = b""
    while len(key) < size:
        block, total = bytes(salt) + (len(key) // keyed.digest_size + 1).to_bytes(4), 0
        for _ in range(iterations):
            mac = keyed.copy()
            mac.update(block)
            block = mac.digest()
            total ^= int.from_bytes(block)
        key += total.to_bytes(keyed.digest_size)
    return key[:size]
`;

const FUNCTOOLS = String.raw`
import sys as _sys

def _lru_cache_wrapper(*args, in_c=_lru_cache_wrapper):
    "Recursion through C ends near 900 levels. A script that asks for more gets the cache in Python."
    if _sys.getrecursionlimit() < 2000:
        return in_c(*args)
    parts = __loader__.get_code(__name__).co_consts
    code = next(part for part in parts if getattr(part, "co_name", "") == "_lru_cache_wrapper")
    return type(wraps)(code, globals())(*args)
`;

const SHUTIL = String.raw`
import _host

_which_file = which

def which(cmd, mode=os.F_OK | os.X_OK, path=None):
    "The sandbox's commands are no files, so the shell is asked for them."
    found = _which_file(cmd, mode, path)
    if found or path is not None or not isinstance(cmd, str):
        return found
    import subprocess
    answer = subprocess.run(["type", "-P", "--", cmd], input="", capture_output=True, text=True)
    return answer.stdout.strip() or None
`;

const PAGER = String.raw`
import re, sys

def plain(text):
    return re.sub(".\b", "", text)

def plain_pager(text, title=""):
    sys.stdout.write(plain(text))

def get_pager():
    return plain_pager

pipe_pager = tempfile_pager = tty_pager = plain_pager
`;

/** Modules that the build lacks, or that we replace. */
export const MODULES: Readonly<Record<string, string>> = {
  "_pyrepl": "",
  "_pyrepl.pager": PAGER,
  "_sysconfigdata__emscripten_wasm32-emscripten":
    'build_time_vars = {"TZPATH": "", "ABIFLAGS": ""}',
  "concurrent.futures.process": PROCESS_POOL,
  "multiprocessing.pool": POOL,
};

/** Code that runs in a standard module's namespace, right after the module's own. */
export const PATCHES: Readonly<Record<string, string>> = {
  "asyncio.selector_events": ASYNCIO,
  "concurrent.futures.thread": THREAD_POOL,
  "csv": CSV,
  "functools": FUNCTOOLS,
  "hashlib": HASHLIB,
  "multiprocessing": MULTIPROCESSING,
  "queue": QUEUE,
  "random": RANDOM,
  "shutil": SHUTIL,
  "socket": SOCKET,
  "struct": STRUCT,
  "subprocess": SUBPROCESS,
  "threading": THREADING,
  "urllib.request": URLLIB,
  "zoneinfo": ZONEINFO,
  "zoneinfo._common": ZONE_DATA,
};

# The program that CPython starts with. It loads our runtime, reports the addresses that the bridge
# needs, and ends. The last flush of standard error calls the host, which then takes its snapshot.
import gc
import sys

# Each may import those before it.
RUNTIME = """_host _sluice_imports _sluice_platform _sluice_errors _sluice_shutdown
    _sluice_main""".split()

# Modules that most scripts want, loaded once into the snapshot.
PRELOADED = """_strptime collections csv dataclasses datetime decimal encodings.ascii
    encodings.latin_1 encodings.utf_8_sig functools glob html itertools json math pathlib random re
    statistics string textwrap traceback typing""".split()

at_startup = set(sys.modules)
for name in RUNTIME:
    sys.modules[name] = module = type(sys)(name)
    with open(f"/runtime/{name}", "rb") as source:
        exec(compile(source.read(), "<sluice>", "exec"), vars(module))

import types

import _host
import _sluice_imports
import _sluice_main
import _sluice_platform

for name in PRELOADED:
    __import__(name)
_sluice_platform.install()
_sluice_imports.set_aside(sys.modules.keys() - at_startup)
handles = (
    _host.send,
    _host.wait,
    _host.receive,
    OSError,
    None,
    _sluice_main.main,
    _host.callback,
    _sluice_platform.new_os_error,
    _sluice_platform.array.array,
    _sluice_platform.new_array,
)
with open("/bridge", "wb") as bridge:
    bridge.write(b"".join(id(handle).to_bytes(4, "little") for handle in handles))
gc.collect()
gc.freeze()
sys.stderr = types.SimpleNamespace(flush=_host.send)

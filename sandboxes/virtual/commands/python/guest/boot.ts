import { ERRORS } from "./errors.ts";
import { HOST } from "./host.ts";
import { IMPORTS } from "./imports.ts";
import { MAIN } from "./main.ts";
import { PLATFORM } from "./platform.ts";
import { SHUTDOWN } from "./shutdown.ts";

/** Modules that most scripts want, loaded once into the snapshot. */
const PRELOADED = `_strptime collections csv dataclasses datetime decimal encodings.ascii
  encodings.latin_1 encodings.utf_8_sig functools glob html itertools json math pathlib random re
  statistics string textwrap traceback typing`.split(/\s+/);

const RUNTIME = {
  _host: HOST,
  _sluice_imports: IMPORTS,
  _sluice_platform: PLATFORM,
  _sluice_errors: ERRORS,
  _sluice_shutdown: SHUTDOWN,
  _sluice_main: MAIN,
};

/**
 * The program that CPython starts with. It loads our runtime, reports the addresses that the bridge
 * needs, and ends; the flush of standard error that follows calls the host, which parks there.
 */
export const BOOT: string = String.raw`
import gc, sys
at_startup = set(sys.modules)
for name, source in ${JSON.stringify(RUNTIME)}.items():
    sys.modules[name] = module = type(sys)(name)
    exec(compile(source, "<sluice>", "exec"), vars(module))
import _host, _sluice_imports, _sluice_main, _sluice_platform, types
for name in ${JSON.stringify(PRELOADED)}:
    __import__(name)
_sluice_platform.install()
_sluice_imports.set_aside(sys.modules.keys() - at_startup)
handles = (_host.send, _host.wait, _host.receive, OSError, None, _sluice_main.main,
           _host.callback, _sluice_platform.new_os_error)
with open("/bridge", "wb") as bridge:
    bridge.write(b"".join(id(handle).to_bytes(4, "little") for handle in handles))
gc.collect()
gc.freeze()
sys.stderr = types.SimpleNamespace(flush=_host.send)
`;

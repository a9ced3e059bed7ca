// The real jq program, from its own `main` on.
import { loadZone } from "../../lib/time/zones.ts";
import { loadAllFiles, loadOperands } from "../../process/lazy_files.ts";
import type { Process } from "../../process/process.ts";
import { pushArguments, runToExit, systemCalls } from "../../wasm/host/host.ts";
import { awaitInput } from "../../wasm/host/pipes.ts";
import { Clock } from "../../wasm/host/time_calls.ts";
import { poolPerModule } from "../../wasm/pool.ts";
import { dateCalls } from "./dates.ts";

/** The build shortens every name. These hold for the pinned version, after `jqPatch`. */
const IMPORTS = {
  a: "__assert_fail",
  b: "exit",
  c: "fd_close",
  d: "fd_write",
  e: "__syscall_fcntl64",
  f: "__syscall_openat",
  g: "emscripten_date_now",
  h: "fd_read",
  i: "__syscall_ioctl",
  j: "environ_get",
  k: "emscripten_resize_heap",
  l: "environ_sizes_get",
  m: "__syscall_readlinkat",
  n: "__syscall_getcwd",
  p: "proc_exit",
  r: "_gmtime_js",
  s: "_localtime_js",
  t: "_mktime_js",
  u: "_timegm_js",
  v: "_tzset_js",
  w: "strptime",
  x: "fd_seek",
  y: "fd_fdstat_get",
  z: "random_get",
  A: "__syscall_lstat64",
  B: "strftime",
  C: "__syscall_stat64",
  D: "__syscall_fstat64",
  E: "_abort_js",
};

/** An argument by which jq may open files that no argument names. */
const MODULES = /\b(import|include)\s*"|\bmodulemeta\b|^-[a-zA-Z]*f|^--from-file/;

/** An argument by which jq may end before its input does. */
const EARLY_END = /\b(inputs?|halt|halt_error)\b/;

const poolFor = poolPerModule({ names: IMPORTS, waits: ["fd_read"] });

/** The `jq` command. */
export async function jq(process: Process): Promise<number> {
  const pool = poolFor(process.engines.module("jq"));
  const clock = new Clock(await loadZone(process.env.TZ));
  const mayImport = process.args.some((arg) => MODULES.test(arg));
  await (mayImport
    ? loadAllFiles(process)
    : loadOperands(process, [...process.args, `${process.env.HOME}/.jq`]));
  const sharesInput = process.args.some((arg) => EARLY_END.test(arg));
  await awaitInput(process);
  return pool.use(process, (instance) => {
    const { heap, exports: { G: runConstructors, H: main } } = instance;
    instance.attach(process, {
      ...systemCalls(process, heap, { clock, waiting: { instance }, sharesInput }),
      ...dateCalls(heap, clock, process.budget),
    });
    runConstructors();
    return runToExit(instance, main, ...pushArguments(instance, ["jq", ...process.args]));
  });
}

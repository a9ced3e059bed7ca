// The wheels as the guest sees them: read-only files in site-packages, and their bytecode.
import { toBytes, toText } from "../../../../src/core/bytes.ts";
import { basename, dirname } from "../../../../src/core/paths.ts";
import type { DirectoryNode, FsNode } from "../../fs/nodes.ts";
import type { Wheel } from "../../process/engines.ts";
import { Exit, systemCalls } from "../../wasm/host/host.ts";
import type { Owner } from "../../wasm/instance.ts";
import type { Pool } from "../../wasm/pool.ts";
import { emptyGuest, readOnlyFile } from "./boot.ts";
import { Bridge, entryOf } from "./bridge.ts";

export const SITE_PACKAGES = "/usr/lib/python3.13/site-packages";

/** Each run gets nodes of its own, since a script can change their modes and times. */
export function siteMounts(wheels: readonly Wheel[]): Record<string, FsNode> {
  const mounts: Record<string, FsNode> = {};
  let count = 0;
  function add<Node extends FsNode>(path: string, node: Node): Node {
    const numbered: Node = { ...node, ino: 2 ** 30 + count++ };
    mounts[path] = numbered;
    if (path.startsWith(`${SITE_PACKAGES}/`)) {
      folder(dirname(path)).entries.set(basename(path), numbered);
    }
    return numbered;
  }
  const folder = (path: string): DirectoryNode =>
    mounts[path] as DirectoryNode ??
      add(path, { kind: "directory", ino: 0, mode: 0o555, mtime: 0, entries: new Map() });
  for (const { files } of wheels) {
    for (const [path, bytes] of files) add(`${SITE_PACKAGES}/${path}`, readOnlyFile(bytes));
  }
  return mounts;
}

/**
 * Compiles a module in an interpreter of its own. All sandboxes share the result, so it must not
 * come from one in which a script has run. A module with a syntax error gives no bytes.
 */
function compile(pool: Pool, owner: Owner, path: string, source: Uint8Array): Uint8Array {
  const { bytes } = owner.memory;
  const instance = pool.acquire(owner);
  let code: Uint8Array = new Uint8Array();
  const bridge = new Bridge(instance, (service, request) => {
    if (service === "job") return toBytes(JSON.stringify({ kind: "compile", target: path }));
    if (service === "code") code = request.slice();
    return source;
  });
  try {
    instance.attach(owner, { ...systemCalls(emptyGuest(), instance.heap), ...bridge.imports });
    instance.call(...entryOf(instance, "main"), 0, 0, 0);
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
  } finally {
    pool.release(instance);
    owner.memory.resize(bytes);
  }
  return code;
}

/** The bytecode of one of a wheel's modules, which is compiled once for the whole process. */
export function bytecodeOf(wheel: Wheel, path: string, pool: Pool, owner: Owner): Uint8Array {
  if (!wheel.bytecode.has(path)) {
    wheel.bytecode.set(
      path,
      compile(pool, owner, `${SITE_PACKAGES}/${path}`, wheel.files.get(path)!),
    );
  }
  return wheel.bytecode.get(path)!;
}

/** Answers the guest's request for the bytecode of the file at an absolute path. */
export function serveBytecode(
  wheels: readonly Wheel[],
  request: Uint8Array,
  pool: Pool,
  owner: Owner,
): Uint8Array {
  const path = toText(request).slice(SITE_PACKAGES.length + 1);
  const wheel = wheels.findLast(({ files }) => files.has(path));
  return wheel ? bytecodeOf(wheel, path, pool, owner) : new Uint8Array();
}

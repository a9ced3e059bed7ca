// What the `Sandbox` interface does not tell of a path, asked of the shell. Paths are absolute.
import { fromRoot } from "../../src/core/overlay.ts";
import { quote } from "../../src/core/quote.ts";
import type { Sandbox } from "../../src/core/sandbox.ts";
import { outputOf } from "../../src/core/sandbox_files.ts";
import type { AiSandbox } from "./types.ts";

type Result<Method extends "stat" | "listDirectory"> = ReturnType<AiSandbox[Method]>;

/** Few enough that one command stays short. */
const NAMES_AT_ONCE = 200;

const ask = (sandbox: Sandbox, script: string) => outputOf(fromRoot(sandbox), `(${script})`);

export async function stat(sandbox: Sandbox, path: string): Result<"stat"> {
  const answer = await ask(
    sandbox,
    `p=${quote(path)}; if [ -f "$p" ]; then wc -c < "$p"
    elif [ -d "$p" ]; then echo directory; elif [ -e "$p" ]; then echo other; fi`,
  );
  if (answer === "directory" || answer === "other") return { type: answer, size: 0 };
  return answer === "" ? null : { type: "file", size: Number(answer) };
}

export async function listDirectory(sandbox: Sandbox, path: string): Result<"listDirectory"> {
  if (!await sandbox.fileExists(path)) return null;
  if (!await sandbox.isDirectory(path)) throw new Error(`${path} is not a directory`);
  const names = await sandbox.readDir(path);
  const types: string[] = [];
  for (let start = 0; start < names.length; start += NAMES_AT_ONCE) {
    const answer = await ask(
      sandbox,
      `for name in ${names.slice(start, start + NAMES_AT_ONCE).map(quote).join(" ")}; do
        p=${quote(path)}/$name; if [ -L "$p" ]; then echo symlink; elif [ -f "$p" ]; then echo file
        elif [ -d "$p" ]; then echo directory; else echo other; fi
      done`,
    );
    types.push(...answer.split("\n"));
  }
  return names.map((name, index) => ({ name, type: types[index] as "other" }));
}

/** `rm` itself refuses a directory. */
export async function deleteFile(sandbox: Sandbox, path: string): Promise<boolean> {
  const script = `p=${
    quote(path)
  }; if [ -L "$p" ] || [ -e "$p" ]; then rm -f "$p" && echo gone; fi`;
  return await ask(sandbox, script) === "gone";
}

// just-bash takes longer to load than all of Sluice, and most sandboxes never need it.
// Where it is installed we take its main build, which is the application's too, and checks DNS.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { JUST_BASH, resolvePackage, specifierOf } from "../../lib/packages.ts";

type JustBash = typeof import("./portable.ts");

let loaded: JustBash | undefined;

export async function loadJustBash(): Promise<JustBash> {
  return loaded ??= await import(
    /* webpackIgnore: true */ /* @vite-ignore */ specifierOf(JUST_BASH)
  )
    .catch(() => import("./portable.ts")) as JustBash;
}

/** For what cannot wait. It throws in a bundle whose bundler knows no `require`. */
export function requireJustBash(): JustBash {
  try {
    if (loaded) return loaded;
    // By its name, `require` would give the CommonJS build, whose classes are others.
    const url = resolvePackage(JUST_BASH);
    return loaded = createRequire(url)(fileURLToPath(url));
  } catch {
    return loaded = require("./portable");
  }
}

let sucrase: typeof import("sucrase") | undefined;

const LOCAL_IMPORT = /\b(?:from|import)\s*["'][./]|\bimport\s*\(/;

async function load(): Promise<void> {
  sucrase ??= await import("sucrase");
}

/** Loads the transpiler ahead of a script that may need it while the engine links and cannot wait. */
export async function loadTranspilerFor(
  script: { source: string; hasTypes?: boolean },
): Promise<void> {
  if (script.hasTypes || LOCAL_IMPORT.test(script.source)) await load();
}

/** Strips TypeScript's types, or rewrites an ES module as CommonJS. Lines keep their numbers. */
export function transpile(
  source: string,
  filePath: string,
  kind: "typescript" | "imports",
): string | Promise<string> {
  if (!sucrase) return load().then(() => transpile(source, filePath, kind));
  const options = { filePath, disableESTransforms: true, preserveDynamicImport: true };
  try {
    return sucrase.transform(source, { ...options, transforms: [kind] }).code;
  } catch (error) {
    throw new SyntaxError((error as Error).message.replace("Error transforming ", ""));
  }
}

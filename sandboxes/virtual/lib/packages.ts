/** An npm package that is pinned to one version. Its package.json will do. */
export interface Package {
  name: string;
  version: string;
}

/** It does not export its package.json. */
export const JUST_BASH: Package = { name: "just-bash", version: "3.6.0" };

/** Deno runs a module from JSR under its URL there, where no bare name resolves. */
export function specifierOf({ name, version }: Package): string {
  return import.meta.url?.startsWith("http") ? `npm:${name}@${version}` : name;
}

/**
 * The URL of what an installed package exports under `subpath`. A literal in `import.meta.resolve`
 * would not do: JSR gets it as an `npm:` specifier, and leaves it so in its build for Node and Bun.
 */
export function resolvePackage(from: Package, subpath?: string): string {
  return import.meta.resolve(subpath ? `${specifierOf(from)}/${subpath}` : specifierOf(from));
}

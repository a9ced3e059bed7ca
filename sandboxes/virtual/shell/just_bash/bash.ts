// The sandbox as a just-bash `Bash`.
import type {
  Bash,
  BashExecResult,
  BashTransformResult,
  Command,
  ExecOptions,
  IFileSystem,
  TransformPlugin,
} from "just-bash";
import type { Sandbox } from "../../../../src/core/sandbox.ts";
import { loadJustBash, requireJustBash } from "./library.ts";

/** What the sandbox does for its `Bash`. */
export interface BashHost {
  sandbox(): Sandbox & { readonly cwd: string };
  exec(script: string, options: ExecOptions): Promise<BashExecResult>;
  environment(): Record<string, string>;
  register(command: Command): void;
}

/** Every public member of `Bash`, with scripts running in the sandbox's own shell. */
export class SandboxBash implements Pick<Bash, keyof Bash> {
  readonly #host: BashHost;
  readonly #plugins: TransformPlugin[] = [];

  constructor(readonly fs: IFileSystem, host: BashHost) {
    this.#host = host;
  }

  get sandbox(): Sandbox {
    return this.#host.sandbox();
  }

  async exec(script: string, options: ExecOptions = {}): Promise<BashExecResult> {
    if (this.#plugins.length === 0) return await this.#host.exec(script, options);
    await loadJustBash();
    const { script: transformed, metadata } = this.transform(script);
    return { ...await this.#host.exec(transformed, options), metadata };
  }

  registerCommand(command: Command): void {
    this.#host.register(command);
  }

  registerTransformPlugin(plugin: TransformPlugin): void {
    this.#plugins.push(plugin);
  }

  transform(script: string): BashTransformResult {
    const stock = new (requireJustBash().Bash)({ commands: [] });
    for (const plugin of this.#plugins) stock.registerTransformPlugin(plugin);
    return stock.transform(script);
  }

  // These two do not wait for a running call, since a custom command may be the caller.
  readFile(path: string): Promise<string> {
    return this.fs.readFile(this.fs.resolvePath(this.getCwd(), path));
  }

  writeFile(path: string, content: string): Promise<void> {
    return this.fs.writeFile(this.fs.resolvePath(this.getCwd(), path), content);
  }

  getCwd(): string {
    return this.#host.sandbox().cwd;
  }

  getEnv(): Record<string, string> {
    return this.#host.environment();
  }
}

function stockPrototype(): object {
  try {
    return requireJustBash().Bash.prototype;
  } catch {
    return Object.prototype;
  }
}

// Like `extends Bash`, except that just-bash loads only when an `instanceof` looks that far.
Object.setPrototypeOf(SandboxBash.prototype, new Proxy({}, { getPrototypeOf: stockPrototype }));

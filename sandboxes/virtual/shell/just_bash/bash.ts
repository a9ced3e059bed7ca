// The sandbox as a just-bash `Bash`. This is the only file that knows that class's private fields.
import { Bash, type BashExecResult, type BashOptions, type Command } from "just-bash";
import type { ExecOptions, ResolvedCommandContext, SecureFetch } from "just-bash";
import type { Sandbox } from "../../../../src/core/sandbox.ts";

/** The private fields that we read. */
interface Internals {
  commands: Map<string, Command & { internalOriginalCommand?: Command }>;
  limits: ResolvedCommandContext["limits"];
  secureFetch?: SecureFetch;
  transformPlugins: unknown[];
}

export function internalsOf(bash: Bash): Internals {
  return bash as unknown as Internals;
}

/** What the sandbox does for its `Bash`. */
export interface BashHost {
  sandbox(): Sandbox & { readonly cwd: string };
  exec(script: string, options: ExecOptions): Promise<BashExecResult>;
  environment(): Record<string, string>;
  onRegister(name: string): void;
}

/** A `Bash` whose scripts run in the sandbox's own shell. */
export class SandboxBash extends Bash {
  readonly #host: BashHost;

  /** `options.fs` is for just-bash's commands. `shownFs` is what the application sees. */
  constructor(options: BashOptions, host: BashHost, shownFs = options.fs) {
    super(options);
    this.#host = host;
    // Set afterwards, so that just-bash puts no /bin and /dev in an application's filesystem.
    Object.assign(this, { fs: shownFs });
  }

  get sandbox(): Sandbox {
    return this.#host.sandbox();
  }

  override async exec(script: string, options: ExecOptions = {}): Promise<BashExecResult> {
    if (internalsOf(this).transformPlugins.length === 0) {
      return await this.#host.exec(script, options);
    }
    const { script: transformed, metadata } = this.transform(script);
    return { ...await this.#host.exec(transformed, options), metadata };
  }

  override registerCommand(command: Command): void {
    super.registerCommand(command);
    this.#host.onRegister(command.name);
  }

  // These two do not wait for a running call, since a custom command may be the caller.
  override readFile(path: string): Promise<string> {
    return super.readFile(this.fs.resolvePath(this.getCwd(), path));
  }

  override writeFile(path: string, content: string): Promise<void> {
    return super.writeFile(this.fs.resolvePath(this.getCwd(), path), content);
  }

  override getCwd(): string {
    return this.#host.sandbox().cwd;
  }

  override getEnv(): Record<string, string> {
    return this.#host.environment();
  }
}

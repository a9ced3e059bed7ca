// What the cloud sandboxes use of their SDKs, which are optional. A test holds the real ones to it.
import type { CloudSdk } from "../../src/core/optional.ts";

export const E2B_SDK: CloudSdk = { name: "e2b", range: "^2.62.1", mark: "CommandExitError" };
export const VERCEL_SDK: CloudSdk = { name: "@vercel/sandbox", range: "^5.0.0", mark: "APIError" };

type ErrorClass<Fields = unknown> = abstract new (...args: never[]) => Error & Fields;

interface Abortable {
  signal?: AbortSignal;
}

interface E2BRunOptions extends Abortable {
  background: true;
  retainOutput: false;
  timeoutMs: number;
  onStdout(text: string): void;
  onStderr(text: string): void;
}

interface E2BMachine {
  sandboxId: string;
  commands: { run(script: string, options: E2BRunOptions): Promise<{ wait(): Promise<unknown> }> };
  files: {
    read(path: string, options: { format: "bytes" }): Promise<Uint8Array>;
    write(path: string, content: Blob): Promise<unknown>;
  };
  getInfo(options: Abortable): Promise<{ endAt: Date }>;
  setTimeout(milliseconds: number, options: Abortable): Promise<void>;
  kill(): Promise<unknown>;
}

export interface E2BSdk {
  CommandExitError: ErrorClass;
  Sandbox: {
    create(options: object): Promise<E2BMachine>;
    connect(id: string, options: object): Promise<E2BMachine>;
  };
}

interface VercelCommand {
  logs(options: Abortable): AsyncIterable<{ stream: "stdout" | "stderr"; data: string }>;
}

interface VercelMachine {
  name: string;
  expiresAt?: Date;
  runCommand(
    call: { cmd: string; args: string[]; detached: true } & Abortable,
  ): Promise<VercelCommand>;
  readFileToBuffer(file: { path: string }): Promise<Uint8Array | null>;
  writeFiles(files: { path: string; content: Uint8Array }[]): Promise<void>;
  extendTimeout(milliseconds: number, options: Abortable): Promise<void>;
  delete(options: { deleteOrphanSnapshots: boolean }): Promise<void>;
}

export interface VercelSdk {
  APIError: ErrorClass<{ response: Response }>;
  Sandbox: {
    create(options: object): Promise<VercelMachine>;
    get(options: { name: string }): Promise<VercelMachine>;
  };
}

// What the loopback stand-ins for Vercel and E2B share. A "machine" is a temporary folder, and its
// commands are real processes of this computer.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import process from "node:process";

/** A program in the folder that REAL_TOOLS names, or on the PATH. */
export function findProgram(name: string): string | undefined {
  const folders = [process.env.REAL_TOOLS, ...process.env.PATH.split(delimiter)].filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => fs.existsSync(path));
}

export function temporaryFolder(): string {
  return fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "sluice-test-")));
}

/** Stands in for curl, so that no test downloads anything. It serves the file `download`. */
const CURL = `#!/bin/bash
echo "\${@: -1}" >> "$HOME/requested"
while [ "$1" != -o ]; do shift; done
cp "$HOME/download" "$2" 2> /dev/null || { echo "curl: no network" >&2; exit 7; }
`;

const PROGRAMS = "bash base64 cat chmod cp dd env find grep gzip head ln ls mkdir mktemp mv " +
  "printenv realpath rm sed seq sha256sum sleep sort tail tar touch tr uname wc yes awk cut";

export class FakeMachine {
  id = `sbx-${crypto.randomUUID()}`;
  root = temporaryFolder();
  cwd = join(this.root, "work");
  env: Record<string, string>;
  children = new Set();
  startedAt = Date.now();
  /** When the provider would end it. */
  endsAt = Infinity;

  constructor(env = {}) {
    for (const name of ["work", "tmp", "bin"]) fs.mkdirSync(join(this.root, name));
    const bin = join(this.root, "bin");
    fs.writeFileSync(join(bin, "curl"), CURL, { mode: 0o755 });
    // A PATH of chosen programs, so that the machine lacks ripgrep whatever this computer has.
    for (const name of [...PROGRAMS.split(" "), "jq"]) {
      const program = findProgram(name);
      if (program) fs.symlinkSync(program, join(bin, name));
    }
    this.env = { PATH: bin, HOME: this.root, TMPDIR: join(this.root, "tmp"), ...env };
  }

  /** Starts bash without this computer's profile. */
  bash(script: string) {
    const child = spawn(findProgram("bash"), ["--norc", "-c", script], {
      cwd: this.cwd,
      env: this.env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.children.add(child);
    child.on("close", () => this.children.delete(child));
    return child;
  }

  remove() {
    for (const child of this.children) child.kill("SIGKILL");
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A status to answer with, a 502 after acting on the request, or a stream cut halfway. */
export type Fault = number | "lost reply" | "drop";

export abstract class FakeCloud {
  machines = new Map<string, FakeMachine>();
  requests: { route: string; url: URL; headers: object; body: Buffer }[] = [];
  url = "";
  #faults: { route: RegExp; fault: Fault }[] = [];
  #server = createServer((request, response) => {
    this.#serve(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else this.json(response, 400, { error: { message: error.message }, message: error.message });
    });
  });

  /** Makes the next requests that match `METHOD /path` fail, one for each fault. */
  fail(route: RegExp, ...faults: Fault[]) {
    this.#faults.push(...faults.map((fault) => ({ route, fault })));
  }

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  close() {
    for (const machine of this.machines.values()) machine.remove();
    this.#server.close();
    this.#server.closeAllConnections();
  }

  protected addMachine(env, lifetime = 300_000) {
    const machine = new FakeMachine(env);
    machine.endsAt = machine.startedAt + lifetime;
    this.machines.set(machine.id, machine);
    return machine;
  }

  protected removeMachine(machine: FakeMachine) {
    machine.remove();
    this.machines.delete(machine.id);
  }

  protected json(response, status: number, body: unknown) {
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }

  protected abstract answer(request, response, drop: boolean): unknown;

  async #serve(incoming, response) {
    const url = new URL(incoming.url, this.url);
    const body = Buffer.concat(await Array.fromAsync(incoming));
    const request = {
      route: `${incoming.method} ${url.pathname}`,
      url,
      headers: incoming.headers,
      body,
    };
    this.requests.push(request);
    const at = this.#faults.findIndex(({ route }) => route.test(request.route));
    const fault = at < 0 ? undefined : this.#faults.splice(at, 1)[0].fault;
    if (fault === undefined || fault === "drop") {
      return await this.answer(request, response, fault === "drop");
    }
    if (fault === "lost reply") {
      const nowhere = { writeHead: () => nowhere, write() {}, end() {} };
      await this.answer(request, nowhere, false);
    }
    const status = fault === "lost reply" ? 502 : fault;
    response.writeHead(status, { "retry-after": "0" }).end(`injected ${status}`);
  }
}

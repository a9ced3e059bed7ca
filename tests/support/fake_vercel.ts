// Speaks the protocol of `@vercel/sandbox` on a loopback port.
import { spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { FakeCloud } from "./fake_cloud.ts";

function describe({ id, cwd, startedAt, endsAt }) {
  const common = { status: "running", createdAt: startedAt, updatedAt: 1, cwd };
  const size = { memory: 2048, vcpus: 1, region: "iad1", timeout: endsAt - startedAt };
  return {
    sandbox: { ...common, name: id, persistent: true, currentSessionId: id },
    session: { ...common, ...size, id, requestedAt: 1 },
    routes: [],
  };
}

export class FakeVercel extends FakeCloud {
  #commands = new Map();

  /** With all three credentials the SDK looks for no others, and `fetch` keeps it on this port. */
  get config() {
    const redirect = (address, { method, headers, body, signal }) => {
      const { pathname, search } = new URL(address);
      return fetch(this.url + pathname + search, { method, headers, body, signal });
    };
    return { token: "test-token", teamId: "team", projectId: "project", fetch: redirect };
  }

  protected answer({ route, headers, body }, response, drop) {
    const refuse = (status, message) => this.json(response, status, { error: { message } });
    if (headers.authorization !== "Bearer test-token") return refuse(403, "Not authorized");
    if (route === "POST /v3/sandboxes") {
      const { env, timeout } = JSON.parse(body);
      return this.json(response, 200, describe(this.addMachine(env, timeout)));
    }
    const [, method, id, rest] = route.match(/^(\w+) \/v2\/sandboxes\/(?:sessions\/)?([^/]+)(.*)/);
    const machine = this.machines.get(id);
    if (!machine) return refuse(404, "Sandbox not found");
    if (rest === "") {
      if (method === "DELETE") this.removeMachine(machine);
      return this.json(response, 200, describe(machine));
    }
    if (rest === "/extend-timeout") {
      machine.endsAt += JSON.parse(body).duration;
      return this.json(response, 200, describe(machine));
    }
    if (rest === "/cmd") return this.json(response, 200, this.#start(machine, JSON.parse(body)));
    if (rest.endsWith("/logs")) return this.#logs(rest.split("/")[2], response, drop);
    if (rest === "/fs/write") {
      const tar = spawnSync("tar", ["-x", "-C", headers["x-cwd"]], { input: gunzipSync(body) });
      return tar.status === 0 ? this.json(response, 200, {}) : refuse(400, String(tar.stderr));
    }
    if (rest !== "/fs/read") return refuse(400, `Unknown route ${route}`);
    const { path } = JSON.parse(body);
    if (!existsSync(path)) return refuse(404, "File not found");
    const content = readFileSync(path);
    response.writeHead(200, {
      "content-type": "application/octet-stream",
      "content-length": content.length,
    });
    if (drop) response.write(content.subarray(0, 1), () => response.socket.destroy());
    else response.end(content);
  }

  #start(machine, { command: name, args }) {
    const id = crypto.randomUUID();
    const log = { lines: [], ended: false, changes: new EventEmitter() };
    this.#commands.set(id, log);
    const child = machine.bash(args[1]);
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (data) => {
        log.lines.push(`${JSON.stringify({ stream, data })}\n`);
        log.changes.emit("change");
      });
    }
    child.on("close", () => {
      log.ended = true;
      log.changes.emit("change");
    });
    const { cwd, id: sessionId } = machine;
    return { command: { id, name, args, cwd, sessionId, exitCode: null, startedAt: 1 } };
  }

  /** Replays the log from its start, and then follows it. */
  async #logs(id, response, drop) {
    const log = this.#commands.get(id);
    response.writeHead(200, { "content-type": "application/x-ndjson" });
    for (let sent = 0; sent < log.lines.length || !log.ended;) {
      if (sent === log.lines.length) await once(log.changes, "change");
      else if (drop && sent === 1) return response.end(log.lines[sent].slice(0, 20));
      else response.write(log.lines[sent++]);
    }
    response.end();
  }
}

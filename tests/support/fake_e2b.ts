// Speaks the protocols of E2B's API and of the daemon in its machines, on a loopback port.
import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { FakeCloud } from "./fake_cloud.ts";

const API_KEY = `e2b_${"0".repeat(40)}`;
const END_OF_STREAM = 2;

/** One message of a Connect stream. */
function envelope(message: unknown, flag = 0) {
  const json = Buffer.from(JSON.stringify(message));
  const head = Buffer.from([flag, 0, 0, 0, 0]);
  head.writeUInt32BE(json.length, 1);
  return Buffer.concat([head, json]);
}

export class FakeE2B extends FakeCloud {
  /** Both addresses are given, so the SDK derives none from its default domain. */
  get config() {
    return { apiKey: API_KEY, apiUrl: this.url, sandboxUrl: this.url };
  }

  protected async answer({ route, url, headers, body }, response, drop) {
    const refuse = (code, message) => this.json(response, code, { code, message });
    const describe = ({ id }) => this.json(response, 201, { sandboxID: id, envdVersion: "0.5.0" });
    const isApi = route.includes("/sandboxes");
    if (isApi && headers["x-api-key"] !== API_KEY) return refuse(401, "Invalid API key");
    if (route === "POST /v2/sandboxes") {
      const { envVars, timeout } = JSON.parse(body);
      return describe(this.addMachine(envVars, timeout * 1000));
    }

    const id = isApi ? route.match(/sandboxes\/([^/]+)/)[1] : headers["e2b-sandbox-id"];
    const machine = this.machines.get(id);
    if (!machine) return refuse(isApi ? 404 : 502, "The sandbox was not found");
    if (route.endsWith("/connect")) return describe(machine);
    if (route.endsWith("/timeout")) machine.endsAt = Date.now() + JSON.parse(body).timeout * 1000;
    if (isApi && route.startsWith("GET")) {
      const [startedAt, endAt] = [new Date(machine.startedAt), new Date(machine.endsAt)];
      return this.json(response, 200, { sandboxID: id, startedAt, endAt });
    }
    if (route.startsWith("DELETE")) this.removeMachine(machine);
    if (isApi || route === "GET /health") return response.writeHead(204).end();
    if (route === "POST /process.Process/Start") return this.#run(machine, body, response, drop);

    const path = url.searchParams.get("path");
    if (route === "POST /files") {
      const form = await new Response(body, {
        headers: { "content-type": headers["content-type"] },
      })
        .formData();
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, await form.get("file").bytes());
      return this.json(response, 200, [{ path, name: path, type: "file" }]);
    }
    if (route !== "GET /files") return refuse(400, `Unknown route ${route}`);
    if (!existsSync(path)) return refuse(404, "File not found");
    const content = readFileSync(path);
    response.writeHead(200, { "content-length": content.length });
    if (drop) response.write(content.subarray(0, 1), () => response.socket.destroy());
    else response.end(content);
  }

  #run(machine, body, response, drop) {
    const child = machine.bash(JSON.parse(body.subarray(5)).process.args.at(-1));
    const send = (event) => response.writableEnded || response.write(envelope({ event }));
    response.writeHead(200, { "content-type": "application/connect+json" });
    send({ start: { pid: child.pid } });
    send({ data: { stdout: btoa("Welcome, says the login shell\n") } });
    for (const stream of ["stdout", "stderr"]) {
      child[stream].on("data", (data) => {
        if (drop) response.end();
        else send({ data: { [stream]: data.toString("base64") } });
      });
    }
    child.on("close", (exitCode) => {
      send({ end: { exitCode: exitCode ?? -1, exited: true } });
      if (!response.writableEnded) response.end(envelope({}, END_OF_STREAM));
    });
  }
}

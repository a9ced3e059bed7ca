import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import process from "node:process";
import { createClient } from "redis";
import { findProgram } from "../support/fake_cloud.ts";
import { assert } from "../support/test.ts";

const program = findProgram("redis-server");
export const lacksRedis = !program && !process.env.CI;
if (lacksRedis) {
  console.log("skip: the Redis tests need redis-server, on the PATH or in REAL_TOOLS");
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Runs `body` with a new redis-server on a loopback port, and a client of it. */
export async function withRedisServer(body) {
  assert(program, "redis-server is not installed");
  const port = await freePort();
  const server = spawn(program, ["--port", `${port}`, "--bind", "127.0.0.1", "--save", ""]);
  const url = `redis://127.0.0.1:${port}`;
  const client = createClient({ url }).on("error", () => {});
  try {
    await new Promise((resolve, reject) => {
      server.stdout.on("data", (text) => String(text).includes("Ready to accept") && resolve());
      server.on("exit", () => reject(new Error("redis-server did not start")));
    });
    await body({ client: await client.connect(), server, url });
  } finally {
    if (client.isOpen) client.destroy();
    server.kill("SIGKILL");
  }
}

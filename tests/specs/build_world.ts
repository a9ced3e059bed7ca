// Builds the `World` of samples/world.ts from loopback servers and a temporary folder.
import { mkdirSync, rmSync } from "node:fs";
import process from "node:process";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { connect } from "../../examples/mcp.ts";
import { withRedisServer } from "../cache/redis_server.ts";
import { github } from "../skills/github_server.ts";
import { temporaryFolder } from "../support/fake_cloud.ts";
import { FakeE2B } from "../support/fake_e2b.ts";
import { FakeVercel } from "../support/fake_vercel.ts";
import { withServer } from "../support/loopback.ts";

const PAGE = { url: "https://example.com/milk", excerpts: ["Milk"], full_content: "Milk: €2" };
const COWS = Array.from({ length: 3000 }, (_, id) => ({
  id,
  barn: id % 2 ? "south" : "north",
  litres: 20 + id % 2,
}));

export async function withWorld(body) {
  const undo = [];
  const replace = (holder, values) => {
    for (const [key, value] of Object.entries(values)) {
      const before = holder[key];
      undo.push(() => before === undefined ? delete holder[key] : holder[key] = before);
      holder[key] = value;
    }
  };
  /** Keeps what a `with...` function provides open until the sample has ended. */
  const hold = (provide) =>
    new Promise((resolve, reject) => {
      const closed = provide((value) =>
        new Promise((release) => {
          undo.push(() => (release(), closed));
          resolve(value);
        })
      ).catch(reject);
    });
  const serve = (answer) => hold((use) => withServer(answer, use));
  const listen = async (cloud) => {
    undo.push(() => cloud.close());
    return (await cloud.listen()).config;
  };

  const [folder, before, printed] = [temporaryFolder(), process.cwd(), []];
  const home = `${folder}/home`;
  mkdirSync(home);
  process.chdir(folder);
  undo.push(() => rmSync(folder, { recursive: true }), () => process.chdir(before));
  const print = (...values) => printed.push(values);
  replace(console, { log: print, warn: print });
  replace(process.env, { HOME: home, PARALLEL_API_KEY: "key" });
  try {
    await body({
      folder,
      home,
      printed,
      vercel: () => listen(new FakeVercel()),
      async e2b() {
        const { apiKey, ...endpoint } = await listen(new FakeE2B());
        replace(process.env, { E2B_API_KEY: apiKey });
        return endpoint;
      },
      parallel: async () => ({ baseURL: await serve(() => Response.json({ results: [PAGE] })) }),
      async github(files) {
        const origin = await serve(github(files));
        return { apiUrl: origin, rawUrl: origin };
      },
      redis: async () => (await hold(withRedisServer)).client,
      async mcp() {
        const server = new McpServer({ name: "dairy", version: "1.0.0" });
        server.registerTool("listCows", {}, () => ({
          content: [{ type: "text", text: JSON.stringify(COWS, null, 2) }],
        }));
        const client = await connect(server);
        undo.push(client.close);
        return client;
      },
    });
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

// Serves the chat example from local workerd, until Ctrl-C. Without a key, its model is scripted.
import process from "node:process";
import { buildLocalWorker } from "./worker/local.ts";

const SETTINGS = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "MODEL", "MODEL_BASE_URL"];
const settings = Object.fromEntries(SETTINGS.flatMap((name) => {
  const value = Deno.env.get(name);
  return value ? [[name, value]] : [];
}));

console.log("Building the Worker and its page…");
using worker = await buildLocalWorker();
const workerd = worker.start({ port: Number(Deno.env.get("PORT") ?? 8787), settings });
console.log(`The chat is at ${await workerd.ready}`);
// Miniflare ends the process on Ctrl-C.
process.on("exit", worker[Symbol.dispose]);
await new Promise(() => {});

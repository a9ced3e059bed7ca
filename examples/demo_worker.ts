// Has the chat example's Worker answer two turns in local workerd, with a restart between them.
import { ChatClient } from "./chat/client.ts";
import { PROMPTS } from "./chat/prompts.ts";
import { buildLocalWorker } from "./worker/local.ts";

using worker = await buildLocalWorker();
const chat = new ChatClient();

/** Asks a newly started workerd, and prints what it delivers. */
async function ask(prompt: string): Promise<void> {
  const workerd = worker.start();
  try {
    const files = await chat.ask(await workerd.ready, prompt);
    if (files.length === 0) throw new Error("The Worker delivered no file");
    console.log(`> ${prompt}\n`);
    for (const { content, fileName, size } of files) {
      console.log(content ?? `${fileName}: ${size} bytes, as a link\n`);
    }
  } finally {
    await workerd.dispose();
  }
}

await ask(PROMPTS.report);
console.log("(workerd restarts, and reopens the workspace from R2)\n");
await ask(PROMPTS.best);

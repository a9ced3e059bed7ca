import { resolveLimits } from "../../sandboxes/virtual/limits.ts";
import { checkOptions } from "../../sandboxes/virtual/options.ts";
import { openExtras } from "../../sandboxes/virtual/persistence/extras.ts";
import {
  createMemoryStore,
  deleteWorkspace,
  sweepWorkspaces,
  type WorkspaceStore,
} from "../../sandboxes/virtual/persistence/mod.ts";
import { checkStorage, limitsIn } from "../../sandboxes/virtual/persistence/open.ts";
import { CountingStore } from "../../sandboxes/virtual/persistence/requests.ts";
import { openSharedSandbox } from "../../sandboxes/virtual/persistence/shared.ts";
import { ChatFiles } from "../chat/files.ts";
import type { Journal } from "../chat/journal.ts";
import { checkMessages } from "../chat/messages.ts";
import { serveFiles } from "../chat/serve_files.ts";
import { checkTools } from "../chat/tools.ts";
import { messageOf } from "../core/errors.ts";
import type { AnyTools } from "../core/tool.ts";
import { checkFunctions, checkNumber, checkOptionNames } from "../core/values.ts";
import { checkGateOptions } from "../gate/options.ts";
import { checkOffloadSettings } from "../offload/options.ts";
import { checkSinkOptions } from "../sink/options.ts";
import type { ChatKey, OpenOptions, Sluice, SluiceOptions } from "./sluice_types.ts";
import { pick, startTurn, TOOL_OPTIONS } from "./turn.ts";

const CHAT_OPTIONS = [
  "tools",
  "directTools",
  "store",
  "ttl",
  "sink",
  "toolApproval",
  "onGateEvent",
  "filesUrl",
  "instructions",
  "maxSteps",
  "telemetry",
  "offload",
  "delivery",
] satisfies (keyof SluiceOptions)[];

const SANDBOX_OPTIONS = [
  "engines",
  "files",
  "env",
  "limits",
  "python",
  "javascript",
  "network",
  "bashOptions",
] satisfies (keyof SluiceOptions)[];

const OPEN_OPTIONS = [
  "user",
  "id",
  "messages",
  "signal",
  "toolsContext",
  "runtimeContext",
  "instructions",
] satisfies (keyof OpenOptions)[];

const HOUR_MS = 60 * 60 * 1000;
const MAX_KEY_LENGTH = 400;

function checkText(name: string, value: unknown): void {
  if (typeof (value ?? "") !== "string") throw new TypeError(`${name} must be a string`);
}

function checkSluiceOptions(options: SluiceOptions): void {
  checkOptionNames("createSluice", options, [...CHAT_OPTIONS, ...TOOL_OPTIONS, ...SANDBOX_OPTIONS]);
  const { sink, onBeforeCommand, onAfterCommand } = options;
  checkFunctions({ sink, onBeforeCommand, onAfterCommand });
  for (const name of ["maxSteps", "maxOutputLength", "timeout"] as const) {
    checkNumber(name, options[name]);
  }
  for (const name of ["instructions", "filesUrl"] as const) checkText(name, options[name]);
  checkTools(options.tools ?? {}, options.directTools);
  checkGateOptions(options);
  checkOffloadSettings(options.offload ?? {});
  const delivery = options.delivery ?? {};
  if ("sink" in delivery || "toolName" in delivery) {
    throw new TypeError("delivery takes neither toolName nor sink. Give sink beside it");
  }
  checkSinkOptions({ ...delivery, sink() {} });
  checkOptions(pick(options, SANDBOX_OPTIONS));
}

function isKey(value: unknown): value is string {
  return typeof value === "string" && value !== "" && JSON.stringify(value).length < MAX_KEY_LENGTH;
}

/** A `user` that is undefined comes from a failed sign-in, and must not open a chat of nobody's. */
function checkKey(chat: ChatKey): void {
  for (const name of ["user", "id"] as const) {
    if (isKey(chat[name]) || (name === "user" ? !(name in chat) : chat.id === undefined)) continue;
    throw new TypeError(`${name} must be a string of 1 to ${MAX_KEY_LENGTH - 3} characters`);
  }
}

/** An id alone names the workspace that `openVirtualSandbox` opens by it. None can name a user's. */
function workspaceId(user: string | undefined, id: string): string {
  return user === undefined && !id.startsWith("chat:") ? id : `chat:${JSON.stringify([user, id])}`;
}

/**
 * Sets up a whole chat product: a workspace for each chat, uploads, offloading, the `tool` command,
 * approvals and delivery. Call it once, and open a turn for each request.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createSluice } from "@sluice/sluice";
 *
 * const sluice = createSluice();
 * const turn = await sluice.open({ id: "chat-1", messages: [{ role: "user", content: "Count." }] });
 *
 * // A model makes this call when you pass `turn.settings` to `generateText`.
 * await turn.settings.tools.bash.execute({ command: "seq 3 > count.txt && send count.txt" });
 * await turn.close();
 * assert.equal(turn.files[0].content, "1\n2\n3\n");
 * ```
 *
 * @throws {TypeError} When an option is unknown or of the wrong type.
 */
export function createSluice<Tools extends AnyTools = Record<never, never>>(
  options: SluiceOptions<Tools> = {},
): Sluice<Tools> {
  checkSluiceOptions(options);
  const { store = createMemoryStore(), filesUrl = "/api/files" } = options;
  const { ttl = options.store ? undefined : 24 * HOUR_MS } = options;
  const workspace = { ...pick(options, SANDBOX_OPTIONS), store, ttl };
  checkStorage(workspace);
  const { maxFileBytes, maxWorkspaceBytes } = resolveLimits(limitsIn(workspace));
  const maxUploadBytes = Math.min(maxFileBytes, maxWorkspaceBytes);
  let sweptAt = 0;

  function storageOf(user: string | undefined, id: string, where: WorkspaceStore = store) {
    const extras = openExtras(where, workspaceId(user, id));
    // Without a user the id is the key to the chat, so it stays out of the link.
    const query = user === undefined ? "" : new URLSearchParams({ chat: id }).toString();
    const address = query ? filesUrl + (filesUrl.includes("?") ? "&" : "?") + query : filesUrl;
    return { extras, files: new ChatFiles(extras, address) };
  }

  const sluice: Sluice<Tools> = {
    async open(request) {
      checkOptionNames("open", request ?? {}, OPEN_OPTIONS);
      checkMessages(request?.messages);
      checkKey(request);
      checkText("instructions", request.instructions);
      request.signal?.throwIfAborted();
      // Nobody else can reach the default store to sweep it.
      if (!options.store && Date.now() - sweptAt > HOUR_MS) {
        sweptAt = Date.now();
        await sweepWorkspaces(store);
      }
      const { user, id = "unsaved" } = request;
      const where = request.id === undefined ? createMemoryStore() : CountingStore.of(store);
      const shared = await openSharedSandbox<Journal>({
        ...workspace,
        store: where,
        id: workspaceId(user, id),
      });
      try {
        return await startTurn(options, request, {
          shared,
          ...storageOf(user, id, where),
        }) as never;
      } catch (error) {
        await shared.sandbox.destroy();
        throw error;
      }
    },

    async openRequest(request, given) {
      // The client chooses the id, so by itself that would open anybody's chat.
      if (!isKey(given?.user)) throw new TypeError("openRequest needs the signed-in { user }");
      const text = await request.text();
      let body;
      try {
        const { id, messages } = Object(JSON.parse(text));
        checkKey({ id: id ?? "" });
        checkMessages(messages);
        body = { id, messages };
      } catch (error) {
        return new Response(`The body is not usable: ${messageOf(error)}\n`, { status: 400 });
      }
      return await sluice.open({ signal: request.signal, ...given, ...body });
    },

    async serveFiles(request, owner) {
      checkKey(owner ?? {});
      if (!owner?.user && !owner?.id) {
        throw new TypeError("serveFiles needs the signed-in { user }, or the { id } given to open");
      }
      const id = owner.id ?? new URL(request.url).searchParams.get("chat");
      if (!isKey(id)) return new Response("The address must name a chat.\n", { status: 400 });
      return await serveFiles(request, storageOf(owner.user, id).files, maxUploadBytes);
    },

    async delete(chat) {
      checkKey({ ...chat, id: chat?.id ?? "" });
      await deleteWorkspace(store, workspaceId(chat.user, chat.id));
    },
  };
  return sluice;
}

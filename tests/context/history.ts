// Conversations for the context tests, and the rules that providers hold them to.
import { assert, assertEquals } from "../support/test.ts";

export const parts = ({ content }) => typeof content === "string" ? [] : content;

export function exchange(id: string, output: string) {
  const call = { toolCallId: id, toolName: "Read" };
  return [
    { role: "assistant", content: [{ type: "tool-call", ...call, input: { file_path: id } }] },
    {
      role: "tool",
      content: [{ type: "tool-result", ...call, output: { type: "text", value: output } }],
    },
  ];
}

export function longRun(steps: number, words = 300) {
  const body = (i) => `${"filler words here\n".repeat(words / 3)}secret-${i}-end\n`;
  const run = Array.from({ length: steps }, (_, i) => exchange(`c${i}`, body(i)));
  return [{ role: "user", content: "Audit the barns." }, ...run.flat()];
}

/** Every text in it holds a unique `fact-N-`. */
export function randomHistory(random) {
  let facts = 0;
  let ids = 0;
  const text = () => `${"lorem ipsum ".repeat(random.pick([1, 5, 200]))}fact-${facts++}-`;
  const messages = random.chance(0.5) ? [{ role: "system", content: "Be exact." }] : [];
  messages.push({ role: "user", content: text() });
  let deferred = [];
  for (let steps = random.int(1, 20); steps > 0 || deferred.length > 0; steps--) {
    const [said, approvals, results] = [deferred, [], []];
    deferred = [];
    if (random.chance(0.5)) said.unshift({ type: "reasoning", text: text() });
    said.push({ type: "text", text: text() });
    for (let calls = steps > 0 ? random.int(0, 3) : 0; calls > 0; calls--) {
      const call = { toolCallId: `call${ids++}`, toolName: "tool" };
      const providerExecuted = random.chance(0.1);
      said.push({ type: "tool-call", ...call, input: { text: text() }, providerExecuted });
      const output = random.chance(0.5)
        ? { type: random.pick(["text", "error-text"]), value: text() }
        : { type: "json", value: { text: text() } };
      (providerExecuted ? deferred : results).push({ type: "tool-result", ...call, output });
      if (providerExecuted || !random.chance(0.3)) continue;
      const approvalId = `approval${ids++}`;
      said.push({ type: "tool-approval-request", approvalId, toolCallId: call.toolCallId });
      approvals.push({ type: "tool-approval-response", approvalId, approved: true });
    }
    messages.push({ role: "assistant", content: said });
    for (const content of [approvals, results]) {
      if (content.length > 0) messages.push({ role: "tool", content });
    }
    if (random.chance(0.2)) messages.push({ role: "user", content: text() });
  }
  return { messages, facts };
}

export function assertPaired(messages) {
  const idsOf = (type, key) =>
    messages.flatMap(parts).filter((part) => part.type === type).map((part) => part[key]).sort();
  assertEquals(idsOf("tool-result", "toolCallId"), idsOf("tool-call", "toolCallId"));
  assertEquals(
    idsOf("tool-approval-response", "approvalId"),
    idsOf("tool-approval-request", "approvalId"),
  );
  const calls = idsOf("tool-call", "toolCallId");
  assert(idsOf("tool-approval-request", "toolCallId").every((id) => calls.includes(id)));
  messages.forEach(({ role, content }, index) => {
    assert(content.length > 0, "an empty message");
    if (role === "tool") assert(["assistant", "tool"].includes(messages[index - 1].role));
  });
  assertEquals(messages.find(({ role }) => role !== "system").role, "user");
}

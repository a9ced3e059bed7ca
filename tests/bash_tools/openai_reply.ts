/** What OpenAI's chat API answers: text, or one tool call. It bills `tokens` in all. */
export function chatReply(reply, tokens = 2): Response {
  const message = typeof reply === "string" ? { content: reply } : {
    tool_calls: [{
      id: crypto.randomUUID(),
      type: "function",
      function: { name: reply.tool, arguments: JSON.stringify(reply.input) },
    }],
  };
  return Response.json({
    choices: [{
      index: 0,
      message: { role: "assistant", ...message },
      finish_reason: message.tool_calls ? "tool_calls" : "stop",
    }],
    usage: { prompt_tokens: tokens - 1, completion_tokens: 1, total_tokens: tokens },
  });
}

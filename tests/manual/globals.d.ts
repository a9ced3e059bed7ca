// What the docs' fragments leave to the reader, so that they can be type-checked.
import type * as ai from "ai";
import type * as sluice from "@sluice/sluice";

declare global {
  const generateText: typeof ai.generateText;
  const streamText: typeof ai.streamText;
  const stepCountIs: typeof ai.stepCountIs;
  const isStepCount: typeof ai.isStepCount;
  const wrapLanguageModel: typeof ai.wrapLanguageModel;
  const createUIMessageStream: typeof ai.createUIMessageStream;
  const createSluice: typeof sluice.createSluice;
  const turn: sluice.Turn<Record<never, never>>;
  const request: Request;
  const store: sluice.WorkspaceStore;
  const createBashTools: typeof sluice.createBashTools;
  const downloadSink: typeof sluice.downloadSink;
  const uiMessageSink: typeof sluice.uiMessageSink;
  const model: ReturnType<typeof ai.wrapLanguageModel>;
  const cheapModel: typeof model;
  const messages: ai.ModelMessage[];
  const stopWhen: ReturnType<typeof ai.isStepCount>;
  const tools: sluice.AgentTools<Record<never, never>>;
  const sandbox: sluice.Sandbox;
  const sink: sluice.SinkOptions;
  const engines: sluice.Engines;
  const mcpClient: { tools(): Promise<ai.ToolSet> };
  const chat: { send(text: string): void };
  const userId: string;
  const chatId: string;
}

export type { SinkResult, SinkTool } from "./attach.ts";
export { downloadResponse, downloadSink } from "./download.ts";
export type { DownloadSink } from "./download.ts";
export type { Sink, SinkOptions, SinkPayload } from "./options.ts";
export { uiMessageSink } from "./ui_message_sink.ts";
export type { FilePartData, FilePartWriter } from "./ui_message_sink.ts";

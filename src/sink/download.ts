import { isUtf8 } from "node:buffer";
import type { SinkPayload } from "./options.ts";
import { isStreamed } from "./payload.ts";

/** A sink that collects files for one HTTP response. */
export interface DownloadSink {
  /** Takes a file. One that is sent again replaces its earlier version. */
  (file: SinkPayload): void;
  /** The file as a download, several files as `files.zip`, or status 404 when none was sent. */
  response(): Promise<Response>;
}

/** RFC 6266: a plain name for old clients, and the exact one in percent-encoded UTF-8. */
function contentDisposition(fileName: string): string {
  // Format characters can make a name read backwards, which hides its real extension.
  const name = fileName.toWellFormed().replace(/[\p{Cc}\p{Bidi_Control}\\/]/gu, "_");
  const plain = name.replace(/[^\w .()+,=@-]/gu, "_");
  const exact = encodeURIComponent(name)
    .replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return `attachment; filename="${plain}"; filename*=UTF-8''${exact}`;
}

/** Headers that make a browser save a file, and run nothing in it. */
export function downloadHeaders(fileName: string, contentType: string): Record<string, string> {
  return {
    "content-type": contentType,
    "content-disposition": contentDisposition(fileName),
    "x-content-type-options": "nosniff",
  };
}

/** A response that makes a browser save the file, never render it. */
export function downloadResponse(
  { fileName, mediaType, bytes }: { fileName: string; mediaType: string; bytes: Uint8Array },
): Response {
  const charset = mediaType.startsWith("text/") && isUtf8(bytes) ? "; charset=utf-8" : "";
  return new Response(bytes as Uint8Array<ArrayBuffer>, {
    headers: downloadHeaders(fileName, mediaType + charset),
  });
}

function streamedResponse(file: SinkPayload): Response {
  const headers = downloadHeaders(file.fileName, file.mediaType);
  return new Response(file.stream(), { headers: { ...headers, "content-length": `${file.size}` } });
}

async function zipResponse(files: SinkPayload[]): Promise<Response> {
  const { zipSync } = await import("fflate");
  const namesDiffer = new Set(files.map(({ fileName }) => fileName)).size === files.length;
  const entries = files.map(({ fileName, path, bytes }) => {
    // On Windows a backslash would be a way out of the folder that the archive is unpacked into.
    return [(namesDiffer ? fileName : path.slice(1)).replaceAll("\\", "_"), bytes];
  });
  const bytes = zipSync(Object.fromEntries(entries));
  return downloadResponse({ fileName: "files.zip", mediaType: "application/zip", bytes });
}

/**
 * Creates a sink for an endpoint that answers with the file that the agent made.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createBashTools, downloadSink } from "@sluice/sluice";
 *
 * const download = downloadSink();
 * const { sandbox } = await createBashTools({
 *   sink: { sink: download, attachments: true },
 *   toolApproval: {},
 * });
 * await sandbox.exec("echo a,b > totals.csv && send totals.csv");
 *
 * const response = await download.response();
 * assert.equal(response.headers.get("content-type"), "text/csv; charset=utf-8");
 * assert.equal(await response.text(), "a,b\n");
 * ```
 */
export function downloadSink(): DownloadSink {
  const files = new Map<string, SinkPayload>();
  function take(file: SinkPayload): void {
    const others = [...files.values()].filter(({ path }) => path !== file.path);
    if (others.length > 0 && [file, ...others].some(isStreamed)) {
      throw new Error("a file this large must be the only one. Put them all in one zip file");
    }
    files.set(file.path, file);
  }
  return Object.assign(take, {
    async response(): Promise<Response> {
      const sent = [...files.values()];
      if (sent.length === 0) return new Response("No file was sent.", { status: 404 });
      if (sent.length > 1) return await zipResponse(sent);
      return isStreamed(sent[0]) ? streamedResponse(sent[0]) : downloadResponse(sent[0]);
    },
  });
}

// The HTTP side of a chat's files. The caller has already decided whose chat it is.
import { streamOf } from "../core/large_files.ts";
import { downloadHeaders } from "../sink/download.ts";
import { labelOf } from "./file_names.ts";
import { type ChatFiles, tokenIn } from "./files.ts";

class TooLargeError extends Error {}

async function download(request: Request, files: ChatFiles): Promise<Response> {
  const token = tokenIn(request.url);
  const file = token && await files.get(token);
  // Another user's link gets the same answer, and so tells nothing.
  if (!file) return new Response("This file does not exist, or has expired.\n", { status: 404 });
  const body = request.method === "HEAD" ? null : streamOf(file.read());
  return new Response(body, {
    headers: {
      ...downloadHeaders(file.fileName, file.mediaType),
      "content-length": String(file.size),
      "content-security-policy": "sandbox",
      "cache-control": "private, no-store",
    },
  });
}

async function* bodyOf(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  if (Number(request.headers.get("content-length")) > maxBytes) throw new TooLargeError();
  for await (const chunk of request.body ?? []) {
    if ((size += chunk.length) > maxBytes) throw new TooLargeError();
    yield chunk;
  }
}

async function upload(request: Request, files: ChatFiles, maxBytes: number): Promise<Response> {
  const name = new URL(request.url).searchParams.get("name");
  const label = labelOf(name, request.headers.get("content-type"));
  try {
    const url = files.linkTo(await files.put(label, bodyOf(request, maxBytes)));
    return Response.json({
      type: "file",
      filename: label.fileName,
      mediaType: label.mediaType,
      url,
    });
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
    return new Response(`A file may have at most ${maxBytes} bytes.\n`, { status: 413 });
  }
}

/** Answers a link, or takes an upload. That is a PUT, which another site's form cannot send. */
export async function serveFiles(
  request: Request,
  files: ChatFiles,
  maxBytes: number,
): Promise<Response> {
  if (request.method === "PUT") return await upload(request, files, maxBytes);
  if (["GET", "HEAD"].includes(request.method)) return await download(request, files);
  const headers = { allow: "GET, HEAD, PUT" };
  return new Response("GET a link, or PUT a file.\n", { status: 405, headers });
}

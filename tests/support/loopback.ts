import { Buffer } from "node:buffer";
import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Serves `answer` on a free loopback port while `body` runs. `body` gets the origin, and the list
 * in which each request is recorded as `{ path, headers, json }`.
 */
export async function withServer(answer, body) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const text = Buffer.concat(await Array.fromAsync(incoming)).toString();
    const request = {
      path: incoming.url,
      headers: incoming.headers,
      json: text && JSON.parse(text),
    };
    requests.push(request);
    const response = await answer(request);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(new Uint8Array(await response.arrayBuffer()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await body(`http://127.0.0.1:${server.address().port}`, requests);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

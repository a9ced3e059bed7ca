// Answers as GitHub's trees API and raw host do, for one repository.
import { toBytes } from "../../src/core/bytes.ts";

export function github(files, { branch = "main", truncate = false, modes = {} } = {}) {
  function tree(folder, recursive) {
    const entries = new Map();
    for (const [path, content] of Object.entries(files)) {
      if (!path.startsWith(folder)) continue;
      const [name, ...deeper] = path.slice(folder.length).split("/");
      if (deeper.length > 0) {
        entries.set(name, { type: "tree", mode: "040000", sha: `sha:${folder}${name}/` });
      }
      if (deeper.length > 0 && !recursive) continue;
      entries.set(path.slice(folder.length), {
        type: "blob",
        mode: modes[path] ?? "100644",
        size: toBytes(content).length,
      });
    }
    return Array.from(entries, ([path, entry]) => ({ path, ...entry }));
  }
  const isRef = (ref) => ref === branch || ref === "HEAD";
  return ({ path }) => {
    const [, ref, query] = /^\/repos\/[^/]+\/[^/]+\/git\/trees\/([^?]+)(.*)/.exec(path) ?? [];
    const sha = decodeURIComponent(ref);
    if (isRef(sha) && query && truncate) return Response.json({ tree: [], truncated: true });
    if (isRef(sha) || sha.startsWith("sha:")) {
      return Response.json({
        tree: tree(isRef(sha) ? "" : sha.slice(4), query !== ""),
        truncated: false,
      });
    }
    const [, , , rawRef, ...rest] = path.split("/").map(decodeURIComponent);
    const content = isRef(rawRef) ? files[rest.join("/")] : undefined;
    return new Response(content, { status: content === undefined ? 404 : 200 });
  };
}

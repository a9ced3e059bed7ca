import { E2B_SDK, VERCEL_SDK } from "../../sandboxes/machine/sdks.ts";
import { IMPLEMENTATION } from "../../src/mcp/protocol.ts";
import { SDK_RANGES } from "../../src/mcp/sdk.ts";
import { PARALLEL_SDK } from "../../src/web/sdk.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { importsOf, reach, read, SOURCES } from "./imports.ts";

const deno = JSON.parse(read("deno.json"));
const npm = JSON.parse(read("package.json"));
const edges = SOURCES.flatMap((file) => importsOf(file).map((one) => ({ file, ...one })));

const MAY_IMPORT = {
  core: ["core"],
  formats: ["core", "formats"],
  sandbox: ["core", "formats", "sandbox"],
  feature: ["core", "formats", "feature"],
  preset: ["core", "formats", "feature", "sandbox", "preset"],
};

function layerOf(path: string) {
  if (path.startsWith("src/core/")) return "core";
  if (path.startsWith("src/formats/")) return "formats";
  if (path.startsWith("src/presets/") || path.startsWith("src/mcp/") || path === "mod.ts") {
    return "preset";
  }
  return path.startsWith("src/") ? "feature" : path.startsWith("sandboxes/") ? "sandbox" : path;
}

test("imports point one way: presets to features to core, and sandboxes to core", () => {
  const backwards = edges
    .filter(({ file, target, isLocal }) =>
      isLocal && !MAY_IMPORT[layerOf(file)].includes(layerOf(target))
    );
  assertEquals(backwards, []);
});

test("mod.ts reaches no real sandbox, and loads no model client until one is needed", () => {
  const real = /^(sandboxes\/(?!virtual)|@vercel|e2b|node:child_process)/;
  assertEquals([...reach(["mod.ts"])].filter((target) => real.test(target)), []);
  const eager = reach(["mod.ts"], ({ isEager }) => isEager);
  assertEquals(["ai", "parallel-web"].filter((name) => eager.has(name)), []);
});

test("the MCP proxy starts without ai, and its SDK is no dependency of an install", () => {
  assertEquals(reach(["src/mcp/mod.ts"], ({ isEager }) => isEager).has("ai"), false);
  assertEquals(edges.filter(({ target }) => target.startsWith("@modelcontextprotocol")), []);
  for (const [name, range] of Object.entries(SDK_RANGES)) {
    assertEquals(deno.imports[name], `npm:${name}@${range.slice(1)}`);
  }
  assertEquals(IMPLEMENTATION.version, deno.version);
});

test("the table reader loads a format's libraries only for a file of that format", () => {
  const eager = reach(["src/formats/mod.ts"], ({ isEager }) => isEager);
  const heavy = /^(hyparquet|fzstd|htmlparser2|entities|saxen|fflate)/;
  assertEquals([...eager].filter((target) => heavy.test(target)), []);
});

test("every source file is reachable from an export", () => {
  const reached = reach(Object.values(deno.exports).map((path) => path.slice(2)));
  assertEquals(SOURCES.filter((file) => !reached.has(file)), []);
});

test("each stand-in for @std is imported by one file", () => {
  for (const name of ["node:path", "node:assert"]) {
    const files = edges.filter(({ target }) => target === name || target.startsWith(`${name}/`));
    assertEquals(files.length, 1, `${name}: ${files.map(({ file }) => file)}`);
  }
  const parsers = edges.filter(({ file, target }) =>
    target === "js-yaml" && !file.includes("/yq/")
  );
  assertEquals(parsers.map(({ file }) => file), ["src/core/yaml.ts"]);
});

test("package.json is in step with deno.json and the source", () => {
  for (const key of ["name", "version", "license", "exports"]) assertEquals(npm[key], deno[key]);
  const names = edges.filter(({ isLocal, target }) => !isLocal && !target.startsWith("node:"))
    .map(({ target }) => /^(@[^/]+\/)?[^/]+/.exec(target)[0]);
  const versions = names.map((name) => [name, deno.imports[name]?.slice(`npm:${name}@`.length)]);
  const { ai, zod, ...own } = Object.fromEntries(versions);
  assertEquals(npm.dependencies, own);
  const optional = [E2B_SDK, VERCEL_SDK, PARALLEL_SDK].map(({ name, range }) => [name, range]);
  assertEquals(npm.peerDependencies, {
    ai: `^6.0.0 || ${ai}`,
    zod,
    ...Object.fromEntries(optional),
  });
  for (const [name, range] of optional) {
    assertEquals([deno.imports[name], name in own], [`npm:${name}@${range}`, false]);
    assertEquals(npm.peerDependenciesMeta[name], { optional: true });
  }
});

test("a version that the source names is the one in deno.json", () => {
  const pins = SOURCES.flatMap((file) => [...read(file).matchAll(/name: "(.+)", version: "(.+)"/g)])
    .filter(([, name]) => name in deno.imports);
  assert(pins.length > 0);
  for (const [, name, version] of pins) assertEquals(deno.imports[name], `npm:${name}@${version}`);
});

/** The two parts of a folder, each a file or a subfolder, that an import leads between. */
function partsOf(...paths: string[]) {
  // The folders of `src` stand beside `sandboxes`, some above it and some below.
  const [from, to] = paths.map((path) => path.replace(/^src\//, "").split("/"));
  const depth = from.findIndex((name, i) => name !== to[i]) + 1;
  return [from, to].map((names) => names.slice(0, depth).join("/"));
}

test("no folder is on an import cycle, even of types or late imports", () => {
  const next = Map.groupBy(
    edges.filter(({ isLocal }) => isLocal).map(({ file, target }) => partsOf(file, target)),
    ([from]) => from,
  );
  const cycles = [...next.keys()].filter((part) => !part.endsWith(".ts")).flatMap((folder) => {
    const routes = new Map([[folder, folder]]);
    for (const [part, route] of routes) {
      for (const [, to] of next.get(part) ?? []) {
        if (to === folder) return [`${route} > ${to}`];
        if (!routes.has(to)) routes.set(to, `${route} > ${to}`);
      }
    }
    return [];
  });
  assertEquals(cycles, []);
});

import { dirname } from "node:path/posix";
import { ENGINES } from "../../sandboxes/virtual/engines/mod.ts";
import { importsOf, reach, SOURCES } from "../package/imports.ts";
import { assertEquals, test } from "../support/test.ts";

const below = (folder) => SOURCES.filter((file) => file.startsWith(`sandboxes/virtual/${folder}/`));

test("the host and the meter reach no engine, and no engine reaches the shell", () => {
  const reached = (folder, pattern) => [...reach(below(folder))].filter((to) => pattern.test(to));
  assertEquals(reached("wasm", /virtual\/(engines|commands|shell)\//), []);
  assertEquals(reached("engines", /virtual\/(commands|shell)\//), []);
});

test("the engines and their host have no import cycle, between files or between folders", () => {
  const edges = [...below("engines"), ...below("wasm")]
    .flatMap((file) => importsOf(file).map(({ target }) => [file, target]));
  for (const nameOf of [String, dirname]) {
    let left = edges.map((edge) => edge.map((path) => nameOf(path))).filter(([a, b]) => a !== b);
    // Without a cycle, taking away the imports of what imports nothing takes away all.
    for (let before; before !== left.length;) {
      const importers = new Set(left.map(([from]) => from));
      [before, left] = [left.length, left.filter(([, to]) => importers.has(to))];
    }
    assertEquals(left, []);
  }
});

test("every descriptor is in the list, and no two engines share a name or a command", () => {
  assertEquals(
    below("engines").filter((file) => /(?<!loader)\/descriptor/.test(file)).length,
    ENGINES.length,
  );
  for (
    const names of [
      ENGINES.map(({ name }) => name),
      ENGINES.flatMap((e) => Object.keys(e.programs)),
    ]
  ) {
    assertEquals([...new Set(names)], names);
  }
});

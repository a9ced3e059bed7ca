import { assert, assertEquals, assertRejects } from "../../src/core/assert.ts";
import { quote } from "../../src/core/quote.ts";
import { readBytes, realPath, writeBytes } from "../../src/core/sandbox_files.ts";
import { type Checks, directoryOf, output } from "./check.ts";

export const FILE_CHECKS: Checks = {
  async "text comes back exactly as it was written"(sandbox) {
    for (const text of ["\ufeffid;名前\r\n1;😀\r\n", "", "no final newline", "\n\n"]) {
      await sandbox.writeFile("text.txt", text);
      assertEquals(await sandbox.readFile("text.txt"), text);
      assertEquals(await output(sandbox, "cat text.txt"), text);
    }
  },

  async "every byte value comes back as it was written"(sandbox) {
    const bytes = Uint8Array.from({ length: 70_000 }, (_, index) => index % 256);
    await writeBytes(sandbox, "bytes/in.bin", bytes);
    await output(sandbox, "cp bytes/in.bin bytes/out.bin");
    assertEquals([...await readBytes(sandbox, "bytes/out.bin")], [...bytes]);
  },

  async "writeFile creates the parents, and paths may be relative or absolute"(sandbox) {
    await sandbox.writeFile(`${await directoryOf(sandbox)}/a/b/c.txt`, "deep");
    assertEquals(await sandbox.readFile("a/b/c.txt"), "deep");
  },

  async "a file name is only a name"(sandbox) {
    const name = "-a 'b' \"c\" $(touch ran) `touch ran` $HOME *é#?%20.txt";
    await sandbox.writeFile(`odd dir/${name}`, "odd");
    assertEquals(await sandbox.readFile(`odd dir/${name}`), "odd");
    assertEquals(await sandbox.readDir("odd dir"), [name]);
    assertEquals(await output(sandbox, `cat ${quote(`odd dir/${name}`)}`), "odd");
    assertEquals(await sandbox.fileExists("ran"), false);
  },

  async "writing a file keeps its mode, and the links to it"(sandbox) {
    await output(sandbox, "echo old > run.sh && chmod 755 run.sh && ln -s run.sh link");
    await sandbox.writeFile("link", "new");
    assertEquals(await output(sandbox, "test -x run.sh && test -L link && cat run.sh"), "new");
  },

  async "readDir lists names, hidden ones included"(sandbox) {
    await output(sandbox, "mkdir -p list/sub list/empty && touch list/.hidden list/sub/deeper");
    assertEquals((await sandbox.readDir("list")).sort(), [".hidden", "empty", "sub"]);
    assertEquals(await sandbox.readDir("list/empty"), []);
  },

  async "fileExists and isDirectory tell files, directories and nothing apart"(sandbox) {
    await sandbox.writeFile("folder/file", "");
    const kind = (path: string) =>
      Promise.all([sandbox.fileExists(path), sandbox.isDirectory(path)]);
    assertEquals(await kind("folder"), [true, true]);
    assertEquals(await kind("folder/file"), [true, false]);
    assertEquals(await kind("folder/file/below"), [false, false]);
    assertEquals(await kind("nothing"), [false, false]);
  },

  async "what cannot be read or written rejects"(sandbox) {
    await sandbox.writeFile("folder/file", "kept");
    await assertRejects(() => sandbox.readFile("missing.txt"), Error, "missing.txt");
    await assertRejects(() => sandbox.readFile("folder"));
    await assertRejects(() => sandbox.readDir("missing"));
    await assertRejects(() => sandbox.writeFile("folder", "text"));
    await assertRejects(() => sandbox.writeFile("folder/file/below", "text"));
    assertEquals(await sandbox.readFile("folder/file"), "kept");
  },

  async "real paths follow links, also to files that do not exist yet"(sandbox) {
    await output(sandbox, "mkdir -p real/in && ln -s real/in link && ln -s real/new dangling");
    const here = await realPath(sandbox, await directoryOf(sandbox));
    assert(here.startsWith("/"), `Expected an absolute path, got ${here}`);
    assertEquals(await realPath(sandbox, "link/a/b.txt"), `${here}/real/in/a/b.txt`);
    assertEquals(await realPath(sandbox, "real/in/../x"), `${here}/real/x`);
    assertEquals(await realPath(sandbox, "dangling"), `${here}/real/new`);
  },
};

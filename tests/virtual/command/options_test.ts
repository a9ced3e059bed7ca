import { parseCount } from "../../../sandboxes/virtual/command/mod.ts";
import { parseOptions } from "../../../sandboxes/virtual/command/parse.ts";
import { run } from "../../support/sandbox.ts";
import { assertEquals, assertStringIncludes, test } from "../../support/test.ts";

const options = {
  all: { short: "a", long: "all", help: "" },
  lines: { short: "n", long: "lines", value: "N", parse: (n) => parseCount(n, "count"), help: "" },
  backup: { short: "i", long: "in-place", value: "SUFFIX", optional: true, help: "" },
  format: { long: ["format", "form"], value: "WORD", choices: ["csv", "json"], help: "" },
};

function parse(line, syntax = {}) {
  try {
    const { list, operands } = parseOptions(line.split(" "), { options, ...syntax });
    return [...list.map(({ name, parsed }) => [name, parsed]), ...operands];
  } catch (error) {
    return `${error.exitCode}: ${error.message}`;
  }
}

test("options are read as getopt_long reads them, and their values are parsed", () => {
  assertEquals(parse("x -an5 --li=6 -n 7 - -- -a"), [
    ...[["all", ""], ["lines", 5], ["lines", 6], ["lines", 7]],
    ...["x", "-", "-a"],
  ]);
  assertEquals(parse("-i x -i.bak --fo json"), [
    ...[["backup", ""], ["backup", ".bak"], ["format", "json"]],
    "x",
  ]);
  assertEquals(parse("-a x -n", { ordered: true }), [["all", ""], "x", "-n"]);
  assertEquals(parse("-a12 -i3", { bareNumber: "lines" }), [
    ["all", ""],
    ["lines", 12],
    ["backup", "3"],
  ]);
  assertEquals(parse("-a --", { options: undefined }), ["-a", "--"]);
});

test("a bad command line names its fault", () => {
  assertEquals(parse("-n"), "2: option -n requires an argument");
  assertEquals(parse("--all=1"), "2: option --all takes no value");
  assertEquals(parse("-nx", { failure: 3 }), "3: invalid count: 'x'");
  assertEquals(
    parse("--format=xml"),
    "1: invalid argument 'xml' for --format; use one of: csv, json",
  );
  assertStringIncludes(parse("--al", { exact: true }), "option --al is not supported here");
});

test("--help is made from a command's records, wherever it stands", async () => {
  const { stdout, exitCode } = await run("cut -s --help");
  assertEquals(exitCode, 0);
  assertStringIncludes(stdout, "Usage: cut OPTION... [FILE]...\nPrint chosen fields");
  assertStringIncludes(stdout, "\n  -f, --fields LIST  pick fields, such as 1,3-5\n");
});

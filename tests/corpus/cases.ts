// The recorded cases, and how an answer is judged against one.
import { fixtureBytes, fixtureNames, fixtureText } from "../support/fixtures.ts";

export interface Case {
  id: string;
  command: string;
  stdout: string;
  exitCode: number;
  /** Set for a known difference: what our error must say instead. */
  refused?: string;
}

/** The files that every case starts with. */
export function workspaceFiles() {
  const names = fixtureNames("corpus/fixtures/files");
  return Object.fromEntries(
    names.map((name) => [`/workspace/${name}`, fixtureBytes(`corpus/fixtures/files/${name}`)]),
  );
}

/** Each group's name with its cases. */
export function recordedGroups(): [string, Case[]][] {
  return fixtureNames("corpus/fixtures/recorded").map((name) => [
    name.replace(/\.jsonl$/, ""),
    fixtureText(`corpus/fixtures/recorded/${name}`).trimEnd().split("\n").map((l) => JSON.parse(l)),
  ]);
}

/** A miss is `silent` when it is a wrong answer with exit 0. */
export function verdict(expected: Case, actual: { stdout: string; exitCode: number }) {
  if (actual.stdout === expected.stdout && actual.exitCode === expected.exitCode) return "match";
  return actual.exitCode === 0 ? "silent" : "loud";
}

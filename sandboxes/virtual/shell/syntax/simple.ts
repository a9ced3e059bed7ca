// Simple commands: assignments, words, redirections and here-documents.
import type { PendingDocument, Scanner } from "./scanner.ts";
import type { ArrayItem, Assignment, Redirect, SimpleCommand } from "./tree.ts";
import { plainText } from "./tree.ts";
import { expectWord, readParts, readSubscript, readWord } from "./words.ts";

const REDIRECTION = /(\d+|\{[A-Za-z_]\w*\})?(<<<|<<-|<<|<&|<>|>>|>&|>\||[<>](?!\())|(&>>?)/y;

/** The builtins whose arguments may be assignments. */
const DECLARERS: readonly string[] = ["declare", "typeset", "local", "export", "readonly"];

/** Unless the delimiter was quoted, a backslash at the end joins a line to the next. */
function readDocumentLine(scanner: Scanner, quoted: boolean): string {
  let joined = "";
  while (true) {
    const line = scanner.match(/([^\n]*)\n?/y)![1];
    let backslashes = 0;
    while (line[line.length - 1 - backslashes] === "\\") backslashes++;
    if (quoted || backslashes % 2 === 0 || scanner.next === "") return joined + line;
    joined += line.slice(0, -1);
  }
}

function readDocument(scanner: Scanner, { redirect, delimiter, quoted, owners }: PendingDocument) {
  const start = scanner.at;
  let body = "";
  while (true) {
    if (scanner.next === "") {
      scanner.warnings.push(`here-document delimited by end-of-file (wanted \`${delimiter}')`);
      break;
    }
    if (redirect.operator === "<<-") scanner.match(/\t*/y);
    // In `$(...)` the delimiter may share its line with the closing parenthesis.
    const closes = scanner.substitutions > 0 &&
      scanner.source.startsWith(`${delimiter})`, scanner.at);
    if (closes && scanner.take(delimiter)) break;
    const line = readDocumentLine(scanner, quoted);
    if (line === delimiter) break;
    body += `${line}\n`;
  }
  for (const owner of owners) {
    owner.source += `\n${scanner.source.slice(start, scanner.at).trimEnd()}`;
  }
  redirect.target = quoted
    ? [{ kind: "text", text: body, quoted }]
    : readParts(scanner.inner(body), "document", () => false);
}

/** Moves past a line's end and the here-documents that wait for it. */
export function takeNewline(scanner: Scanner): boolean {
  scanner.skipBlanks();
  if (!scanner.take("\n") && scanner.next !== "") return false;
  for (const document of scanner.documents.splice(0)) readDocument(scanner, document);
  return true;
}

export function skipNewlines(scanner: Scanner): void {
  while (takeNewline(scanner) && scanner.next !== "");
}

export function readRedirect(scanner: Scanner): Redirect | undefined {
  scanner.skipBlanks();
  const match = scanner.match(REDIRECTION);
  if (!match) return undefined;
  const operator = match[2] ?? match[3];
  const fd = match[1] && (match[1][0] === "{" ? match[1].slice(1, -1) : Number(match[1]));
  scanner.skipBlanks();
  const start = scanner.at;
  const redirect: Redirect = { operator, fd, target: expectWord(scanner) };
  if (operator === "<<" || operator === "<<-") {
    const written = scanner.source.slice(start, scanner.at);
    const delimiter = written.replace(/\\(.)|'([^']*)'|"([^"]*)"/gs, "$1$2$3");
    scanner.documents.push({ redirect, delimiter, quoted: delimiter !== written, owners: [] });
  }
  return redirect;
}

/** Reads an optional subscript with `=` or `+=`. It moves nothing when they are not there. */
function readTarget(scanner: Scanner): Omit<ArrayItem, "value"> | undefined {
  const start = scanner.at;
  const subscript = readSubscript(scanner);
  const operator = scanner.match(/\+?=/y)?.[0];
  if (operator) return { subscript, append: operator === "+=" };
  scanner.at = start;
}

/** A value may be empty, and may start with `#`. */
function readValue(scanner: Scanner): ArrayItem["value"] {
  if (scanner.peek(/[ \t]/y)) return [];
  const hashes = scanner.match(/#+/y)?.[0];
  return hashes
    ? [{ kind: "text", text: hashes, quoted: true }, ...readValue(scanner)]
    : readWord(scanner);
}

function readItems(scanner: Scanner): ArrayItem[] {
  const items: ArrayItem[] = [];
  for (skipNewlines(scanner); !scanner.take(")"); skipNewlines(scanner)) {
    const target = scanner.next === "[" ? readTarget(scanner) : undefined;
    items.push({
      append: false,
      ...target,
      value: target ? readValue(scanner) : expectWord(scanner),
    });
  }
  return items;
}

function readAssignment(scanner: Scanner): Assignment | undefined {
  const start = scanner.at;
  const name = scanner.match(/[A-Za-z_]\w*/y)?.[0];
  const target = name && readTarget(scanner);
  if (!target) {
    scanner.at = start;
    return undefined;
  }
  const items = scanner.take("(") ? readItems(scanner) : undefined;
  return { name, ...target, items, value: items ? [] : readValue(scanner) };
}

export function readSimpleCommand(scanner: Scanner): SimpleCommand {
  const { line, at } = scanner;
  const command: SimpleCommand = {
    kind: "simple",
    line,
    source: "",
    assignments: [],
    words: [],
    redirects: [],
  };
  const { assignments, words, redirects } = command;
  let end = at;
  while (true) {
    const redirect = readRedirect(scanner);
    const mayAssign = words.length === 0 || DECLARERS.includes(plainText(words[0]) ?? "");
    const assignment = !redirect && mayAssign && readAssignment(scanner);
    if (redirect) {
      redirects.push(redirect);
    } else if (assignment) {
      (words.length === 0 ? assignments : words).push(assignment);
    } else {
      const word = readWord(scanner);
      if (word.length === 0) break;
      words.push(word);
    }
    end = scanner.at;
  }
  if (assignments.length + words.length + redirects.length === 0) scanner.unexpected();
  command.source = scanner.source.slice(at, end);
  return command;
}

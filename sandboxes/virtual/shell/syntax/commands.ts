// Lists, pipelines and compound commands.
import { readCondition } from "./conditions.ts";
import type { Scanner } from "./scanner.ts";
import { readRedirect, readSimpleCommand, skipNewlines, takeNewline } from "./simple.ts";
import type { CaseClause, Command, FunctionDefinition, Redirect, Word } from "./tree.ts";
import { expectWord, readDoubleParentheses, readExpression, readWord } from "./words.ts";

const CLOSERS = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];
const FUNCTION_HEAD = /([^\s|&;()<>'"`$=\\]+)[ \t]*\([ \t]*\)/y;
const SEMICOLON = /;(?![;&])/y;
const ALL_ARGUMENTS: Word = [{ kind: "parameter", quoted: true, name: "@", all: "@" }];
const ERRORS_TO_OUTPUT: Redirect = {
  operator: ">&",
  fd: 2,
  target: [{ kind: "text", text: "1", quoted: false }],
};

/** The words that the grammar reserves. */
export const KEYWORDS: readonly string[] = [
  ...CLOSERS,
  ..."if for select while until case in function time ! { [[ ]]".split(" "),
];

function expect(scanner: Scanner, word: string): void {
  if (!scanner.takeWord(word)) scanner.unexpected();
}

function listOf(commands: Command[]): Command {
  return commands.length === 1 ? commands[0] : { kind: "list", commands };
}

function atListEnd(scanner: Scanner): boolean {
  return CLOSERS.includes(scanner.peekWord()) || scanner.peek(/$|\)|;[;&]/y) !== null;
}

/** Reads commands up to a word or an operator that closes a construct. */
export function readList(scanner: Scanner, { oneLine = false } = {}): Command {
  const commands: Command[] = [];
  for (skipNewlines(scanner); !atListEnd(scanner); skipNewlines(scanner)) {
    const start = scanner.at;
    const body = readChain(scanner);
    const source = scanner.source.slice(start, scanner.at).trim();
    const inBackground = scanner.take("&");
    const isSeparated = inBackground || scanner.match(SEMICOLON);
    commands.push(inBackground ? { kind: "background", body, source } : body);
    const endsLine = takeNewline(scanner);
    if (oneLine && endsLine) return listOf(commands);
    if (!endsLine && !isSeparated) break;
  }
  if (oneLine && scanner.next !== "") scanner.unexpected();
  return listOf(commands);
}

/** Reads a list that must have a command, and then `closer`. */
function readBody(scanner: Scanner, closer?: string): Command {
  const body = readList(scanner);
  if (body.kind === "list" && body.commands.length === 0) scanner.unexpected();
  if (closer) expect(scanner, closer);
  return body;
}

function readChain(scanner: Scanner): Command {
  const first = readPipeline(scanner);
  const rest: { operator: string; command: Command }[] = [];
  for (let match; (match = scanner.match(/&&|\|\|/y));) {
    skipNewlines(scanner);
    rest.push({ operator: match[0], command: readPipeline(scanner) });
  }
  return rest.length === 0 ? first : { kind: "chain", first, rest };
}

function readPipeline(scanner: Scanner): Command {
  const kind = scanner.takeWord("!") ? "not" : scanner.takeWord("time") ? "time" : undefined;
  if (kind) {
    const portable = kind === "time" && scanner.takeWord("-p");
    const isAlone = scanner.peekWord() === "" && scanner.peek(/$|[;\n]/y);
    const body = isAlone ? listOf([]) : scanner.nested(() => readPipeline(scanner));
    return kind === "time" ? { kind, body, portable } : { kind, body };
  }
  const stages = [readCommand(scanner)];
  for (let match; (match = scanner.match(/\|&|\|(?!\|)/y));) {
    if (match[0] === "|&") {
      const last = stages.pop()!;
      stages.push(
        "redirects" in last
          ? { ...last, redirects: [...last.redirects, ERRORS_TO_OUTPUT] }
          : { kind: "redirected", body: last, redirects: [ERRORS_TO_OUTPUT] },
      );
    }
    skipNewlines(scanner);
    stages.push(readCommand(scanner));
  }
  return stages.length === 1 ? stages[0] : { kind: "pipeline", stages };
}

function readCommand(scanner: Scanner): Command {
  scanner.expandAliases();
  return scanner.nested(() =>
    readCompound(scanner) ?? readFunction(scanner) ?? readSimpleCommand(scanner)
  );
}

function readFunction(scanner: Scanner): Command | undefined {
  const hasKeyword = scanner.takeWord("function");
  const word = scanner.peekWord();
  const head = scanner.match(FUNCTION_HEAD);
  if (!head && !hasKeyword) return undefined;
  if (!head && !(word && scanner.take(word))) scanner.unexpected();
  skipNewlines(scanner);
  const start = scanner.at;
  const earlier = [...scanner.documents];
  const body = readCompound(scanner) ?? scanner.unexpected();
  const source = `${word} () ${scanner.source.slice(start, scanner.at).trimEnd()}`;
  const definition: FunctionDefinition = { kind: "function", name: word, body, source };
  for (const document of scanner.documents) {
    if (!earlier.includes(document)) document.owners.push(definition);
  }
  return definition;
}

function readCompound(scanner: Scanner): Command | undefined {
  const body = readConstruct(scanner);
  if (!body) return undefined;
  const redirects: Redirect[] = [];
  for (let redirect; (redirect = readRedirect(scanner));) redirects.push(redirect);
  return redirects.length === 0 ? body : { kind: "redirected", body, redirects };
}

function readConstruct(scanner: Scanner): Command | undefined {
  const word = scanner.peekWord();
  const { at, line } = scanner;
  const place = () => ({ line, source: scanner.source.slice(at, scanner.at) });
  const expression = readDoubleParentheses(scanner);
  if (expression) return { kind: "arithmetic", expression, ...place() };
  if (scanner.take("(")) {
    const body = readBody(scanner);
    return scanner.take(")")
      ? { kind: "subshell", body, ...place(), line: scanner.line }
      : scanner.unexpected();
  }
  if (CLOSERS.includes(word)) scanner.unexpected();
  if (word === "coproc") scanner.fail("coproc is not supported here; use a pipeline, or files");
  if (!["{", "if", "for", "select", "case", "while", "until", "[["].includes(word)) {
    return undefined;
  }
  scanner.take(word);
  if (word === "{") return { kind: "list", commands: [readBody(scanner, "}")] };
  if (word === "if") return readIf(scanner);
  if (word === "for" || word === "select") return readFor(scanner, word);
  if (word === "case") return readCase(scanner);
  if (word === "[[") {
    const condition = readCondition(scanner);
    expect(scanner, "]]");
    return { kind: "conditional", condition, ...place() };
  }
  const test = readBody(scanner, "do");
  return { kind: "while", until: word === "until", test, body: readBody(scanner, "done") };
}

function readIf(scanner: Scanner): Command {
  const test = readBody(scanner, "then");
  const body = readBody(scanner);
  let otherwise: Command | undefined;
  if (scanner.takeWord("elif")) otherwise = scanner.nested(() => readIf(scanner));
  else if (scanner.takeWord("else")) otherwise = readBody(scanner, "fi");
  else expect(scanner, "fi");
  return { kind: "if", test, body, otherwise };
}

function readLoopBody(scanner: Scanner): Command {
  scanner.skipBlanks();
  scanner.match(SEMICOLON);
  skipNewlines(scanner);
  if (scanner.takeWord("{")) return readBody(scanner, "}");
  expect(scanner, "do");
  return readBody(scanner, "done");
}

function readFor(scanner: Scanner, kind: "for" | "select"): Command {
  const { line } = scanner;
  const name = scanner.peekWord();
  if (kind === "for" && scanner.take("((")) {
    const [start, test, step] = [";", ";", "))"].map((end) => {
      scanner.match(/\s*/y);
      const expression = readExpression(scanner, ";)");
      return scanner.take(end) ? expression : scanner.unexpected();
    });
    return { kind: "count", start, test, step, body: readLoopBody(scanner) };
  }
  if (!/^[A-Za-z_]\w*$/.test(name)) scanner.unexpected();
  scanner.take(name);
  skipNewlines(scanner);
  const words: Word[] = [];
  const hasWords = scanner.takeWord("in");
  const start = scanner.at;
  if (!hasWords) words.push(ALL_ARGUMENTS);
  else for (let word; (word = readWord(scanner)).length > 0;) words.push(word);
  const head = hasWords ? scanner.source.slice(start, scanner.at).trim() : '"$@"';
  return { kind, line, head, name, words, body: readLoopBody(scanner) };
}

function readCase(scanner: Scanner): Command {
  const { line, at } = scanner;
  const subject = expectWord(scanner);
  const head = scanner.source.slice(at, scanner.at).trim();
  const clauses: CaseClause[] = [];
  skipNewlines(scanner);
  expect(scanner, "in");
  for (skipNewlines(scanner); !scanner.takeWord("esac"); skipNewlines(scanner)) {
    const patterns: Word[] = [];
    scanner.take("(");
    do {
      patterns.push(expectWord(scanner));
      scanner.skipBlanks();
    } while (scanner.take("|"));
    if (!scanner.take(")")) scanner.unexpected();
    const body = readList(scanner);
    const terminator = scanner.match(/;;&|;;|;&/y)?.[0];
    if (!terminator && scanner.peekWord() !== "esac") scanner.unexpected();
    clauses.push({ patterns, body, terminator: terminator ?? ";;" });
  }
  return { kind: "case", line, head, subject, clauses };
}

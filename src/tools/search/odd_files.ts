// ripgrep says nothing of two kinds of text file. Of one that is not UTF-8 it matches only the
// ASCII, and one with a NUL byte it takes for binary.
import { fromBase64 } from "../../core/bytes.ts";
import { EncodingError, SAMPLE_BYTES, TextFileDecoder } from "../../core/decode.ts";
import { messageOf } from "../../core/errors.ts";
import { quote } from "../../core/quote.ts";
import { type Ripgrep, ripgrepOf } from "./ripgrep.ts";

const HEADS_PER_COMMAND = 50;

export interface OddFiles {
  notUtf8: string[];
  /** UTF-8 text with a stray NUL, which ripgrep searches only when it is named. */
  withNul: string[];
}

/** The first bytes of each file. */
async function headsOf({ sandbox, searcher }: Ripgrep, paths: string[]): Promise<Uint8Array[]> {
  const heads: Uint8Array[] = [];
  for (let at = 0; at < paths.length; at += HEADS_PER_COMMAND) {
    const commands = paths.slice(at, at + HEADS_PER_COMMAND)
      .map((path) => `command head -c ${SAMPLE_BYTES} < ${quote(path)} | command base64; echo .`);
    const output = await searcher.run(sandbox, commands.join("\n"));
    heads.push(...output.split(".").slice(0, -1).map(fromBase64));
  }
  return heads;
}

function problemAtStart(head: Uint8Array): EncodingError | undefined {
  try {
    const decoder = new TextFileDecoder();
    if (head.length < SAMPLE_BYTES) decoder.end(head);
    else decoder.write(head);
  } catch (error) {
    if (error instanceof EncodingError) return error;
    throw error;
  }
}

async function sortOut(ripgrep: Ripgrep, odd: string[]): Promise<OddFiles> {
  // Most binary files show by three NULs in a row, which even UTF-16 never has.
  const binary = new Set(await ripgrep.filesWith(["-e", "\\x00{3}"], odd));
  const rest = odd.filter((path) => !binary.has(path));
  const invalid = new Set(await ripgrep.filesWith(["-v", "-e", "^.*$"], rest));
  const found: OddFiles = { notUtf8: [], withNul: [] };
  (await headsOf(ripgrep, rest)).map(problemAtStart).forEach((problem, at) => {
    if (problem?.isBinary) return;
    found[problem || invalid.has(rest[at]) ? "notUtf8" : "withNul"].push(rest[at]);
  });
  return found;
}

/**
 * Finds them at or below `root`, without reading whole files through the sandbox. Where the sandbox
 * lacks ripgrep it finds none, because {@linkcode Ripgrep} then sees each file as it copies it.
 */
export async function findOddFiles(
  ripgrep: Ripgrep,
  root: string,
  isWanted: (path: string) => boolean,
): Promise<OddFiles> {
  const none = { notUtf8: [], withNul: [] };
  if (!ripgrepOf(ripgrep.sandbox)) return none;
  try {
    // No class matches a byte that is not UTF-8.
    const odd = await ripgrep.filesWith(["-v", "-e", "^[^\\x00]*$"], [root]);
    return await sortOut(ripgrep, odd.filter(isWanted));
  } catch (error) {
    ripgrep.searcher.signal.throwIfAborted();
    ripgrep.searcher.warn(messageOf(error));
    return none;
  }
}

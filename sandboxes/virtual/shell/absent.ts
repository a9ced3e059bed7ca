// What to tell a script that calls a well-known tool which is not here.
import { CommandError, Unsupported } from "../process/process.ts";

type Advice = [names: string, advice: string][];

/** Data that was meant to pass through one of these is wrong, so the whole call fails. */
const FILTERS: Advice = [
  ["perl ruby php lua", "use python3, awk or sed"],
  ["xan mlr csvcut csvlook csvstat csvsql datamash duckdb", "use sql, awk --csv or python3"],
  ["csvjson in2csv xlsx2csv ssconvert parquet-tools", "use table"],
  ["xmllint xmlstarlet", "use python3 or awk"],
  ["gnuplot vl2png vl2svg vl-convert", "use chart"],
  ["pandoc markitdown docx2txt antiword pdftohtml", "use to-markdown"],
  ["pdftocairo pdfimages mutool", "use pdftotext, or pdftoppm -png"],
  ["tesseract ocrmypdf", "there is no OCR here; read the page as an image, from pdftoppm -png"],
  ["b2sum dc cal openssl pr sdiff", "use python3"],
  ["curl", "this sandbox has no network"],
  ["wget", "use curl, which exists if this sandbox has a network"],
  ["bzip2 bunzip2 xz unxz zstd 7z", "use gzip or zip"],
  ["zdiff zless zmore", "pipe from zcat"],
  ["mkfifo parallel flock", "use files, xargs or &"],
  ["enable", "use command or builtin"],
  ["python python3 js-exec node", "it is turned off in this sandbox"],
];

/** Scripts try these and go on without them, as on any machine that lacks them. */
const OTHERS: Advice = [
  ["git gh hg svn", "there is no version control here; use cp -r, diff and patch"],
  ["npm npx yarn pnpm bun deno tsc tsx", "no package can be installed; run scripts with js-exec"],
  ["apt apt-get apk yum dnf brew conda uv pipx poetry", "nothing can be installed here"],
  ["pytest", "use python3 -m unittest"],
  ["sudo su doas", "there is one user; run the command without it"],
  ["make cmake gcc g++ cc clang go cargo rustc java javac docker", "use bash, python3 or js-exec"],
  ["ssh scp nc ping dig nslookup", "this sandbox has no sockets"],
  ["vi vim nano emacs ed less more", "there is no terminal; use cat, sed -i or a here-document"],
  ["ps top pgrep pkill killall lsof", "use jobs and kill"],
  ["free ulimit times", "the application sets the limits; df shows the room for files"],
  ["man help info history", "try COMMAND --help, or compgen -c for the commands"],
  ["whereis", "use command -v"],
  ["rsync", "use cp -a"],
  ["fd fdfind locate ag ack", "use find or rg"],
];

function adviceIn(list: Advice, name: string): string | undefined {
  return list.find(([names]) => names.split(" ").includes(name))?.[1];
}

/** The error for a command that does not exist. */
export function notFound(name: string): CommandError {
  const message = `${name}: command not found`;
  const wayRound = adviceIn(FILTERS, name);
  if (wayRound) return new Unsupported(`${message}; ${wayRound}`, 127);
  const advice = adviceIn(OTHERS, name);
  return new CommandError(advice ? `${message}; ${advice}` : message, 127);
}

/** Options of one {@linkcode Sandbox.exec} call. */
export interface ExecOptions {
  /** Milliseconds after which the command is stopped and reported as `interrupted`. */
  timeout?: number;
  /** The directory for this call only. The shell's own directory stays where it was. */
  cwd?: string;
  /** Stops the command, which is then reported as `interrupted`. */
  signal?: AbortSignal;
  /** Gets the script's unhandled failures at its end, in a sandbox that keeps track of them. */
  onFailures?(failures: readonly Failure[]): void;
}

/** Options of one {@linkcode Sandbox.execStreaming} call. */
export interface StreamingOptions extends Pick<ExecOptions, "cwd" | "signal"> {
  /** Gets the exact bytes as they come. */
  onOutput(stream: "stdout" | "stderr", bytes: Uint8Array): void;
}

/** Something that went wrong, or a message on standard error, that the script did not handle. */
export interface Failure {
  /** The command as it was written, or the tool's name. */
  command?: string;
  /** What it said, shortened. It may be empty. */
  message: string;
  /** Its status, if that is known. */
  exitCode?: number;
}

/** What a command printed, and how it ended. */
export interface ExecResult {
  /** Standard output, decoded as UTF-8. Other bytes show as U+FFFD. */
  stdout: string;
  /** Standard error, decoded as UTF-8. */
  stderr: string;
  /** Zero for success. Never zero when `interrupted` is set. */
  exitCode: number;
  /** How long the command ran. */
  durationMs: number;
  /** Whether a timeout, an abort signal or the step budget ended the command. */
  interrupted: boolean;
}

/** What a command can learn of the {@linkcode Sandbox.exec} call that it is a part of. */
export interface ScriptState {
  /** The whole script. */
  readonly source: string;
  /** What has gone wrong so far, at any depth, oldest first. */
  failures(): Failure[];
  /** The jobs that are still running beside the command. */
  unfinished(): string[];
}

/**
 * One call of a {@linkcode HostCommand}.
 * @internal
 */
export interface HostCommandCall {
  /** The arguments after the command's name. */
  args: readonly string[];
  /** The directory that the command runs in. */
  cwd: string;
  /** Whether a pipe or a redirection feeds standard input, and no command has read from it yet. */
  hasFreshStdin: boolean;
  /** Takes all of standard input. */
  readStdin(): Uint8Array;
  /** Prints at once, so that the text is kept even if the command is then stopped. */
  print(text: string, stream?: "stdout" | "stderr"): void;
  /** Reads a file, relative to `cwd`. */
  readBytes(path: string): Promise<Uint8Array>;
  /** Writes a file, relative to `cwd`, and creates its parent directories. */
  writeBytes(path: string, content: Uint8Array): Promise<void>;
  /** Fires when the command is stopped. */
  signal: AbortSignal;
  /** The script that the command is part of. */
  script: ScriptState;
}

/**
 * What a {@linkcode HostCommand} prints, and its exit code (zero when absent).
 * @internal
 */
export interface HostCommandResult {
  /** Standard output. */
  stdout?: string | Uint8Array | AsyncIterable<Uint8Array>;
  /** Standard error. Any text here holds back `send`. */
  stderr?: string;
  /** Text for standard error that is no sign of trouble, and holds nothing back. */
  notice?: string;
  /** Zero for success. */
  exitCode?: number;
}

/** A function of the application that the shell runs as a command. */
export type HostCommand = (call: HostCommandCall) => Promise<HostCommandResult>;

/**
 * What can be read of a document.
 * @internal
 */
export interface DocumentText {
  /** Its text, with headings, lists and tables. */
  markdown: string;
  /** How many pages or slides it has. */
  pageCount?: number;
  /** What was chosen, or left out at no loss of text. */
  notes: string[];
  /** What text is missing, such as that of a scanned page. */
  gaps: string[];
}

/**
 * A place where an agent runs commands and keeps files.
 *
 * A custom sandbox needs the first seven members. The optional ones replace slower fallbacks that
 * go through `exec`.
 */
export interface Sandbox {
  /** Runs a bash command. A command that fails or is stopped resolves, with a non-zero code. */
  exec(command: string, options?: ExecOptions): Promise<ExecResult>;
  /** Reads a text file. Rejects when it is missing, or its text is not UTF-8 and has no BOM. */
  readFile(path: string): Promise<string>;
  /** Writes a file as UTF-8, and creates its parent directories. */
  writeFile(path: string, content: string): Promise<void>;
  /** Lists the names in a directory. */
  readDir(path: string): Promise<string[]>;
  /** Whether a file or directory is at `path`. */
  fileExists(path: string): Promise<boolean>;
  /** Whether a directory is at `path`. */
  isDirectory(path: string): Promise<boolean>;
  /** Releases the sandbox. */
  destroy(): Promise<void>;

  /** The id by which the sandbox can be reopened. */
  readonly id?: string;
  /** The path of ripgrep inside the sandbox. */
  rgPath?: string;
  /** The directory that the shell started in. */
  readonly workingDirectory?: string;
  /** The directory that the shell is in now. Relative paths resolve against it. */
  readonly cwd?: string;
  /** The commands that exist here, where that is a closed list. */
  readonly commands?: readonly string[];
  /** What `python3` can import besides its standard library, where `commands` is a closed list. */
  readonly pythonPackages?: readonly string[];
  /** Runs a command beside any others, in a copy of the shell, and gives its exit code. */
  execStreaming?(command: string, options: StreamingOptions): Promise<number>;
  /** Reads a file's exact bytes. */
  readBytes?(path: string): Promise<Uint8Array>;
  /** Writes exact bytes, and creates the parent directories. */
  writeBytes?(path: string, content: Uint8Array): Promise<void>;
  /** Resolves `..` and links. The end of the path need not exist yet. */
  realPath?(path: string): Promise<string>;
  /** A number that grows whenever a file changes, by whatever way. The cache goes by it. */
  revision?(): number;
  /** Counts from 1 in each series. The counts are saved with the workspace. */
  nextNumber?(series: string): number;
  /** What readers have found out about a file, which they need not find again until it changes. */
  memoOf?(path: string): Map<string, string> | undefined;
  /** Reads a PDF, which need not be in a file. Without it, the tools run `pdftotext`. */
  readPdf?(
    content: Uint8Array,
    options?: { lastPage?: number; signal?: AbortSignal },
  ): Promise<DocumentText>;
  /** Makes a function of the application a shell command. */
  defineCommand?(name: string, run: HostCommand): void;
}

// AI SDK 7's `Experimental_SandboxSession`, as structural types.

/** What to run, and where. */
export interface AiCommand {
  /** A bash command. */
  command: string;
  /** Default: the directory that the sandbox started in. */
  workingDirectory?: string;
  /** Variables for this command. */
  env?: Record<string, string>;
  /** Kills the command. The call then rejects with the signal's reason. */
  abortSignal?: AbortSignal;
}

/** What `run` gives. */
export interface AiCommandResult {
  /** Zero for success. */
  exitCode: number;
  /** Standard output. */
  stdout: string;
  /** Standard error. */
  stderr: string;
  /** With `maxOutputLength`, the length of `stdout` before it was cut. */
  stdoutLength?: number;
  /** With `maxOutputLength`, the length of `stderr` before it was cut. */
  stderrLength?: number;
}

/** A command that has been started. */
export interface AiProcess {
  /** Standard output. */
  readonly stdout: ReadableStream<Uint8Array>;
  /** Standard error. */
  readonly stderr: ReadableStream<Uint8Array>;
  /** Resolves when it has ended. */
  wait(): PromiseLike<{ exitCode: number }>;
  /** Ends it. */
  kill(): PromiseLike<void>;
}

/** One path. A relative one starts from the directory that the sandbox started in. */
export interface AiPath {
  /** The path. */
  path: string;
  /** Ends the wait. */
  abortSignal?: AbortSignal;
}

/** What the AI SDK takes as `experimental_sandbox`. What is missing reads as null. */
export interface AiSandbox {
  /** A sentence or two for the model's instructions. */
  readonly description: string;
  /** Runs a command to its end. */
  run(options: AiCommand & { maxOutputLength?: number }): Promise<AiCommandResult>;
  /** Starts a command. With `stdin: true` it rejects, since standard input cannot be kept open. */
  spawn: {
    (options: AiCommand & { stdin: true }): Promise<never>;
    (options: AiCommand & { stdin?: boolean }): Promise<AiProcess>;
  };
  /** Reads a file as a stream. */
  readFile(options: AiPath): Promise<ReadableStream<Uint8Array> | null>;
  /** Reads a file's bytes. */
  readBinaryFile(options: AiPath): Promise<Uint8Array | null>;
  /** Reads a file's text, or a range of lines that counts from 1 and includes its end. */
  readTextFile(
    options: AiPath & { encoding?: string; startLine?: number; endLine?: number },
  ): Promise<string | null>;
  /** Writes a stream, and creates the parent directories. */
  writeFile(options: AiPath & { content: ReadableStream<Uint8Array> }): Promise<void>;
  /** Writes bytes, and creates the parent directories. */
  writeBinaryFile(options: AiPath & { content: Uint8Array }): Promise<void>;
  /** Writes text, and creates the parent directories. */
  writeTextFile(options: AiPath & { content: string; encoding?: string }): Promise<void>;
  /** Describes what a path leads to, through any links. */
  stat(options: AiPath): Promise<{ type: "file" | "directory" | "other"; size: number } | null>;
  /** Lists a directory. Links are not followed. */
  listDirectory(
    options: AiPath,
  ): Promise<{ name: string; type: "file" | "directory" | "symlink" | "other" }[] | null>;
  /** Deletes a file or a link, and tells whether there was one. */
  deleteFile(options: AiPath): Promise<boolean>;
}

// What we ask of GitHub: the files below a folder, and one file's bytes.

/** Options of `fetchSkill` and `fetchSkills`. */
export interface FetchSkillOptions {
  /** A GitHub token, for private repositories and a higher rate limit. */
  token?: string;
  /** A branch, tag or commit. Default: `main`, or else the default branch. */
  ref?: string;
  /** Default: `https://api.github.com`. */
  apiUrl?: string;
  /** Default: `https://raw.githubusercontent.com`. */
  rawUrl?: string;
  /** Serves the files in Git LFS. Default without `rawUrl`: `https://media.githubusercontent.com/media`. */
  lfsUrl?: string;
  /** Replaces the global `fetch`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Cancels the downloads. */
  signal?: AbortSignal;
}

/** An entry of a git tree. */
export interface TreeEntry {
  path: string;
  type: "blob" | "tree" | "commit";
  mode: string;
  sha: string;
  size?: number;
}

interface Tree {
  tree: TreeEntry[];
  truncated?: boolean;
}

class NotFound extends Error {}

const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

function rateLimit({ status, headers }: Response, hasToken: boolean): string | undefined {
  const [wait, reset] = [headers.get("retry-after"), Number(headers.get("x-ratelimit-reset"))];
  const isSpent = headers.get("x-ratelimit-remaining") === "0";
  if (status !== 429 && !(status === 403 && (isSpent || wait))) return undefined;
  const when = wait
    ? `in ${wait} s`
    : reset
    ? `at ${new Date(reset * 1000).toISOString()}`
    : "later";
  const fix = hasToken ? "" : ", or pass a token, which raises the limit from 60 to 5,000 an hour";
  return `GitHub's rate limit is used up. Try again ${when}${fix}.`;
}

/** One repository at one ref. It asks the API for its tree once, however many skills it holds. */
export class Repository {
  readonly #options: FetchSkillOptions;
  #ref: string;
  #whole?: Promise<Tree>;

  constructor(readonly name: string, options: FetchSkillOptions) {
    this.#options = options;
    this.#ref = options.ref ?? "main";
  }

  /** Everything below a folder but its folders, with paths relative to it. */
  async list(folder: string): Promise<TreeEntry[]> {
    const whole = await (this.#whole ??= this.#wholeTree());
    const entries = whole.truncated ? await this.#subtree(folder) : whole.tree
      .filter(({ path }) => path.startsWith(`${folder}/`))
      .map((entry) => ({ ...entry, path: entry.path.slice(folder.length + 1) }));
    return entries.filter(({ type }) => type !== "tree");
  }

  /** Downloads do not count against the API's rate limit. */
  download(path: string): Promise<Uint8Array> {
    return this.#download(this.#options.rawUrl ?? "https://raw.githubusercontent.com", path);
  }

  /** Downloads a file that is kept in Git LFS. */
  async downloadLarge(path: string): Promise<Uint8Array> {
    const { rawUrl, lfsUrl } = this.#options;
    // The token of another host must not go to GitHub's.
    if (rawUrl && !lfsUrl) throw new Error("with `rawUrl`, give `lfsUrl` too");
    return await this.#download(lfsUrl ?? "https://media.githubusercontent.com/media", path);
  }

  async #download(origin: string, path: string): Promise<Uint8Array> {
    const response = await this.#get(origin, encodePath(`${this.name}/${this.#ref}/${path}`));
    return new Uint8Array(await response.arrayBuffer());
  }

  async #wholeTree(): Promise<Tree> {
    try {
      return await this.#tree(this.#ref, "?recursive=1");
    } catch (error) {
      if (!(error instanceof NotFound) || this.#options.ref) throw error;
      return await this.#tree(this.#ref = "HEAD", "?recursive=1");
    }
  }

  async #subtree(folder: string): Promise<TreeEntry[]> {
    let sha: string | undefined = this.#ref;
    for (const name of folder.split("/")) {
      const { tree }: Tree = await this.#tree(sha);
      sha = tree.find(({ path, type }) => path === name && type === "tree")?.sha;
      if (!sha) return [];
    }
    const { tree, truncated } = await this.#tree(sha, "?recursive=1");
    if (truncated) throw new Error(`${this.name}/${folder} has more files than GitHub will list`);
    return tree;
  }

  async #tree(ref: string, query = ""): Promise<Tree> {
    const { apiUrl = "https://api.github.com" } = this.#options;
    const path = `repos/${encodePath(this.name)}/git/trees/${encodeURIComponent(ref)}${query}`;
    return await (await this.#get(apiUrl, path)).json() as Tree;
  }

  async #get(origin: string, path: string): Promise<Response> {
    const { token, signal, fetch: send = fetch } = this.#options;
    const url = `${origin.replace(/\/$/, "")}/${path}`;
    const headers = { "user-agent": "sluice", ...token && { authorization: `Bearer ${token}` } };
    const response = await send(url, { headers, signal });
    if (response.ok) return response;
    await response.body?.cancel();
    if (response.status === 404) {
      throw new NotFound(
        `${url} was not found. Check the name; a private repository needs a token.`,
      );
    }
    throw new Error(
      rateLimit(response, !!token) ?? `GitHub answered ${response.status} for ${url}`,
    );
  }
}

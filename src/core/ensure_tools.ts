import { quote } from "./quote.ts";
import type { Sandbox } from "./sandbox.ts";
import { checkOptionNames } from "./values.ts";

/**
 * A `.tar.gz` with `rg` in its one top folder, as ripgrep's releases have it.
 * @internal
 */
export interface RipgrepArchive {
  /** Where the sandbox downloads it, with curl. */
  url: string;
  /** Its SHA-256 in hex. Nothing is unpacked unless it matches. */
  sha256: string;
}

/** Options of {@linkcode ensureSandboxTools}. */
export interface EnsureToolsOptions {
  /** A mirror, or a build for another platform. Default: ripgrep 14.1.1 from GitHub. */
  ripgrep?: RipgrepArchive;
}

const RELEASE = "https://github.com/BurntSushi/ripgrep/releases/download/14.1.1/ripgrep-14.1.1";
const ARCHIVES: Record<string, RipgrepArchive | undefined> = {
  "Linux x86_64": {
    url: `${RELEASE}-x86_64-unknown-linux-musl.tar.gz`,
    sha256: "4cf9f2741e6c465ffdb7c26f38056a59e2a2544b51f7cc128ef28337eeae4d8e",
  },
  "Linux aarch64": {
    url: `${RELEASE}-aarch64-unknown-linux-gnu.tar.gz`,
    sha256: "c827481c4ff4ea10c9dc7a4022c8de5db34a5737cb74484d62eb94a95841ab2f",
  },
};

const FOLDER = `"\${HOME:-/tmp}/.cache/sluice"`;
const FIND = `command -v rg || command -v ${FOLDER}/rg || { uname -sm; false; }`;
const INSTALL_TIMEOUT_MS = 120_000;

function installScript({ url, sha256 }: RipgrepArchive): string {
  return `(
    set -e
    mkdir -p ${FOLDER}
    work=$(mktemp -d ${FOLDER}/download.XXXXXX); trap 'rm -rf "$work"' EXIT
    curl -fsSL --connect-timeout 10 -o "$work/archive" --url ${quote(url)}
    sum=$(sha256sum < "$work/archive" 2> /dev/null || shasum -a 256 < "$work/archive")
    if [ "\${sum%% *}" != ${quote(sha256.toLowerCase())} ]; then
      echo "the download has the wrong checksum, \${sum%% *}" >&2; exit 1
    fi
    tar -xzf "$work/archive" -C "$work" --strip-components 1
    "$work/rg" --version > /dev/null
    mv "$work/rg" ${FOLDER}/rg
    echo ${FOLDER}/rg
  )`;
}

/**
 * Finds ripgrep in a sandbox, or installs it in `~/.cache/sluice` there, and sets `rgPath`.
 * Rejects when it can do neither. Grep gives the same answers without ripgrep, only more slowly.
 */
export async function ensureSandboxTools(
  sandbox: Sandbox,
  options: EnsureToolsOptions = {},
): Promise<void> {
  checkOptionNames("ensureSandboxTools", options, ["ripgrep"]);
  if (sandbox.commands?.includes("rg")) sandbox.rgPath ??= "rg";
  if (sandbox.rgPath) return;
  let result = await sandbox.exec(FIND);
  if (result.exitCode !== 0) {
    const platform = result.stdout.trim();
    const archive = options.ripgrep ?? ARCHIVES[platform];
    if (!archive) throw new Error(`Could not install ripgrep: no known build for "${platform}"`);
    result = await sandbox.exec(installScript(archive), { timeout: INSTALL_TIMEOUT_MS });
  }
  if (result.exitCode !== 0) throw new Error(`Could not install ripgrep: ${result.stderr.trim()}`);
  sandbox.rgPath = result.stdout.trim();
}

import { toText } from "../core/bytes.ts";
import { isPlainText } from "../core/decode.ts";
import { basename } from "../core/paths.ts";
import { mapPooled } from "../core/pool.ts";
import { checkOptionNames } from "../core/values.ts";
import { checkInsideFolder, type SkillBundle } from "./bundle.ts";
import { type FetchSkillOptions, Repository, type TreeEntry } from "./github.ts";
import { followPointer } from "./lfs.ts";

const SYMLINK = "120000";
const EXECUTABLE = "100755";

function parseReference(ref: string): { repository: string; folder: string } {
  const [, repository, folder] = /^([\w.-]+\/[\w.-]+)\/(.+)$/.exec(ref) ?? [];
  if (!folder) {
    throw new TypeError(`A skill reference is owner/repo/skillName, not ${JSON.stringify(ref)}`);
  }
  checkInsideFolder(ref, ref);
  return { repository, folder };
}

async function findFolder(repository: Repository, name: string): Promise<[string, TreeEntry[]]> {
  const folders = [`skills/${name}`, name];
  for (const folder of folders) {
    const entries = await repository.list(folder);
    if (entries.some(({ path }) => path === "SKILL.md")) return [folder, entries];
  }
  throw new Error(`${repository.name} has no SKILL.md in ${folders.join(" or ")}`);
}

async function download(repository: Repository, name: string): Promise<SkillBundle> {
  const [folder, entries] = await findFolder(repository, name);
  for (const { path, type, mode } of entries) {
    checkInsideFolder(path, name);
    if (type === "blob" && mode !== SYMLINK) continue;
    throw new Error(`${folder}/${path} is a link or a submodule, which a skill bundle cannot hold`);
  }
  const files = await mapPooled(entries, async ({ path, size }) => {
    const bytes = await repository.download(`${folder}/${path}`);
    if (bytes.length !== (size ?? bytes.length)) {
      throw new Error(`${folder}/${path} changed during the download. Try again, or pin \`ref\`.`);
    }
    return [path, await followPointer(repository, `${folder}/${path}`, bytes)] as const;
  });
  const { text = [], binary } = Object.groupBy(
    files,
    ([, bytes]) => isPlainText(bytes) ? "text" : "binary",
  );
  const executables = entries.filter(({ mode }) => mode === EXECUTABLE).map(({ path }) => path);
  return {
    name: basename(folder),
    files: Object.fromEntries(text.map(([path, bytes]) => [path, toText(bytes)])),
    ...binary && { binaryFiles: Object.fromEntries(binary) },
    ...executables.length > 0 && { executables },
  };
}

/** Downloads several skills, by name. It makes one API request for each repository. */
export async function fetchSkills(
  refs: readonly string[],
  options: FetchSkillOptions = {},
): Promise<Record<string, SkillBundle>> {
  checkOptionNames("fetchSkill", options, [
    "token",
    "ref",
    "apiUrl",
    "rawUrl",
    "lfsUrl",
    "fetch",
    "signal",
  ]);
  const wanted = [...new Set(refs)].map(parseReference);
  for (const [name, same] of Map.groupBy(wanted, ({ folder }) => basename(folder))) {
    if (same.length > 1) throw new Error(`Two skills are named "${name}". Fetch them one by one.`);
  }
  const bundles: SkillBundle[] = [];
  for (const [name, skills] of Map.groupBy(wanted, ({ repository }) => repository)) {
    const repository = new Repository(name, options);
    for (const { folder } of skills) bundles.push(await download(repository, folder));
  }
  return Object.fromEntries(bundles.map((bundle) => [bundle.name, bundle]));
}

/**
 * Downloads a skill's whole folder from GitHub. `owner/repo/name` means `skills/name` in that
 * repository, or else `name`, which may be a deeper path.
 */
export async function fetchSkill(ref: string, options?: FetchSkillOptions): Promise<SkillBundle> {
  return Object.values(await fetchSkills([ref], options))[0];
}

// Grep's `glob` and `type`. We apply them ourselves, because ripgrep's types differ by version.
import { expandBraces } from "../../core/glob/braces.ts";
import { compileGlob } from "../../core/glob/path_glob.ts";
import { basename, dirname, relative } from "../../core/paths.ts";
import { asMeant, checkGlob } from "../glob_syntax.ts";

const TYPES: Record<string, string> = {
  "c": "*.{c,h}",
  "cpp c++": "*.{cpp,cc,cxx,hpp,hh,hxx,h,inl}",
  "csharp cs": "*.cs",
  "css": "*.{css,scss}",
  "docker": "*Dockerfile*",
  "elixir": "*.{ex,exs,eex,heex}",
  "haskell": "*.{hs,lhs}",
  "html": "*.{html,htm,ejs}",
  "java": "*.{java,jsp,properties}",
  "js javascript": "*.{js,jsx,mjs,cjs,vue}",
  "kotlin": "*.{kt,kts}",
  "make": "{[Mm]akefile,GNUmakefile,Makefile.*,*.mk,*.mak}",
  "md markdown": "*.{md,markdown,mdx}",
  "perl": "*.{pl,pm,t}",
  "protobuf": "*.proto",
  "py python": "*.{py,pyi}",
  "r": "*.{R,r,Rmd}",
  "ruby": "{*.rb,*.rake,*.gemspec,Gemfile,Rakefile}",
  "rust": "*.rs",
  "scala": "*.{scala,sbt}",
  "sh bash shell": "*.{sh,bash,zsh,ksh}",
  "tf terraform": "*.{tf,tfvars}",
  "ts typescript": "*.{ts,tsx,mts,cts}",
  "xml": "*.{xml,xsd,xsl,xslt,xhtml}",
  "yaml yml": "*.{yaml,yml}",
};

/** Types that are just their extension. */
const EXTENSIONS = "csv dart go graphql json jsonl jsx log lua php rb rs sql svelte swift toml " +
  "tsv tsx txt vue zig";

type Test = (path: string) => boolean;

function byType(type: string): Test {
  const known = Object.entries(TYPES).find(([names]) => names.split(" ").includes(type))?.[1];
  if (known || EXTENSIONS.split(" ").includes(type)) return byGlob(known ?? `*.${type}`, []);
  throw new Error(`The type "${type}" is not known. Use glob instead, such as "*.${type}".`);
}

/** Leaves out what a glob matches, and all that is in a directory that it matches. */
function excluding(glob: string, bases: readonly string[]): Test {
  const matches = byGlob(glob.replace(/\/$/, ""), bases);
  const isKept = (path: string): boolean =>
    path === bases[0] || path === "/" || (!matches(path) && isKept(dirname(path)));
  return isKept;
}

/** As in ripgrep, a glob without `/` goes by the name alone, and `!` turns it round. */
function byGlob(glob: string, bases: readonly string[]): Test {
  if (glob.startsWith("!")) return excluding(glob.slice(1), bases);
  checkGlob(glob);
  // Models also write `*.ts,*.js` and `src/`, with which ripgrep would quietly find nothing.
  const tests = expandBraces(glob).flatMap((one) => one.split(/(?:, ?| )(?=\*)/)).map(
    (one): Test => {
      const matches = compileGlob(asMeant(one).replace(/^\.\//, "").replace(/\/$/, "/**"));
      if (!one.includes("/")) return (path) => matches(basename(path));
      if (one.startsWith("/")) return matches;
      return (path) => bases.some((base) => matches(relative(base, path)));
    },
  );
  return (path) => tests.some((test) => test(path));
}

/** A glob with `/` may start at any of `bases`, the first of which is the searched directory. */
export function fileFilter(
  { glob, type }: { glob?: string | null; type?: string | null },
  bases: readonly string[],
): Test {
  const tests = [...glob ? [byGlob(glob, bases)] : [], ...type ? [byType(type)] : []];
  return (path) => tests.every((test) => test(path));
}

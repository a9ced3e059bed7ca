// How the parts of an xlsx, DOCX or PPTX file refer to each other.
import { readXml, unescapeXml } from "./xml.ts";
import type { ZipArchive } from "./zip.ts";

export interface Relationship {
  /** The last word of its type, such as `worksheet`. */
  type: string;
  /** A path in the archive, or the URL of a link. */
  target: string;
}

/** What a part refers to, by id. With "" for `part`, what the file itself refers to. */
export async function relationshipsOf(
  archive: ZipArchive,
  part: string,
): Promise<Map<string, Relationship>> {
  const path = part.replace(/[^/]*$/, "_rels/$&.rels");
  const relationships = new Map<string, Relationship>();
  if (!archive.has(path)) return relationships;
  await readXml(archive, path, {
    open(name, attributes) {
      if (name !== "Relationship") return;
      const { Id = "", Type = "", Target = "", TargetMode } = attributes();
      const target = unescapeXml(Target);
      archive.meter.reserve(200 + 2 * (Id.length + Type.length + target.length));
      relationships.set(Id, {
        type: Type.slice(Type.lastIndexOf("/") + 1),
        target: TargetMode === "External" ? target : resolve(part, target),
      });
    },
  });
  return relationships;
}

function resolve(part: string, target: string): string {
  const folders = target.startsWith("/") ? [] : part.split("/").slice(0, -1);
  for (const name of target.split("/")) {
    if (name === "..") folders.pop();
    else if (name !== "" && name !== ".") folders.push(name);
  }
  return folders.join("/");
}

/** The path of the first part of a type. */
export function targetOf(
  relationships: Map<string, Relationship>,
  type: string,
): string | undefined {
  return [...relationships.values()].find((one) => one.type === type)?.target;
}

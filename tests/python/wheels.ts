import { zipOf } from "../formats/support.ts";

/** The bytes of a wheel with these files. */
export function wheel(name, files, { requires = [], tag = "py3-none-any" } = {}) {
  const needs = requires.map((line) => `Requires-Dist: ${line}\n`).join("");
  return zipOf({
    ...files,
    [`${name}-1.0.dist-info/METADATA`]: `Name: ${name}\nVersion: 1.0\n${needs}\nName: not this`,
    [`${name}-1.0.dist-info/WHEEL`]: `Wheel-Version: 1.0\nTag: ${tag}\n`,
  });
}

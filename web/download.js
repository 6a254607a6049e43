/** Builds the zip of banrye that a visitor downloads to test programs that a browser can't run. */

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { zipSync } from "fflate";

const FILES = ["start.py", "pyproject.toml", "LICENSE", "README.md", "README.ko.md", "CHANGELOG.md"];
const DIRECTORIES = ["src/banrye", "examples", "docs"];

/**
 * The archive has no top-level directory, since Windows and macOS create one when they extract it.
 * @param {string} repository
 */
export function zipDownload(repository) {
  const listDirectory = (/** @type {string} */ directory) =>
    readdirSync(join(repository, directory), { recursive: true, encoding: "utf8" }).map(
      (name) => `${directory}/${name.replaceAll(sep, "/")}`,
    );
  const names = [...FILES, ...DIRECTORIES.flatMap(listDirectory).sort()].filter(
    (name) => !name.includes("/__pycache__/") && statSync(join(repository, name)).isFile(),
  );
  return zipSync(Object.fromEntries(names.map((name) => [name, readFileSync(join(repository, name))])));
}

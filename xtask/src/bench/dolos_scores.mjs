// Writes Dolos's score for each pair of files in a folder, as a CSV file.
// Takes the folder, the file to write, and optionally the starter's file.
import { readdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { Dolos } from "@dodona/dolos-lib";

/** @type {string[]} */
const [folder, out, starter] = process.argv.slice(2);
const paths = readdirSync(folder).map((name) => join(folder, name));
const report = await new Dolos().analyzePaths(paths, starter);
const rows = report.allPairs().map(({ leftFile, rightFile, similarity }) =>
  [parse(leftFile.path).name, parse(rightFile.path).name, similarity].join());
writeFileSync(out, ["a,b,score", ...rows].join("\n"));

// Builds the bundle that ships in the Python package. With --check, fails if that one is stale.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const BUNDLE = "../src/multifocal/viewer/static/viewer.js";
const MOST_BYTES = 250_000;

const licence = await readFile("node_modules/d3-zoom/LICENSE", "utf8");
const { outputFiles } = await build({
  entryPoints: ["src/index.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".css": "text", ".glsl": "text" },
  banner: { js: `/*! Built from js/. Includes d3-zoom and the D3 modules it uses:\n${licence}*/` },
  write: false,
});
const [{ text, contents }] = outputFiles;

if (contents.length > MOST_BYTES) {
  throw new Error(`The bundle has ${contents.length} bytes, and may have ${MOST_BYTES}.`);
}
if (!process.argv.includes("--check")) {
  await writeFile(BUNDLE, text);
} else if (text !== (await readFile(BUNDLE, "utf8"))) {
  throw new Error("The committed bundle is stale: run `npm run build`.");
}

import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join } from "node:path";
import { build } from "esbuild";

const { version } = JSON.parse(readFileSync("../package.json", "utf8"));

// A service's NAME.worker.ts is a thread's entry point, and lands beside the command as NAME.worker.mjs.
const workers = readdirSync("../services")
  .flatMap((service) =>
    readdirSync(`../services/${service}/src`, { recursive: true }).map((file) =>
      join("../services", service, "src", file),
    ),
  )
  .filter((path) => path.endsWith(".worker.ts"));

// The Kubernetes client imports its 700 generated API files even to read a kubeconfig, which uses none of them.
const withoutGeneratedApi = {
  name: "without-generated-api",
  setup(bundler) {
    const contents = "export let createConfiguration, ServerConfiguration;";
    bundler.onLoad({ filter: /client-node\/dist\/gen\/index\.js$/ }, () => ({ contents }));
  },
};

// To import one of its own modules, Node reads every export, also those that it would load only when used. For node:http
// on Node 24 that is all of its fetch and WebSocket, which take 7 MB. `require` leaves them unread.
const requiringBuiltins = {
  name: "requiring-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) =>
      kind === "import-statement" && isBuiltin(path) ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
  },
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/picket.ts", "src/print-node-flags.ts", ...workers].map((path) => ({
    in: path,
    out: basename(path, ".ts"),
  })),
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  // Each command's import() becomes a chunk, so a process loads only the service that it runs.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.20",
  // Prebuilt native code, which stays a dependency of the package.
  external: ["koffi"],
  // The Kubernetes client brings in this copy of URL, which prints a deprecation warning into the JSON log.
  alias: { "whatwg-url": "node:url" },
  define: { PICKET_VERSION: JSON.stringify(version) },
  banner: {
    js: 'import { createRequire as picketRequire } from "node:module"; const require = picketRequire(import.meta.url);',
  },
  // V8 keeps the text of every loaded chunk in memory, at two bytes a character if one comment is not Latin-1.
  // Names stay, so that stack traces can be read.
  minifyWhitespace: true,
  lineLimit: 120,
  plugins: [withoutGeneratedApi, requiringBuiltins],
  logLevel: "warning",
});

const web = "../services/metrics-api/web";
await build({
  entryPoints: [`${web}/page.tsx`, `${web}/page.css`],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  logLevel: "warning",
});
for (const file of ["index.html", "page.svg"]) copyFileSync(join(web, file), join("dist/web", file));

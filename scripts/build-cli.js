// The command line: a launcher, the program and its most used packages, each with a code cache.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Loaded on need, by most real repositories. From `node_modules`, `yaml` alone would cost as much as a small check. */
const PACKAGES = ['diff', 'picomatch', 're2js', 'valibot', 'yaml'];

/** CommonJS starts without Node's module loader, which is a good part of a small check. */
const common = /** @type {const} */ ({
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
});

/** One function for the launcher to call. @param {import('esbuild').BuildOptions} options */
const buildFunction = (options, preamble = '') =>
  build({
    ...common,
    banner: { js: `${preamble}(function (module, require, __filename, loadPackage, importBundle) {` },
    footer: { js: '})' },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 160,
    legalComments: 'linked',
    ...options,
  });

/** @param {string} name */
function buildPackage(name) {
  const folder = join(root, 'node_modules', name);
  const licence = readdirSync(folder).find((file) => file.startsWith('LICENSE'));
  if (!licence) throw new Error(`The package ${name} has no licence to go with its bundle.`);
  return buildFunction(
    {
      stdin: { contents: `module.exports = require('${name}');`, resolveDir: root },
      outfile: `dist/packages/${name}.cjs`,
    },
    `/*\n${readFileSync(join(folder, licence), 'utf8')}*/\n`,
  );
}

/** Added to some roots, so that they are judged on both sides and gain a finding. */
const ADDED = {
  'aks/main.tf': '# Edited\n',
  'eks/main.tf': '# Edited\n',
  'gke/main.tf': '# Edited\n',
  'modules/pools/main.tf':
    'resource "azurerm_kubernetes_cluster_node_pool" "new" {\n  name = "windows1"\n  os_type = "Windows"\n}\n',
};

/** A cache also notes which functions ran often, and V8 then compiles those to machine code at once. */
const COPIES = 20;

function writeCodeCaches() {
  const scratch = mkdtempSync(join(tmpdir(), 'poolguard-build-'));
  const [base, head, many] = [join(scratch, 'base'), join(scratch, 'head'), join(scratch, 'many')];
  /** @param {string[]} args */
  const run = (...args) =>
    execFileSync(process.execPath, [join(root, 'scripts/write-code-cache.cjs'), ...args], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  try {
    for (const side of [base, head])
      for (const folder of ['examples', 'scripts/warm-up']) cpSync(join(root, folder), side, { recursive: true });
    for (const [path, text] of Object.entries(ADDED)) appendFileSync(join(head, path), text);
    for (let copy = 0; copy < COPIES; copy++)
      cpSync(join(root, 'scripts/warm-up'), join(many, `team${copy}`), { recursive: true });
    for (const folder of [head, many]) run('program', 'check', folder);
    for (const bundles of ['program', 'packages']) run(bundles, 'check', head, '--base', base, '--format', 'json');
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export async function buildCommandLine() {
  // V8 would take an old cache for any source of the same length.
  for (const old of ['program.cjs.cache', 'packages'])
    rmSync(join(root, 'dist', old), { recursive: true, force: true });
  await Promise.all([
    build({
      ...common,
      entryPoints: ['app/cli/launch.ts'],
      outfile: 'dist/cli.cjs',
      define: { BUNDLED_PACKAGES: JSON.stringify(PACKAGES) },
    }),
    // The few small packages that every check loads go in. The others are loaded on need, which esbuild does not follow.
    buildFunction({
      entryPoints: ['app/cli/main.ts'],
      outfile: 'dist/program.cjs',
      // lru-cache takes either clock, for expiry that we do not use, and `performance` is slow to load.
      define: { 'import.meta.url': '__filename', performance: 'Date', KNOWLEDGE_PATH: '"../knowledge"' },
    }),
    ...PACKAGES.map(buildPackage),
  ]);
  writeCodeCaches();
}

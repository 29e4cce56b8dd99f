// Bundles each entry point into one file: Node starts one file far faster than several hundred.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
/** @type {import('esbuild').BuildOptions} */
const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', packages: 'external' };
/** Each of the bot's threads keeps its source in memory. Names stay, for stack traces. */
const compact = { minifyWhitespace: true, lineLimit: 160 };

/** @type {import('esbuild').BuildOptions[]} */
const bundles = [
  { entryPoints: ['lib/index.ts'], outfile: 'dist/index.js', format: 'esm' },
  { entryPoints: ['app/bot/launch.ts'], outfile: 'dist/bot.js', format: 'esm' },
  { entryPoints: ['app/bot/main.ts'], outfile: 'dist/bot-main.js', format: 'esm', ...compact },
  { entryPoints: ['app/bot/isolation/worker.ts'], outfile: 'dist/worker.js', format: 'esm', ...compact },
  { entryPoints: ['app/audit/main.ts'], outfile: 'dist/audit.js', format: 'esm' },
  { entryPoints: ['app/doctor/main.ts'], outfile: 'dist/doctor.js', format: 'esm' },
  {
    entryPoints: ['lib/formats/audit/page/page.ts', 'lib/formats/audit/page/page.css'],
    outdir: 'dist',
    entryNames: 'audit-[name]',
    platform: 'browser',
    target: 'es2022',
    format: 'iife',
  },
  // CommonJS starts without Node's module loader, which is a good part of a small check.
  { entryPoints: ['app/cli/launch.ts'], outfile: 'dist/cli.cjs', format: 'cjs' },
  {
    entryPoints: ['app/cli/main.ts'],
    outfile: 'dist/program.cjs',
    format: 'cjs',
    // The few small packages that every check loads go in. The others are loaded on need, which esbuild does not follow.
    packages: 'bundle',
    // One function for the launcher to call.
    banner: { js: '(function (require, __filename, importBundle) {' },
    footer: { js: '})' },
    minifyWhitespace: true,
    lineLimit: 160,
    legalComments: 'linked',
    // lru-cache takes either clock, for expiry that we do not use, and `performance` is slow to load.
    define: { 'import.meta.url': '__filename', performance: 'Date', KNOWLEDGE_PATH: '"../knowledge"' },
  },
];

await Promise.all(bundles.map((bundle) => build({ ...common, ...bundle })));
const warmUp = ['scripts/write-code-cache.cjs', 'check', 'examples'];
execFileSync(process.execPath, warmUp, { cwd: root, stdio: ['ignore', 'ignore', 'inherit'] });

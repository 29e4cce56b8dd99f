// Bundles each entry point into one file: Node starts one file far faster than several hundred.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildCommandLine } from './build-cli.js';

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
];

await Promise.all(bundles.map((bundle) => build({ ...common, ...bundle })));
await buildCommandLine();

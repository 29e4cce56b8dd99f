// Bundles each entry point into one file: Node starts one file far faster than several hundred.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', packages: 'external' };

const bundles = [
  { entryPoints: ['lib/index.ts'], outfile: 'dist/index.js', format: 'esm' },
  { entryPoints: ['app/bot/main.ts'], outfile: 'dist/bot.js', format: 'esm' },
  { entryPoints: ['app/bot/isolation/worker.ts'], outfile: 'dist/worker.js', format: 'esm' },
  {
    entryPoints: ['app/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    // CommonJS starts without Node's module loader, which is a good part of a small check.
    format: 'cjs',
    define: { 'import.meta.url': '__filename' },
  },
];

await Promise.all(
  bundles
    .filter(({ entryPoints }) => existsSync(root + entryPoints[0]))
    .map((bundle) => build({ ...common, ...bundle })),
);

import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { scratch } from './scratch.js';

const here = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const WATCHER = `
const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(code, options) {
    super(code, options);
    console.error(require('node:path').basename(options.filename), this.cachedDataRejected === false ? 'cached' : 'compiled');
  }
};`;

it('starts the program and the packages that it needs from their code caches', () => {
  const watcher = scratch({ 'watcher.cjs': WATCHER }).path('watcher.cjs');
  const cwd = scratch({
    '.github/poolguard.yml': 'ignore: ["old/**"]\n',
    'main.tf': `resource "azurerm_kubernetes_cluster_node_pool" "win" {
  name    = regex("[a-z]+", "windows-22")
  os_type = "Windows"
}
`,
  }).top;
  const { status, stderr } = spawnSync(process.execPath, ['--require', watcher, here('dist/cli.cjs'), 'check'], {
    cwd,
    encoding: 'utf8',
  });
  const bundles = ['picomatch', 'program', 're2js', 'valibot', 'yaml'];
  expect(stderr.trim().split('\n').sort()).toEqual(bundles.map((name) => `${name}.cjs cached`));
  expect(status).toBe(1);
});

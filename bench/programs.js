import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const bareNode = { name: 'node -e 0', command: [process.execPath, '-e', '0'], succeeds: [0] };

export const floor = (cwd) => ({
  name: 'floor',
  command: [process.execPath, here('floor.cjs'), '.'],
  cwd,
  succeeds: [0],
});

export const poolguard = (cwd, ...flags) => ({
  name: 'poolguard',
  command: [process.execPath, here('../dist/cli.cjs'), 'check', '.', '--format', 'json', ...flags],
  cwd,
  succeeds: [0, 1],
});

/** The peers fetch modules and rules unless there is no network at all. */
const OFFLINE = ['unshare', '--net', '--map-root-user'];

const PEERS = [
  // It exits with 1 when some folder's modules are not installed, after it has checked the others.
  { name: 'tflint', flags: ['--recursive', '--format=json', '--force'], succeeds: [0, 1] },
  {
    name: 'trivy',
    flags: [
      'config',
      '--quiet',
      '--format=json',
      '--misconfig-scanners=terraform',
      '--skip-check-update',
      '--skip-version-check',
      '--disable-telemetry',
      '.',
    ],
    succeeds: [0],
  },
  {
    name: 'checkov',
    flags: ['--directory=.', '--framework=terraform', '--output=json', '--skip-download', '--soft-fail'],
    succeeds: [0],
  },
];

/** Those of the named peers that run here, each with its version. */
export function findPeers(names) {
  return PEERS.filter(({ name }) => names.includes(name)).flatMap(({ name, flags, succeeds }) => {
    const { status, stdout } = spawnSync(OFFLINE[0], [...OFFLINE.slice(1), name, '--version'], { encoding: 'utf8' });
    if (status !== 0)
      console.log(`${name} is left out: it is not on PATH, or \`${OFFLINE.join(' ')}\` does not work here.`);
    const on = (cwd) => ({ name, command: [...OFFLINE, name, ...flags], cwd, succeeds });
    return status === 0 ? [{ name, version: stdout.split('\n')[0], on }] : [];
  });
}

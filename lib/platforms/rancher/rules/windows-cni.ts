import { rancherWindows } from '../../../knowledge/rancher.js';
import { certainlyIncludes, code, defineRule, madeWindows, titleOf, Versions, yamlIn } from '../../../rules/index.js';
import type { Setting } from '../../../rules/index.js';
import { cluster, serverPool, windowsPool } from '../examples.js';
import { clustersV2 } from '../index.js';
import type { RancherCluster } from '../model.js';
import { isUnconditional, windowsPoolOf } from '../quirks/machine-pools.js';

const example = (cni: string) =>
  cluster([`machine_global_config = yamlencode({ cni = "${cni}" })`, serverPool(), windowsPool()]);

export const windowsCni = defineRule({
  id: 'rancher-windows-cni',
  severity: 'error',
  summary: 'An RKE2 cluster with a Windows pool needs Calico, or Flannel on a release that has it.',
  why:
    'With Canal or Cilium the Linux nodes come up, and the Windows agent exits with `unsupported CNI`. Flannel ' +
    'exists from 1.26.14, 1.27.11, 1.28.7 and 1.29.2 on; before that, the servers do not start either.',
  quiet:
    'When `cni` is absent, since Rancher then chooses Calico; when it is `none` or unknown; when a ' +
    '`machine_selector_config` may override it; and for Flannel when the version is unknown. It only warns when ' +
    'the Windows pool may not exist.',
  sources: [
    'https://github.com/rancher/rke2/issues/3316',
    'https://github.com/rancher/rke2/blob/v1.26.14%2Brke2r1/pkg/pebinaryexecutor/pebinary.go',
  ],
  examples: { bad: example('canal'), good: example('calico') },

  subjects: clustersV2,
  *check(cluster) {
    const pool = windowsPoolOf(cluster);
    if (!pool) return;
    const cni = cniOf(cluster);
    const { value = '' } = cni;
    const isUnfit =
      value === 'flannel' ? lacksFlannel(cluster.version) : rancherWindows().linuxOnlyCnis.includes(value);
    if (!isUnfit) return;
    if (certainlyIncludes(cluster.version, 'k3s') || mayBeOverridden(cluster)) return;

    const common = { at: cni, severity: isUnconditional(pool) ? 'error' : 'warning' } as const;
    yield value === 'flannel'
      ? {
          ...common,
          related: [{ at: cluster.version, note: 'This release has no Flannel.' }, madeWindows(pool)],
          message: `${titleOf(pool)} is in a cluster that asks for \`flannel\`, which RKE2 ${code(cluster.version.value ?? '')} does not have.`,
          consequence: 'The plan passes, but neither the servers nor the Windows agents start.',
          help: 'Use at least 1.26.14, 1.27.11, 1.28.7 or 1.29.2, or set `cni: calico`.',
        }
      : {
          ...common,
          related: [madeWindows(pool)],
          message: `${titleOf(pool)} is in a cluster whose CNI is ${code(value)}, which does not run on Windows.`,
          consequence:
            'The plan passes and the Linux nodes come up, but the Windows agent exits with `unsupported CNI`.',
          help: 'Set `cni: calico`. A running cluster cannot change its CNI, so that takes a new cluster.',
        };
  },
});

/** `cni` is a list or a string with commas. Multus only wraps the one that matters. */
function cniOf({ rkeConfig, resource }: RancherCluster): Setting<string> {
  const config = yamlIn(rkeConfig.value('machine_global_config'), resource);
  const [list, text] = [config.strings('cni'), config.string('cni')];
  const written = list.peek ? list.map((items) => items.join()) : text;
  const namesIn = (text: string) => text.split(',').map((name) => name.trim());
  return written.map(namesIn).map((names) => names.filter((name) => name !== 'multus').join());
}

function mayBeOverridden({ rkeConfig, resource }: RancherCluster): boolean {
  const { items, gap } = rkeConfig.list('machine_selector_config');
  const setsCni = items.some((selector) => !yamlIn(selector.value('config'), resource).value('cni').isAbsent);
  return setsCni || (gap !== undefined && items.length === 0);
}

function lacksFlannel({ value = '' }: Setting<string>): boolean {
  const release = /^v?(1\.\d+\.\d+)/.exec(value)?.[1];
  return release !== undefined && Versions.allowedBy(release)?.isCoveredBy(rancherWindows().withFlannel) === false;
}

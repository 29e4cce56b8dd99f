import { gkeNodes } from '../../../knowledge/gke/nodes.js';
import { block, defineRule, file, isWindows, madeWindows, requiringProvider } from '../../../rules/index.js';
import { cluster, IMAGE, nodeConfig, pool } from '../examples.js';
import { isWindowsTaint, writtenTaints } from '../pools.js';
import { tracksEveryTaint, undeclaredTaint } from '../quirks/taints.js';
import { declaredPools } from '../quirks/windows.js';

const taint = (key: string, value: string) =>
  block('taint', `key = "${key}"`, `value = "${value}"`, 'effect = "NO_SCHEDULE"');

const example = (...taints: string[]) =>
  file(
    requiringProvider('hashicorp/google', '~> 4.84'),
    cluster('ip_allocation_policy {}'),
    pool('windows', nodeConfig(IMAGE, ...taints)),
  );

export const windowsTaintDrift = defineRule({
  id: 'gke-windows-taint-drift',
  severity: 'warning',
  summary: 'Before provider 5.0, a Windows pool that declares taints must declare the one that GKE adds.',
  why: 'GKE taints every Windows pool with `node.kubernetes.io/os=windows:NoSchedule`. Provider 4 takes the declared taints for the whole list, and can remove one only by replacing the pool, so every plan does.',
  quiet:
    'When the provider may be 5.0 or later, the pool declares no taints, any of them is unknown, or `ignore_changes` covers them.',
  sources: [
    'https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_5_upgrade',
    'https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/374',
  ],
  examples: {
    bad: example(taint('team', 'payroll')),
    good: example(taint('team', 'payroll'), taint('node.kubernetes.io/os', 'windows')),
  },

  subjects: declaredPools,
  *check(subject) {
    const { resource } = subject;
    if (!tracksEveryTaint(subject) || !isWindows(subject) || !resource.fields.value('node_config.taint').value) return;
    if (writtenTaints(resource).value?.some(isWindowsTaint) !== false) return;
    yield undeclaredTaint(subject, gkeNodes().windows.taint, [madeWindows(subject)]);
  },
});

import { nameOf } from '../../../pools/naming.js';
import { defineRule } from '../../../rules/rule.js';
import type { AksPool } from '../model.js';
import { aksPools } from '../read.js';
import { file, pool, windowsPool } from './examples.js';

const saysWindows = (key: string, value: string | undefined): boolean =>
  /os$/i.test(key) && value?.toLowerCase() === 'windows';

/** What shows that Windows was meant. Most pools here are plain Linux ones, so an unknown sign is no gap. */
function signOfWindows({ fields, labels, taints }: AksPool) {
  const signs = [
    { what: 'a `windows_profile`', at: fields.block('windows_profile').presence },
    { what: 'a label that says Windows', at: labels.map((all) => [...all].some((label) => saysWindows(...label))) },
    {
      what: 'a taint that says Windows',
      at: taints.map((all) => all.some(({ key, value }) => saysWindows(key, value))),
    },
  ];
  return signs.find(({ at }) => at.raw.kind === 'bool' && at.value);
}

const TAINT = 'node_taints = ["os=windows:NoSchedule"]';

export const windowsPoolIsLinux = defineRule({
  id: 'aks-windows-pool-is-linux',
  severity: 'warning',
  summary: 'A pool that is labelled, tainted or set up for Windows has `os_type = "Windows"`.',
  why: 'Without `os_type` a pool is Linux. Every step succeeds, and Windows pods then stay pending or cannot pull their images.',
  quiet: 'When `os_type` or `os_sku` is written, and when only the name suggests Windows.',
  sources: [
    'https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/resources/kubernetes_cluster_node_pool#os_type',
  ],
  examples: { bad: file(pool('win', TAINT)), good: file(windowsPool(TAINT)) },

  subjects: aksPools,
  *check(pool) {
    if (pool.lifetime !== 'own' || !pool.osType.isAbsent || !pool.image.isAbsent) return;
    const sign = signOfWindows(pool);
    if (!sign) return;
    yield {
      at: sign.at,
      related: [{ at: pool.osType, note: `${pool.spell('os_type')} is not set here.` }],
      message: `Pool ${nameOf(pool)} has ${sign.what}, but no ${pool.spell('os_type')}, so its nodes run Linux.`,
      consequence: 'The apply succeeds, and Windows pods then stay pending or cannot pull their images.',
      help: `Set ${pool.spell('os_type')} to \`Windows\`, which replaces the pool if it exists, or to \`Linux\` if that is meant.`,
    };
  },
});

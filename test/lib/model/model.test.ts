import { expect, it } from 'vitest';
import { isPool } from '../../../lib/model/index.js';
import { workloadsOf } from '../../../lib/model/workloads/index.js';
import { besideCluster, exampleContainer } from '../../../lib/rules/workloads/examples.js';
import { reportOn } from '../../support/check.js';

it('tells pools from clusters, and from workloads, which have a cluster too', async () => {
  const verdicts = new Map();
  const rule = {
    id: 'probe',
    severity: 'note',
    subjects: (site) => [...site.clusters, ...site.pools, ...workloadsOf(site)],
    check(subject) {
      verdicts.set(subject.address, isPool(subject));
      return [];
    },
  };
  await reportOn(besideCluster(exampleContainer('nginx')), { rules: [rule] });
  expect(Object.fromEntries(verdicts)).toEqual({
    'azurerm_kubernetes_cluster.main': false,
    'azurerm_kubernetes_cluster.main.default_node_pool': true,
    'azurerm_kubernetes_cluster_node_pool.windows': true,
    'kubernetes_pod_v1.app': false,
  });
});

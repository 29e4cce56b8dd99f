import { versionDistribution } from '../../../../../lib/platforms/rancher/rules/version-distribution.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, ignoring, rke1 } from '../fixtures.js';

const v2 = (version, more = '') => cluster('', { version: `"${version}"`, more });

testRule(versionDistribution, {
  fails: {
    'a bare version': { files: v2('v1.30.4'), at: 'v1.30.4', says: '`v1.30.4+rke2r1`' },
    'an RKE1 version': { files: v2('v1.28.9-rancher1-1'), at: 'rancher1' },
    'an RKE2 version on RKE1': {
      files: rke1('kubernetes_version = "v1.28.9+rke2r1"'),
      at: 'rke2r1',
      says: '`v1.28.9-rancher1-1`',
    },
    'an ignored version': { files: v2('v1.30.4', ignoring('kubernetes_version')), at: 'v1.30.4', severity: 'warning' },
  },
  quiet: {
    'an RKE2 version that may not exist': v2('v1.99.0+rke2r9'),
    K3s: v2('v1.30.4+k3s1'),
    'an empty version': v2(''),
    'an unknown ending': v2('v1.30.4${var.unset}'),
    'an RKE1 version on RKE1': rke1('kubernetes_version = "v1.28.9-rancher1-1"'),
    'an imported cluster': 'resource "rancher2_cluster_v2" "main" {\nname = "main"\nkubernetes_version = "v1.30.4"\n}',
  },
});

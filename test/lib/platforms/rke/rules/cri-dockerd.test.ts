import { criDockerd } from '../../../../../lib/platforms/rke/rules/cri-dockerd.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, locked, requiring, version } from '../fixtures.js';

const V1_24 = version('v1.24.2-rancher1-1');
const inYaml = (value) => `${V1_24}cluster_yaml = yamlencode({ enable_cri_dockerd = ${value} })\n`;

testRule(criDockerd, {
  fails: {
    'no switch': { ...locked('1.3.3', V1_24), at: 'rke_cluster' },
    'a switch that is off': {
      ...locked('1.4.3', `${V1_24}enable_cri_dockerd = false`),
      at: '= false',
      fixed: '= true',
    },
    'an unknown patch': { ...locked('1.4.3', version('v1.26.${var.unset}')), at: 'rke_cluster' },
    'a version that needs it on any release': { files: cluster(V1_24), at: 'rke_cluster' },
    'the default of a release without a list': { ...requiring('>= 1.6.0', ''), at: 'rke_cluster' },
    'a provider upgrade alone': { base: locked('1.3.2', '').files, ...locked('1.3.3', ''), at: '1.3.3' },
    'YAML that an older release ignores': { ...locked('1.4.4', inYaml(true)), at: 'rke_cluster', says: 'is ignored' },
    'YAML that overrules the argument': {
      ...locked('1.5.0', `${inYaml(false)}enable_cri_dockerd = true`),
      at: 'cluster_yaml',
      fixed: 'yamlencode({ enable_cri_dockerd = true })',
    },
    'an ignored version': {
      ...locked('1.4.3', 'lifecycle {\nignore_changes = all\n}'),
      at: 'rke_cluster',
      severity: 'warning',
    },
  },
  quiet: {
    'the switch': locked('1.4.3', `${V1_24}enable_cri_dockerd = true`),
    'an unknown switch': locked('1.4.3', `${V1_24}enable_cri_dockerd = var.unset`),
    'Kubernetes 1.23': locked('1.4.3', version('v1.23.6-rancher1-1')),
    'an unknown minor': locked('1.4.3', version('v1.2${var.unset}')),
    'an older provider': locked('1.3.2', ''),
    'constraints that allow an older default': requiring('>= 1.3.0', ''),
    'the switch in YAML that counts': locked('1.5.0', inYaml(true)),
    'the switch in YAML that may count': requiring('>= 1.4.0', inYaml(true)),
    'unknown YAML': locked('1.5.0', `${V1_24}cluster_yaml = var.unset`),
  },
});

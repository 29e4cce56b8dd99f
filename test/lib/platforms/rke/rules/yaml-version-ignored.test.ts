import { yamlVersionIgnored } from '../../../../../lib/platforms/rke/rules/yaml-version-ignored.js';
import { testRule } from '../../../../support/rule.js';
import { locked, version } from '../fixtures.js';

const inYaml = (value) => `cluster_yaml = <<-YAML\nkubernetes_version: "${value}"\nYAML\n`;
const OLDER = inYaml('v1.25.14-rancher1-1');

testRule(yamlVersionIgnored, {
  fails: {
    'a version other than the default': {
      ...locked('1.4.3', OLDER),
      at: 'kubernetes_version:',
      says: '`v1.26.9-rancher1-1`',
    },
    'an unknown default': { ...locked('1.7.5', OLDER), at: 'kubernetes_version:' },
    'a version in a file': {
      files: {
        ...locked('1.4.3', 'cluster_yaml = file("cluster.yml")').files,
        'cluster.yml': 'nodes: []\nkubernetes_version: v1.25.14-rancher1-1\n',
      },
      at: 'kubernetes_version:',
    },
  },
  quiet: {
    'the default': locked('1.4.3', inYaml('v1.26.9-rancher1-1')),
    'the argument': locked('1.4.3', OLDER + version('v1.25.14-rancher1-1')),
    'an unknown argument': locked('1.4.3', OLDER + version('${var.unset}')),
    'an empty version': locked('1.4.3', inYaml('')),
    'unknown YAML': locked('1.4.3', 'cluster_yaml = var.unset'),
    'the community plugin': locked('0.14.1', OLDER),
  },
});

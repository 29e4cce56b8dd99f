import { expect, test } from 'vitest';
import { unsupportedVersion } from '../../../../../lib/platforms/rke/rules/unsupported-version.js';
import { testRule } from '../../../../support/rule.js';
import { uncheckedIn } from '../../../../support/terraform.js';
import { cluster, locked, requiring, version } from '../fixtures.js';

const V1_27 = version('v1.27.11-rancher1-1');
const LACKED_BY_1_4_0 = version('v1.24.10-rancher4-1');

testRule(unsupportedVersion, {
  fails: {
    'a version of a later release': { ...locked('1.4.3', V1_27), at: 'v1.27.11', says: 'provider to 1.4.4' },
    'a later patch': {
      ...locked('1.4.3', version('v1.25.16-rancher2-1')),
      at: 'v1.25.16',
      says: '`v1.25.14-rancher1-1`',
    },
    'a version that no release has': {
      ...locked('1.4.3', version('v1.26.99-rancher1-1')),
      at: 'v1.26.99',
      says: 'No release',
    },
    'a version with its images': {
      ...locked('1.4.3', `${V1_27}system_images {\nkubernetes = "rancher/hyperkube:v1.27.11-rancher1"\n}`),
      at: 'kubernetes_version',
    },
    'a missing v': { ...locked('1.4.3', version('1.26.9-rancher1-1')), at: '1.26.9', fixed: '"v1.26.9-rancher1-1"' },
    'a malformed version on a release without a list': { ...locked('1.7.5', version('v1.30.5+rke2r1')), at: 'rke2r1' },
    'a malformed version on any release': { files: cluster(version('1.30.5')), at: '1.30.5' },
    'an upgrade to a release that dropped it': {
      base: locked('1.3.5', LACKED_BY_1_4_0).files,
      ...locked('1.4.0', LACKED_BY_1_4_0),
      at: '1.4.0',
      says: 'provider to 1.4.1',
    },
    'a version that no allowed release has': { ...requiring('~> 1.3.0', V1_27), at: 'v1.27.11' },
    'a version that only an older allowed release has': {
      ...requiring('<= 1.4.0', LACKED_BY_1_4_0),
      at: 'v1.24.10',
      severity: 'warning',
    },
  },
  quiet: {
    'a listed version': locked('1.4.4', V1_27),
    'a version of the newest allowed release': requiring('~> 1.4.0', V1_27),
    'a release without a list': locked('1.6.0', version('v1.30.99-rancher1-1')),
    'no version': locked('1.4.3', ''),
    'an empty version': locked('1.4.3', version('')),
    'an unknown version': locked('1.4.3', version('${var.unset}')),
    'the community plugin': locked('0.14.1', version('1.13')),
    'a version in the YAML': locked('1.4.3', 'cluster_yaml = "kubernetes_version: v9"'),
  },
});

test('a release without a list is listed as not checked, on the line of the version', async () => {
  const { files } = locked('1.6.0', version('v1.30.99-rancher1-1'));
  expect(await uncheckedIn(files)).toContain('main.tf:4 Whether RKE provider 1.6.0 accepts');
});

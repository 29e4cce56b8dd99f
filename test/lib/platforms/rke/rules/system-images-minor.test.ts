import { systemImagesMinor } from '../../../../../lib/platforms/rke/rules/system-images-minor.js';
import { testRule } from '../../../../support/rule.js';
import { locked, version } from '../fixtures.js';

const V1_26 = version('v1.26.9-rancher1-1');
const image = (name) => `system_images {\nkubernetes = "${name}"\n}`;
const OLDER = image('rancher/hyperkube:v1.25.14-rancher1');

testRule(systemImagesMinor, {
  fails: {
    'another minor': { ...locked('1.4.3', V1_26 + OLDER), at: 'hyperkube', says: '`v1.25.14-rancher1-1`' },
    'another minor than the default': { ...locked('1.4.3', OLDER), at: 'hyperkube' },
    'an unknown registry': {
      ...locked('1.7.5', V1_26 + image('${var.unset}/hyperkube:v1.30.1-rancher1')),
      at: 'hyperkube',
    },
  },
  quiet: {
    'another patch and registry': locked(
      '1.4.3',
      V1_26 + image('registry.example.com:5000/hyperkube:v1.26.15-rancher1'),
    ),
    'a digest': locked('1.4.3', V1_26 + image('rancher/hyperkube:v1.25.14@sha256:0123')),
    'another kind of tag': locked('1.4.3', V1_26 + image('rancher/hyperkube:latest')),
    'an unknown version': locked('1.4.3', version('v1.2${var.unset}') + OLDER),
    'an unknown default': locked('1.7.5', OLDER),
  },
});

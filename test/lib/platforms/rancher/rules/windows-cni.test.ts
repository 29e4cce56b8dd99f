import { windowsCni } from '../../../../../lib/platforms/rancher/rules/windows-cni.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, dynamicPools, servers, WINDOWS, windows } from '../fixtures.js';

const withCni = (yaml, version = 'v1.32.7+rke2r1', rest = windows) =>
  cluster(`machine_global_config = <<-YAML\n${yaml}\nYAML\n${servers}${rest}`, { version: `"${version}"` });
const selector = (value) => `${windows}\nmachine_selector_config {\nconfig = ${value}\n}`;

testRule(windowsCni, {
  fails: {
    canal: { files: withCni('cni: canal'), at: 'cni: canal' },
    'cilium after multus, in a list': { files: withCni('cni: [multus, cilium]'), at: 'cni:', says: '`cilium`' },
    'canal after multus, with a comma': { files: withCni('cni: multus,canal'), at: 'cni:' },
    yamlencode: {
      files: cluster(`machine_global_config = yamlencode({\ncni = "canal"\nother = var.unset\n})${windows}`),
      at: 'cni =',
    },
    'canal on an unknown version': { files: withCni('cni: canal', '${var.unset}'), at: 'cni:' },
    'canal beside an unknown value': { files: withCni('cni: canal\ntls-san: ["${var.unset}"]'), at: 'cni:' },
    'a selector that sets something else': {
      files: withCni('cni: canal', undefined, selector('"profile: cis"')),
      at: 'cni:',
    },
    'flannel one patch early': { files: withCni('cni: flannel', 'v1.27.10+rke2r1'), at: 'cni:', says: 'does not have' },
    'flannel on 1.25': { files: withCni('cni: flannel', 'v1.25.16+rke2r1'), at: 'cni:' },
    'a pool that may not exist': {
      files: withCni('cni: canal', undefined, dynamicPools('var.unset', WINDOWS)),
      at: 'cni:',
      severity: 'warning',
    },
  },
  quiet: {
    'no cni': withCni('profile: cis'),
    calico: withCni('cni: [multus, calico]'),
    none: withCni('cni: none'),
    'an unknown cni': withCni('cni: ${var.unset}'),
    'no Windows pool': withCni('cni: canal', undefined, ''),
    'the first patch with flannel': withCni('cni: flannel', 'v1.27.11+rke2r1'),
    'flannel on 1.30': withCni('cni: flannel', 'v1.30.0+rke2r1'),
    'flannel on an unknown version': withCni('cni: flannel', '${var.unset}'),
    K3s: withCni('cni: canal', 'v1.32.7+k3s1'),
    'a selector that overrides it': withCni('cni: canal', undefined, selector('"cni: calico"')),
    'a selector in the older form of a map': withCni('cni: canal', undefined, selector('{ cni = "calico" }')),
    'an unknown selector': withCni('cni: canal', undefined, selector('var.unset')),
  },
});

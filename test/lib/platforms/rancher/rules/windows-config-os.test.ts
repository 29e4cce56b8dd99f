import { windowsConfigOs } from '../../../../../lib/platforms/rancher/rules/windows-config-os.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, config, ignoring, locked, pool, servers, uses, WINDOWS, windows, WORKER } from '../fixtures.js';

const using = (vsphere, body = WINDOWS, others = '') =>
  config('vm', vsphere) + cluster(servers + pool('iis', body, uses('vm')) + others);
const BY_LABEL = 'machine_labels = { "cattle.io/os" = "windows" }';

testRule(windowsConfigOs, {
  fails: {
    'no os': { files: using(''), at: 'vsphere_config' },
    'a capital letter': { files: using('os = "Windows"'), at: '"Windows"' },
    'a capital letter in a new config': {
      base: cluster(servers),
      files: using('os = "Windows"'),
      at: '"Windows"',
      fixed: 'os = "windows"',
    },
    'a config that a Linux pool shares': {
      base: cluster(servers),
      files: using('os = "linux"', WINDOWS, pool('apps', WORKER, uses('vm'))),
      at: '"linux"',
      says: 'a config of its own',
    },
    'one config of two pools, once': {
      files: using('', WINDOWS, pool('sql', WINDOWS, uses('vm'))),
      at: 'vsphere_config',
    },
    'legacy creation': { files: using('os = "windows"\ncreation_type = "legacy"'), at: 'legacy' },
    'the label on a provider with the argument': { ...locked('8.0.0', using('', BY_LABEL)), at: 'vsphere_config' },
    'the label on a provider without it': {
      ...locked('7.0.0', using('', BY_LABEL)),
      at: 'vsphere_config',
      severity: 'warning',
      says: 'Upgrade',
    },
    'the label on any provider': { files: using('', BY_LABEL), at: 'vsphere_config', severity: 'warning' },
    'an ignored config': {
      files: using('').replace('generate_name = "nc"', ignoring('vsphere_config')),
      at: 'vsphere_config {',
      severity: 'warning',
    },
  },
  quiet: {
    'the right os': using('os = "windows"\ncreation_type = "template"'),
    'an unknown os': using('os = var.unset'),
    'a Linux pool': using('creation_type = "legacy"', WORKER),
    'no machines': using('', `${WINDOWS}\nquantity = 0`),
    'a config made elsewhere': config('vm', '') + cluster(windows),
    'another driver': config('vm', '', 'azure_config') + cluster(pool('iis', WINDOWS, uses('vm'))),
  },
});

import { windowsCilium } from '../../../../../lib/platforms/aks/rules/windows-cilium.js';
import { testRule } from '../../../../support/rule.js';
import {
  UNKNOWN,
  WINDOWS_ENTRY,
  aksModule,
  avmModule,
  azapiCluster,
  block,
  cluster,
  entry,
  jsonencoded,
  locked,
  pool,
  windows,
} from '../fixtures.js';

const on = (...lines) => cluster(block('network_profile', 'network_plugin = "azure"', ...lines));

testRule(windowsCilium, {
  fails: {
    'the data plane and the policy, once': {
      files: on('network_data_plane = "cilium"', 'network_policy = "cilium"') + windows(),
      at: 'network_data_plane',
    },
    'the old name': { files: locked('3.90.0', on('ebpf_data_plane = "cilium"'), windows()), at: 'ebpf' },
    'a module that keeps the old name': {
      files: aksModule('11.0.0', 'ebpf_data_plane = "cilium"', entry('node_pools', ...WINDOWS_ENTRY)),
      at: 'ebpf',
      says: '`ebpf_data_plane`',
    },
    'the verified module': {
      files: avmModule(
        '0.5.0',
        'network_profile = { network_dataplane = "cilium" }',
        entry('agent_pools', ...WINDOWS_ENTRY),
      ),
      at: 'dataplane',
    },
    'a profile in an azapi body': {
      files: jsonencoded(
        azapiCluster(
          'networkProfile = { networkDataplane = "cilium" }',
          `dnsPrefix = ${UNKNOWN}`,
          'agentPoolProfiles = [{ name = "win", osType = "Windows" }]',
        ),
      ),
      at: 'Dataplane',
    },
  },
  quiet: {
    Calico: on('network_plugin_mode = "overlay"', 'network_policy = "calico"') + windows(),
    'Linux pools': on('network_data_plane = "cilium"') + pool(),
  },
});

import { windowsUnsupportedFeature } from '../../../../../lib/platforms/gke/rules/windows-unsupported-feature.js';
import { testRule } from '../../../../support/rule.js';
import {
  block,
  call,
  classic,
  cluster,
  entry,
  linuxList,
  UNKNOWN,
  WINDOWS,
  windowsList,
  windowsPool,
  withNodes,
} from '../fixtures.js';

const having = (name, ...lines) => withNodes(WINDOWS, block(name, ...lines));
const dynamic = (name, collection, line) =>
  having(`dynamic "${name}"`, `for_each = ${collection}`, block('content', line));
const SYSCTLS = 'node_pools_linux_node_configs_sysctls = { all = { "net.core.somaxconn" = "4096" } }';
const windows = (...lines) => entry('win', WINDOWS, ...lines);

testRule(windowsUnsupportedFeature, {
  fails: {
    'a sandbox': { files: having('sandbox_config', 'type = "GVISOR"'), at: 'GVISOR' },
    "a sandbox in the beta provider's words": {
      files: having('sandbox_config', 'sandbox_type = "gvisor"'),
      at: 'gvisor',
    },
    'a GPU': { files: having('guest_accelerator', 'count = 1'), at: 'count = 1' },
    'confidential nodes': { files: having('confidential_nodes', 'enabled = true'), at: 'enabled' },
    'image streaming': { files: having('gcfs_config', 'enabled = true'), at: 'enabled', severity: 'warning' },
    'image streaming on a new pool': {
      base: cluster(),
      files: having('gcfs_config', 'enabled = true'),
      at: 'enabled',
      severity: 'warning',
      fixed: 'enabled = false',
    },
    'Linux settings': {
      files: having('linux_node_config', 'sysctls = {}', 'cgroup_mode = "CGROUP_MODE_V2"'),
      at: 'cgroup_mode',
      severity: 'warning',
    },
    'ephemeral SSDs': {
      files: having('ephemeral_storage_local_ssd_config', 'local_ssd_count = 2'),
      at: 'local_ssd_count',
      severity: 'warning',
    },
    'too many pods': {
      base: cluster(),
      files: cluster() + windowsPool('max_pods_per_node = 256'),
      at: '256',
      severity: 'warning',
      fixed: 'max_pods_per_node = 110',
    },
    'each setting': {
      files: withNodes(WINDOWS, block('guest_accelerator', 'count = 1'), block('confidential_nodes', 'enabled = true')),
      at: 'count = 1',
      count: 2,
    },
    "an entry's GPU": { files: classic(windowsList(windows('accelerator_count = "1"'))), at: 'accelerator_count' },
    "the module's sandbox for all": {
      files: call('beta-public-cluster', '30.0.0', 'sandbox_enabled = true', windowsList(windows())),
      at: 'sandbox_enabled',
    },
    'sysctls for all of node_pools': {
      files: classic(SYSCTLS, linuxList(entry('app'), windows())),
      at: 'somaxconn',
      severity: 'warning',
    },
    'the pool submodule': {
      files: call('gke-node-pool', '44.0.0', `node_config = {\n${WINDOWS}\nguest_accelerator = { count = 2 }\n}`),
      at: 'count = 2',
    },
  },
  quiet: {
    'a feature that is off': having('gcfs_config', 'enabled = false'),
    'no GPUs': having('guest_accelerator', 'count = 0'),
    'empty Linux settings': having('linux_node_config', 'sysctls = {}', 'cgroup_mode = "CGROUP_MODE_UNSPECIFIED"'),
    'a dynamic block without elements': dynamic('confidential_nodes', '[]', 'enabled = true'),
    'a block that may not be there': UNKNOWN + dynamic('confidential_nodes', 'var.unknown', 'enabled = true'),
    'GPUs that may not be there': UNKNOWN + dynamic('guest_accelerator', 'var.unknown', 'count = 1'),
    'kubelet settings and local SSDs': withNodes(
      WINDOWS,
      'local_ssd_count = 1',
      block('kubelet_config', 'pod_pids_limit = 2048'),
    ),
    'a Linux pool': withNodes(block('guest_accelerator', 'count = 1')),
    'sysctls that windows_node_pools does not get': classic(SYSCTLS, windowsList(windows())),
    'an entry that turns the sandbox off': call(
      'safer-cluster',
      '44.0.0',
      'sandbox_enabled = true',
      windowsList(windows('sandbox_enabled = false')),
    ),
    'a key that only the beta flavours read': classic(windowsList(windows('sandbox_enabled = true'))),
    'a key that the release ignores': call('', '33.0.0', windowsList(windows('enable_confidential_nodes = true'))),
  },
});

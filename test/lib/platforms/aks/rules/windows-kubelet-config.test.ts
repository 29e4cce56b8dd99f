import { windowsKubeletConfig } from '../../../../../lib/platforms/aks/rules/windows-kubelet-config.js';
import { testRule } from '../../../../support/rule.js';
import { WINDOWS_ENTRY, avmModule, block, entry, pool, windows } from '../fixtures.js';

const CONFIG = block('kubelet_config', 'image_gc_high_threshold = 80');

testRule(windowsKubeletConfig, {
  fails: { 'a setting that Windows supports': { files: windows(CONFIG), at: 'kubelet_config' } },
  quiet: {
    'a Linux pool': pool(CONFIG),
    'a block of nulls': windows(block('kubelet_config', 'pod_max_pid = null')),
    'a module on azapi': avmModule(
      '0.8.1',
      entry('agent_pools', ...WINDOWS_ENTRY, 'kubelet_config = { image_gc_high_threshold = 80 }'),
    ),
    'an empty list': windows(block('kubelet_config', 'allowed_unsafe_sysctls = []')),
  },
});

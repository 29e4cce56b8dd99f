import { windowsLinuxOnlySetting } from '../../../../../lib/platforms/aks/rules/windows-linux-only-setting.js';
import { testRule } from '../../../../support/rule.js';
import { UNKNOWN, WINDOWS_ENTRY, aksModule, azapiWindows, block, entry, locked, pool, windows } from '../fixtures.js';

const dynamic = (collection) => block('dynamic "linux_os_config"', `for_each = ${collection}`, block('content'));

testRule(windowsLinuxOnlySetting, {
  fails: {
    linux_os_config: { files: windows(block('linux_os_config', 'swap_file_size_mb = 1')), at: 'linux_os_config' },
    'a message of the day': { files: locked('3.90.0', windows('message_of_the_day = "aGk="')), at: 'message' },
    'a custom authority': { files: windows('custom_ca_trust_enabled = true'), at: 'custom_ca', severity: 'warning' },
    'a Kata runtime': { files: windows('workload_runtime = "KataVmIsolation"'), at: 'Kata', severity: 'warning' },
    "a module's entry": {
      files: aksModule('11.0.0', entry('node_pools', ...WINDOWS_ENTRY, 'linux_os_config = {}')),
      at: 'linux_os_config',
    },
    'an azapi pool': {
      files: azapiWindows('linuxOSConfig = { swapFileSizeMB = 1 }'),
      at: 'linuxOSConfig',
      severity: 'warning',
    },
  },
  quiet: {
    'a Linux pool': pool(block('linux_os_config')),
    'an empty dynamic block': windows(dynamic('[]')),
    'a dynamic block that may be empty': windows(dynamic(UNKNOWN)),
    'settings that are off': windows(
      'message_of_the_day = ""',
      'custom_ca_trust_enabled = false',
      'workload_runtime = "OCIContainer"',
    ),
    'a key that the module does not pass on': aksModule(
      '11.0.0',
      entry('node_pools', ...WINDOWS_ENTRY, 'message_of_the_day = "aGk="'),
    ),
  },
});

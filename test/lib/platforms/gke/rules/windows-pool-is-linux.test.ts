import { windowsPoolIsLinux } from '../../../../../lib/platforms/gke/rules/windows-pool-is-linux.js';
import { testRule } from '../../../../support/rule.js';
import { call, classic, entry, linuxList, osVersion, UNKNOWN, WINDOWS, windowsList, withNodes } from '../fixtures.js';

testRule(windowsPoolIsLinux, {
  fails: {
    'an entry without an image': {
      files: classic(windowsList('\n{ name = "iis" }')),
      at: 'iis',
      says: 'COS_CONTAINERD',
    },
    'an entry from a var file': {
      files: {
        'main.tf': 'variable "pools" {}\n' + call('safer-cluster', '30.0.0', 'windows_node_pools = var.pools'),
        'terraform.tfvars': 'pools = [\n{ name = "iis" },\n]',
      },
      at: 'iis',
    },
    'an entry with only a Windows version, once': {
      files: classic(windowsList('\n{ name = "iis", windows_node_config_os_version = "OS_VERSION_LTSC2022" }')),
      at: 'iis',
    },
    'an entry with a Linux image': {
      files: classic(windowsList(entry('iis', 'image_type = "UBUNTU_CONTAINERD"'))),
      at: 'UBUNTU',
      severity: 'warning',
    },
    'a Windows version on a Linux pool': {
      files: withNodes(osVersion('LTSC2022')),
      at: 'osversion',
      severity: 'warning',
    },
  },
  quiet: {
    'a Windows image': classic(windowsList(entry('iis', WINDOWS))),
    'keys that are not all known': UNKNOWN + classic(windowsList('merge({ name = "iis" }, var.unknown)')),
    'an unknown list': UNKNOWN + classic('windows_node_pools = var.unknown'),
    'an unspecified version': withNodes(osVersion('UNSPECIFIED')),
    'an empty block': withNodes('windows_node_config {}'),
    'a name alone': classic(linuxList(entry('windows'))),
    'a key that the release ignores': call(
      '',
      '36.0.0',
      linuxList(entry('app', 'windows_node_config_os_version = "OS_VERSION_LTSC2022"')),
    ),
  },
});

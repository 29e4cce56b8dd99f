import { windowsVersionDefault } from '../../../../../lib/platforms/gke/rules/windows-version-default.js';
import { testRule } from '../../../../support/rule.js';
import {
  block,
  call,
  classic,
  cluster,
  entry,
  onProvider,
  osVersion,
  UNKNOWN,
  WINDOWS,
  windowsList,
  windowsPool,
  withNodes,
} from '../fixtures.js';

testRule(windowsVersionDefault, {
  fails: {
    'no osversion': { files: withNodes(WINDOWS), at: 'image_type' },
    'an unspecified one': { files: withNodes(WINDOWS, osVersion('UNSPECIFIED')), at: 'image_type' },
    'an old provider': {
      files: onProvider('6.26.0', withNodes(WINDOWS)),
      at: 'image_type',
      says: 'Upgrade the provider to 6.27',
    },
    'a key that the module ignores': {
      files: call(
        '',
        '37.0.0',
        windowsList(entry('win', WINDOWS, 'windows_node_config_os_version = "OS_VERSION_LTSC2022"')),
      ),
      at: 'image_type',
      says: 'Upgrade the module to 37.1',
    },
  },
  quiet: {
    'a chosen version': withNodes(WINDOWS, osVersion('LTSC2019')),
    'a version chosen in the module': classic(
      windowsList(entry('win', WINDOWS, 'windows_node_config_os_version = "OS_VERSION_LTSC2022"')),
    ),
    'an unknown one': UNKNOWN + withNodes(WINDOWS, block('windows_node_config', 'osversion = var.unknown')),
    'GKE 1.37': cluster('min_master_version = "1.37"') + windowsPool(),
    'a Docker image': withNodes('image_type = "WINDOWS_LTSC"'),
  },
});

import { windowsImageUnknown } from '../../../../../lib/platforms/gke/rules/windows-image-unknown.js';
import { testRule } from '../../../../support/rule.js';
import { classic, entry, windowsList, withNodes } from '../fixtures.js';

testRule(windowsImageUnknown, {
  fails: {
    'a year in the name': {
      files: withNodes('image_type = "WINDOWS_LTSC2022_CONTAINERD"'),
      at: 'LTSC2022',
      says: 'windows_node_config.osversion',
    },
    'an entry of the module': {
      files: classic(windowsList(entry('win', 'image_type = "win2022"'))),
      at: 'win2022',
      says: 'windows_node_config_os_version',
      without: ['gke-windows-pool-is-linux'],
    },
  },
  quiet: {
    'mixed case': withNodes('image_type = "Windows_Ltsc_Containerd"'),
    'a Docker image': withNodes('image_type = "WINDOWS_LTSC"'),
    'another unfamiliar name': withNodes('image_type = "CUSTOM_CONTAINERD"'),
  },
});

import { windows2019Unavailable } from '../../../../../lib/platforms/gke/rules/windows-2019-unavailable.js';
import { testRule } from '../../../../support/rule.js';
import {
  classic,
  cluster,
  entry,
  ignore,
  nodes,
  osVersion,
  pool,
  UNKNOWN,
  WINDOWS,
  windowsList,
  windowsPool,
} from '../fixtures.js';

const old = (...lines) => pool('win', nodes(WINDOWS, osVersion('LTSC2019')), ...lines);
const oldEntry = (...lines) =>
  windowsList(entry('win', WINDOWS, 'windows_node_config_os_version = "OS_VERSION_LTSC2019"', ...lines));
const NEW = 'min_master_version = "1.37"';

testRule(windows2019Unavailable, {
  fails: {
    "the pool's own version": { files: cluster() + old('version = "1.38.1-gke.100"'), at: 'osversion', says: '1.38' },
    "the cluster's version": { files: cluster(NEW) + old(), at: 'osversion', severity: 'warning' },
    'an ignored version': {
      files: cluster() + old('version = "1.37"', ignore('version')),
      at: 'osversion',
      severity: 'warning',
    },
    'an upgrade, on its line': {
      base: cluster() + old('version = "1.36"'),
      files: cluster() + old('version = "1.37"'),
      at: '1.37',
    },
    'an entry that the module pins': {
      files: classic('kubernetes_version = "1.37"', oldEntry('auto_upgrade = "false"')),
      at: 'LTSC2019',
    },
    'an entry of a zonal cluster without a channel': {
      files: classic('regional = false', 'release_channel = "UNSPECIFIED"', oldEntry('version = "1.37"')),
      at: 'LTSC2019',
    },
    'an entry that upgrades itself': {
      files: classic('kubernetes_version = "1.37"', oldEntry('version = "1.36"')),
      at: 'LTSC2019',
      severity: 'warning',
    },
  },
  quiet: {
    'a pool pinned to 1.36': cluster(NEW) + old('version = "1.36"'),
    'an unknown pool version': UNKNOWN + cluster(NEW) + old('version = var.unknown'),
    latest: cluster('min_master_version = "latest"') + old(),
    'no osversion': cluster(NEW) + windowsPool('version = "1.37"'),
    'Server 2022': cluster(NEW) + pool('win', nodes(WINDOWS, osVersion('LTSC2022'))),
  },
});

import type { Rule } from '../../../rules/rule.js';
import { duplicatePoolName } from './duplicate-pool-name.js';
import { missingRole } from './missing-role.js';
import { noLinuxWorker } from './no-linux-worker.js';
import { osNeedsProvider8 } from './os-needs-provider-8.js';
import { rke1WindowsNetwork } from './rke1-windows-network.js';
import { versionDistribution } from './version-distribution.js';
import { windowsCni } from './windows-cni.js';
import { windowsConfigOs } from './windows-config-os.js';
import { windowsDriver } from './windows-driver.js';
import { windowsK3s } from './windows-k3s.js';
import { windowsPoolOs } from './windows-pool-os.js';
import { windowsRole } from './windows-role.js';

export const RANCHER_RULES: readonly Rule[] = [
  windowsPoolOs,
  windowsConfigOs,
  osNeedsProvider8,
  windowsRole,
  windowsCni,
  windowsK3s,
  windowsDriver,
  noLinuxWorker,
  rke1WindowsNetwork,
  missingRole,
  duplicatePoolName,
  versionDistribution,
];

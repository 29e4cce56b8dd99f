import type { Rule } from '../../../rules/rule.js';
import { dockerImageType } from './docker-image-type.js';
import { poolOnAutopilot } from './pool-on-autopilot.js';
import { windows2019Unavailable } from './windows-2019-unavailable.js';
import { windowsClusterFeature } from './windows-cluster-feature.js';
import { windowsImageUnknown } from './windows-image-unknown.js';
import { windowsMachineType } from './windows-machine-type.js';
import { windowsNeedsLinuxPool } from './windows-needs-linux-pool.js';
import { windowsNeedsVpcNative } from './windows-needs-vpc-native.js';
import { windowsPoolIsLinux } from './windows-pool-is-linux.js';
import { windowsPoolOrder } from './windows-pool-order.js';
import { windowsSacImage } from './windows-sac-image.js';
import { windowsTaintDrift } from './windows-taint-drift.js';
import { windowsUnsupportedFeature } from './windows-unsupported-feature.js';
import { windowsVersionDefault } from './windows-version-default.js';

export const GKE_RULES: readonly Rule[] = [
  dockerImageType,
  poolOnAutopilot,
  windows2019Unavailable,
  windowsClusterFeature,
  windowsImageUnknown,
  windowsMachineType,
  windowsNeedsLinuxPool,
  windowsNeedsVpcNative,
  windowsPoolIsLinux,
  windowsPoolOrder,
  windowsSacImage,
  windowsTaintDrift,
  windowsUnsupportedFeature,
  windowsVersionDefault,
];

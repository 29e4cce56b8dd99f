import type { Rule } from '../../../rules/rule.js';
import { argumentVersion } from './argument-version.js';
import { autoscalingCounts } from './autoscaling-counts.js';
import { osSkuKubernetesVersion } from './os-sku-kubernetes-version.js';
import { osSkuMismatch } from './os-sku-mismatch.js';
import { osSkuProviderVersion } from './os-sku-provider-version.js';
import { poolNameInvalid } from './pool-name-invalid.js';
import { poolVersionAhead } from './pool-version-ahead.js';
import { rotationName } from './rotation-name.js';
import { spotReplacedEveryApply } from './spot-replaced-every-apply.js';
import { spotSettings } from './spot-settings.js';
import { windowsAdminCredentials } from './windows-admin-credentials.js';
import { windowsArmSize } from './windows-arm-size.js';
import { windowsCilium } from './windows-cilium.js';
import { windowsGen2Size } from './windows-gen2-size.js';
import { windowsKubeletConfig } from './windows-kubelet-config.js';
import { windowsLinuxOnlySetting } from './windows-linux-only-setting.js';
import { windowsNameLength } from './windows-name-length.js';
import { windowsNetworkPlugin } from './windows-network-plugin.js';
import { windowsOsSkuDefault } from './windows-os-sku-default.js';
import { windowsOutboundNat } from './windows-outbound-nat.js';
import { windowsPoolIsLinux } from './windows-pool-is-linux.js';
import { windowsSystemPool } from './windows-system-pool.js';

export const AKS_RULES: readonly Rule[] = [
  argumentVersion,
  autoscalingCounts,
  osSkuKubernetesVersion,
  osSkuMismatch,
  osSkuProviderVersion,
  poolNameInvalid,
  poolVersionAhead,
  rotationName,
  spotReplacedEveryApply,
  spotSettings,
  windowsAdminCredentials,
  windowsArmSize,
  windowsCilium,
  windowsGen2Size,
  windowsKubeletConfig,
  windowsLinuxOnlySetting,
  windowsNameLength,
  windowsNetworkPlugin,
  windowsOsSkuDefault,
  windowsOutboundNat,
  windowsPoolIsLinux,
  windowsSystemPool,
];

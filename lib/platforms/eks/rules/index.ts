import type { Rule } from '../../../rules/rule.js';
import { amiArchitecture } from './ami-architecture.js';
import { amiKubernetesVersion } from './ami-kubernetes-version.js';
import { blankImage } from './blank-image.js';
import { customImageNoBootstrap } from './custom-image-no-bootstrap.js';
import { ignoredKey } from './ignored-key.js';
import { launchTemplateConflict } from './launch-template-conflict.js';
import { noLinuxNodes } from './no-linux-nodes.js';
import { platformMismatch } from './platform-mismatch.js';
import { replacementNameClash } from './replacement-name-clash.js';
import { scalingBounds } from './scaling-bounds.js';
import { userDataFormat } from './user-data-format.js';
import { windowsEditionSwapped } from './windows-edition-swapped.js';
import { windowsInstanceType } from './windows-instance-type.js';
import { windowsIpam } from './windows-ipam.js';
import { windowsIpv6 } from './windows-ipv6.js';
import { windowsNodeAuth } from './windows-node-auth.js';
import { windowsPlatformDefault } from './windows-platform-default.js';
import { windowsRootVolume } from './windows-root-volume.js';
import { windowsVpcController } from './windows-vpc-controller.js';

export const EKS_RULES: readonly Rule[] = [
  amiArchitecture,
  amiKubernetesVersion,
  blankImage,
  customImageNoBootstrap,
  ignoredKey,
  launchTemplateConflict,
  noLinuxNodes,
  platformMismatch,
  replacementNameClash,
  scalingBounds,
  userDataFormat,
  windowsEditionSwapped,
  windowsInstanceType,
  windowsIpam,
  windowsIpv6,
  windowsNodeAuth,
  windowsPlatformDefault,
  windowsRootVolume,
  windowsVpcController,
];

import type { Rule } from '../../../rules/rule.js';
import { criDockerd } from './cri-dockerd.js';
import { systemImagesMinor } from './system-images-minor.js';
import { unsupportedVersion } from './unsupported-version.js';
import { yamlVersionIgnored } from './yaml-version-ignored.js';

export const RKE_RULES: readonly Rule[] = [unsupportedVersion, criDockerd, yamlVersionIgnored, systemImagesMinor];

import type { Rule } from '../../../rules/rule.js';
import { windowsNameLength } from './windows-name-length.js';
import { windowsOsSkuDefault } from './windows-os-sku-default.js';

export const AKS_RULES: readonly Rule[] = [windowsNameLength, windowsOsSkuDefault];

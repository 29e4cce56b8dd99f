import { aks } from '../platforms/aks/index.js';
import { gke } from '../platforms/gke/index.js';
import type { Platform } from '../platforms/platform.js';

export const PLATFORMS: readonly Platform[] = [aks, gke];

import type { Platform } from '../platforms/platform.js';

export const PLATFORMS: readonly Platform[] = [];

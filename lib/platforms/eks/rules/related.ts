import type { ModuleCall } from '../../../pools/adapted-module.js';
import type { Pool } from '../../../pools/model.js';

export const windowsBy = (pool: Pool) => ({ at: pool.os, note: 'This makes it a Windows pool.' });

export const releaseOf = ({ version }: ModuleCall) => ({ at: version, note: "This picks the module's release." });

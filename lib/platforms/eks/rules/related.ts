import type { ModuleCall } from '../../../pools/adapted-module.js';

export const releaseOf = ({ version }: ModuleCall) => ({ at: version, note: "This picks the module's release." });

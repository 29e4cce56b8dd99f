// https://learn.microsoft.com/azure/aks/create-node-pools#limitations
export const LONGEST_NAME = { linux: 12, windows: 6 } as const;

/** The random characters that the registry modules add to a name, so that a new pool can start beside the old. */
export const SUFFIX_LENGTH = 4;

// https://learn.microsoft.com/azure/aks/use-labels#reserved-system-labels
export const NAME_LABELS = ['agentpool', 'kubernetes.azure.com/agentpool'];

// https://learn.microsoft.com/azure/aks/spot-node-pool
export const SPOT_TAINT = 'kubernetes.azure.com/scalesetpriority=spot:NoSchedule';

/** What `only_critical_addons_enabled` adds. */
export const CRITICAL_ADDONS_TAINT = 'CriticalAddonsOnly=true:NoSchedule';

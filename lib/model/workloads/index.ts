// Pods that are declared beside their cluster, and what the scheduler would make of them on any platform's pools.
export { releaseOfImage } from './image.js';
export { WORKLOAD_TYPES } from './kinds.js';
export { BUILD_LABEL } from './labels.js';
export type * from './model.js';
export * from './placement.js';
export type { Pods } from './pods.js';
export { workloadsOf } from './read.js';
export * from './scheduling.js';
export { shiftsIn } from './shifts.js';
export { strandingsIn, type Stranding } from './stranding.js';

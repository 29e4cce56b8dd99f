// https://docs.cloud.google.com/kubernetes-engine/docs/concepts/windows-server-gke#limitations
// https://docs.cloud.google.com/kubernetes-engine/docs/concepts/arm-on-gke

export const DEFAULT_MACHINE = 'e2-medium';

/** Shared-core types that are too small to boot Windows. */
export const TOO_SMALL_FOR_WINDOWS: readonly string[] = ['f1-micro', 'g1-small'];

export const ARM_SERIES: readonly string[] = ['t2a', 'c4a', 'n4a', 'a4x'];

/** `z3`, and x86 past the third generation. */
export const SERIES_WITHOUT_WINDOWS: readonly string[] = 'z3 c4 c4d n4 n4d m4 x4 h4d g4 a4 z4d z4m'.split(' ');

export const seriesOf = (machine: string): string => machine.toLowerCase().split('-')[0] ?? '';

/** Also the default for pools of either OS. */
export const MOST_PODS_ON_WINDOWS = 110;

import type { Setting } from '../resources/setting.js';
import { certainStart } from '../resources/text.js';

/** The `N` of a Kubernetes version `1.N`, however the platform dresses it: `1.30`, `v1.30.4+rke2r1`, `1.30.4-gke.1`. */
export function minorOf(version: string): number | undefined {
  const minor = /^v?1\.(\d+)(?![\da-z])/i.exec(version)?.[1];
  return minor === undefined ? undefined : Number(minor);
}

/** The Kubernetes minor of a version, even when its patch is unknown. */
export function minorIn(version: Setting<string>): number | undefined {
  const start = certainStart(version);
  return version.value !== undefined || /^v?1\.\d+\./.test(start) ? minorOf(start) : undefined;
}

export type TaintEffect = 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';

export interface Taint {
  readonly key: string;
  /** Empty when it has none. */
  readonly value: string;
  readonly effect: TaintEffect;
}

export const TAINT_EFFECTS: readonly TaintEffect[] = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

/** Takes the clouds' spelling too: `NO_SCHEDULE`. */
export const taintEffect = (written: string): TaintEffect | undefined =>
  TAINT_EFFECTS.find((effect) => effect.toLowerCase() === written.replaceAll('_', '').toLowerCase());

/** Reads `key=value:Effect` or `key:Effect`. */
export function parseTaint(written: string): Taint | undefined {
  const [, key, value = '', effectName = ''] = /^([^=:]+)(?:=([^:]*))?:(\w+)$/.exec(written) ?? [];
  const effect = taintEffect(effectName);
  return key && effect ? { key, value, effect } : undefined;
}

export const taintText = ({ key, value, effect }: Taint): string => `${key}${value && `=${value}`}:${effect}`;

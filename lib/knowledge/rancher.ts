import { knowledge } from './file.js';
import type { Cloud } from './machines/index.js';
import type { ReplacementTables } from './replacements.js';

export type DriverArgument = 'image' | 'size' | 'disk' | 'diskType' | 'spot' | 'subnet' | 'zone';

/** A node driver that `rancher2_machine_config_v2` has a block for, with the names of its arguments. */
export interface Driver extends Partial<Record<DriverArgument, string>> {
  readonly title: string;
  /** What `machine_config.kind` says for it. */
  readonly kind: string;
  readonly block: string;
  /** The provider releases that have the block, when not all do. */
  readonly versions?: string;
  /** Whose catalogue its sizes are from. */
  readonly cloud?: Cloud;
  /** The image is named in words that tell its OS, where other drivers take an id. */
  readonly namesImage?: boolean;
  /** Without this, GiB. */
  readonly diskUnit?: 'MiB';
  /** Every default that an argument has had in some release, other than `false`, `0` and empty. */
  readonly defaults: Readonly<Record<string, string | readonly string[]>>;
}

export const rancherDrivers = knowledge<{ readonly unreadReleases: string; readonly drivers: readonly Driver[] }>(
  'rancher/drivers',
);

/** Words in names. After a `denying` one, `windows` is denied or means spans of time. */
export const osWords = knowledge<Record<'linux' | 'windows' | 'afterWin' | 'denying', string[]>>('rancher/os-words');

export const rancherReplacements = knowledge<ReplacementTables>('rancher/replacements');

export const rancherWindows = knowledge<{
  /** The `rancher2` releases with `machine_os` and `vsphere_config.os`. */
  readonly withOsArguments: string;
  readonly linuxOnlyCnis: readonly string[];
  /** The releases of RKE2 that have it. */
  readonly withFlannel: readonly string[];
}>('rancher/windows');

/** What the provider does with an argument that is left out. Releases are those of `rancher2`. */
export const rancherDefaults = knowledge<{
  readonly withMachineLabels: string;
  /** The argument is computed there, so a pool without it keeps what its position had. */
  readonly keepingMachineLabels: string;
  /** Labels under these steer Rancher, and belong on a machine deployment. */
  readonly deploymentLabelDomains: readonly string[];
  /** Of vSphere, by resource type and release. */
  readonly creationTypes: Readonly<Record<string, Readonly<Record<string, string>>>>;
}>('rancher/defaults');

// What azurerm and azapi take, and what a change does, by release.
import { knowledge } from '../file.js';
import type { ReplacementTables } from '../replacements.js';

/** A pool's argument that only some releases of azurerm have. */
export interface ArgumentReleases {
  readonly path: string;
  readonly releases: string;
  readonly only?: 'default' | 'extra';
  /** What the other releases call it. */
  readonly otherwise?: string;
}

export const azurermFacts = knowledge<{
  /** Those that were read. What a later one accepts is unknown. */
  readonly knownReleases: string;
  /** The release that gives every pool without an `os_sku` the Ubuntu one. */
  readonly fillsInUbuntu: string;
  /** These still take `node_taints` on the default pool, but stop the apply unless it is empty. */
  readonly refusesDefaultPoolTaints: string;
  /** The releases that have `temporary_name_for_rotation`. */
  readonly rotation: Readonly<Record<'default' | 'extra', string>>;
  readonly poolArguments: readonly ArgumentReleases[];
}>('aks/azurerm');

/** By resource type, after `azapi ` where that provider applies it. */
export const aksReplacements = knowledge<ReplacementTables>('aks/replacements');

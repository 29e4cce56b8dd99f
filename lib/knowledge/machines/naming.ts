// What the name of a machine type tells, be the type listed or newer than the catalogue.
import { knowledge } from '../file.js';
import type { Cloud, Machine } from './machine.js';

type Traits = Pick<Machine, 'architecture' | 'windowsLimit' | 'hyperVGenerations'>;

interface Naming {
  /** The pattern of every name, in any letter case, and the same as a clause for a message. */
  readonly form: { readonly pattern: string; readonly words: string };
  /** `names` is a pattern. A later row overrules an earlier one. */
  readonly rows: readonly { readonly names: string; readonly have: Traits; readonly source: string }[];
}

export const namings = knowledge<Readonly<Record<Cloud, Naming>>>('machines/naming');

export const traitsByName = (cloud: Cloud, name: string): Traits =>
  namings()[cloud].rows.reduce((traits, row) => (name.match(row.names) ? { ...traits, ...row.have } : traits), {});

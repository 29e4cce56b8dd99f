import { detached, Recent } from '../../recent.js';
import { aws } from './aws.js';
import { azure } from './azure.js';
import { gcp } from './gcp.js';
import type { Catalogue, Cloud, Machine } from './machine.js';
import { namings } from './naming.js';
import { nearestListedName } from './nearest.js';

export { gcpTypesWithGpu } from './gcp.js';
export type { Architecture, Cloud, Machine } from './machine.js';

const CATALOGUES: Readonly<Record<Cloud, Catalogue>> = { aws, azure, gcp };

/** Far above any real name. It bounds the work that a repository's text can cause. */
const MAX_NAME_LENGTH = 100;

/**
 * Why no machine can have this name, now or later, as a clause for a message.
 * The empty string is malformed too: a caller whose provider reads it as "not set" must not ask.
 */
export function whyMalformed(cloud: Cloud, name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return 'it is far too long';
  if (/\w\s*[,;|]\s*\w/.test(name)) return 'it holds several names in one string';
  if (/\s/.test(name)) return 'it holds white space';
  const { pattern, words } = namings()[cloud].form;
  return new RegExp(pattern, 'i').test(name) ? CATALOGUES[cloud].whyMalformed?.(name) : words;
}

/** Every rule about machines asks for the same few. */
const described = new Recent<Machine>(200);

/** What is known of a type, be it listed or newer than the catalogue. Undefined only for a malformed name. */
export function machineNamed(cloud: Cloud, name: string): Machine | undefined {
  const key = `${cloud} ${name}`;
  if (!described.has(key) && whyMalformed(cloud, name) === undefined)
    described.set(detached(key), CATALOGUES[cloud].describe(detached(name)));
  return described.get(key);
}

export const architectureOf = (cloud: Cloud, name: string): Machine['architecture'] =>
  machineNamed(cloud, name)?.architecture;

/**
 * The listed type that a name may be a slip for: grounds for a question, never for an error.
 * Undefined for a listed type, and for a name that reads like one of a new series.
 */
export function nearestMachine(cloud: Cloud, name: string): Machine | undefined {
  if (machineNamed(cloud, name)?.isListed || name.length > MAX_NAME_LENGTH) return undefined;
  const nearest = nearestListedName(CATALOGUES[cloud], name);
  return nearest === undefined ? undefined : machineNamed(cloud, nearest);
}

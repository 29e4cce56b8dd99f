import { once } from '../../lazy.js';
import type { Versions } from '../../terraform/versions.js';
import { RELEASE_ROWS, UNLISTED_RELEASES } from './data/releases.js';

/** A release of the provider whose list of Kubernetes versions is known. */
export interface Release {
  readonly version: string;
  readonly default: string;
  readonly accepts: ReadonlySet<string>;
}

/** Every version in every known list has this form. */
export const VERSION_FORM = /^v1\.\d+\.\d+-rancher\d+-\d+$/;

const inFull = (short: string): string => `v${short.replace('-', '-rancher')}`;
const allIn = (text = ''): string[] => (text.match(/\S+/g) ?? []).map(inFull);

/** Oldest first. */
export const releases = once((): readonly Release[] => {
  const sofar: string[] = [];
  return RELEASE_ROWS.map((row) => {
    sofar.push(...allIn(row.adds));
    const lacks = allIn(row.lacks);
    const accepts = new Set(sofar.filter((version) => !lacks.includes(version)));
    return { version: row.provider, default: inFull(row.default), accepts };
  });
});

/**
 * The releases that a root allows, oldest first, so that `terraform init` picks the last. Nothing when it would pick
 * one whose list is not known.
 */
export function releasesAllowed(provider: Versions): readonly Release[] | undefined {
  const allowed = provider.never(UNLISTED_RELEASES) ? releases().filter(({ version }) => !provider.never(version)) : [];
  return allowed.length > 0 ? allowed : undefined;
}

/** Before 1.0.0 the provider was a community plugin with another schema. */
export const isCommunityPlugin = (provider: Versions): boolean => provider.always('< 1.0.0');

const sortKey = (version: string): string => version.replace(/\d+/g, (digits) => digits.padStart(3, '0'));

export const newestOfMinor = ({ accepts }: Release, minor: number | undefined): string | undefined =>
  [...accepts]
    .filter((version) => version.startsWith(`v1.${minor ?? ''}.`))
    .sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))
    .at(-1);

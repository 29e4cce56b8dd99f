// The values of `kubernetes_version` that each release of the RKE provider accepts.
import { once } from '../lazy.js';
import type { Versions } from '../resources/index.js';
import { knowledge } from './file.js';

const listed = knowledge<{
  /** Releases whose list could not be had. Nothing is assumed of them. */
  readonly unlistedReleases: string;
  /** Oldest first. */
  readonly rows: readonly {
    readonly provider: string;
    /** The RKE release that it is built with, whose data/bindata.go has the list and the default. */
    readonly rke: string;
    readonly default: string;
    /** What no earlier release accepts. */
    readonly adds: readonly string[];
    /** What an earlier release accepts, and this one alone does not. */
    readonly lacks?: readonly string[];
  }[];
}>('rke/releases');

/** A release of the provider whose list of Kubernetes versions is known. */
export interface RkeRelease {
  readonly version: string;
  readonly default: string;
  readonly accepts: ReadonlySet<string>;
}

/** Every version in every known list has this form. */
export const VERSION_FORM = /^v1\.\d+\.\d+-rancher\d+-\d+$/;

/** Oldest first. */
export const rkeReleases = once((): readonly RkeRelease[] =>
  listed().rows.map((row, index, rows) => {
    const sofar = rows.slice(0, index + 1).flatMap(({ adds }) => adds);
    const accepts = new Set(sofar.filter((version) => !row.lacks?.includes(version)));
    return { version: row.provider, default: row.default, accepts };
  }),
);

/**
 * The releases that a root allows, oldest first, so that `terraform init` picks the last. Nothing when it would pick
 * one whose list is not known.
 */
export function releasesAllowed(provider: Versions): readonly RkeRelease[] | undefined {
  const allowed = provider.never(listed().unlistedReleases)
    ? rkeReleases().filter(({ version }) => !provider.never(version))
    : [];
  return allowed.length > 0 ? allowed : undefined;
}

/** Before 1.0.0 the provider was a community plugin with another schema. */
export const isCommunityPlugin = (provider: Versions): boolean => provider.always('< 1.0.0');

export const newestOfMinor = ({ accepts }: RkeRelease, minor: number | undefined): string | undefined =>
  [...accepts]
    .filter((version) => version.startsWith(`v1.${minor ?? ''}.`))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .at(-1);

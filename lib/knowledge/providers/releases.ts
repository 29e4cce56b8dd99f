// From the releases that a root allows to the asked ones that speak for them.
import type { Versions } from '../../resources/index.js';
import { knowledge } from '../file.js';
import type { ProviderHistory } from './facts.js';

/** What no binary could tell of a provider's releases. */
interface ReleaseNotes {
  /** Asked releases after which their major had no other. */
  readonly lastOfMajor?: readonly string[];
  /** So many releases without a build that an argument or value may have come and gone among them. */
  readonly gaps?: readonly string[];
  readonly source: string;
}

const notesByProvider = knowledge<Readonly<Record<string, ReleaseNotes>>>('providers/releases');

/** The asked releases on either side of every release that is allowed. What they all say is taken to hold. */
export interface Witnesses {
  /** Oldest first. */
  readonly releases: readonly string[];
  /** No allowed release is older or newer than all that were asked. */
  readonly isBounded: boolean;
  /** What they all lack, every allowed release lacks. */
  readonly provesAbsence: boolean;
  /** Of the next major, whose additions may have been ported back to an allowed release that was not asked. */
  readonly donors: readonly string[];
}

export const providerOfType = (type: string): string => type.slice(0, type.indexOf('_'));

const majorOf = (release: string): number => Number.parseInt(release);

export function witnessesOf(type: string, { releases }: ProviderHistory<unknown>, allowed: Versions): Witnesses {
  const { lastOfMajor = [], gaps = [] } = notesByProvider()[providerOfType(type)] ?? {};
  const allows = (constraint: string) => !allowed.never(constraint);
  const found = new Set<string>();
  const donors: string[] = [];
  releases.forEach((release, index) => {
    const next = releases[index + 1];
    const nextMajor = majorOf(release) + 1;
    if (allows(release)) found.add(release);
    const after = lastOfMajor.includes(release) ? `>= ${nextMajor}` : `> ${release}`;
    if (!allows(next ? `${after}, < ${next}` : after)) return;
    found.add(release).add(next ?? release);
    if (allows(`${after}, < ${nextMajor}`) && next && majorOf(next) >= nextMajor)
      donors.push(...releases.filter((one) => majorOf(one) === nextMajor));
  });
  const isBounded = allowed.always(`>= ${releases[0] ?? ''}, <= ${releases.at(-1) ?? ''}`);
  return { releases: [...found], isBounded, provesAbsence: isBounded && !gaps.some(allows), donors };
}

/** Nothing when the release lacks the path. */
export function factsAt<Facts>(
  { releases, paths }: ProviderHistory<Facts>,
  path: string,
  release: string,
): Facts | undefined {
  const steps = Object.hasOwn(paths, path) ? paths[path] : undefined;
  if (!steps) return undefined;
  const index = releases.indexOf(release);
  const since = Object.keys(steps).findLast((step) => releases.indexOf(step) <= index);
  return since === undefined ? undefined : (steps[since] ?? undefined);
}

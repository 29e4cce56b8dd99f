// Most changes edit values. They leave the roots and their var files as they were, so the base need not find its own.
import { kindOf } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import type { Repository } from '../roots/repository.js';
import { underAllNames } from './changed-paths.js';
import type { Difference } from './difference.js';

/** All that `Layout` and `PairedFiles` take from a file. */
function indexedPartOf(revision: Revision, path: string): string {
  const { calls, variables, assignments, keepsState, looksLikeRoot, failure } = revision.outline(path);
  return JSON.stringify([
    calls.map(({ name, source, instances }) => [name, source, instances]),
    variables.map(({ name, isRequired }) => [name, isRequired]),
    failure && kindOf(path) === 'configuration' && revision.skim(path).variableNames,
    [assignments, keepsState, looksLikeRoot, failure !== undefined],
  ]);
}

/** Whether the base certainly has the head's roots, and pairs the same var files with each. */
export function keepsIndex({ base, paths }: Difference, { revision: head, environments }: Repository): boolean {
  // A unit's source may come from any file.
  const hasUnits = () =>
    [...head.folders.values()].some((files) => files.some(({ kind }) => kind === 'terragrunt' || kind === 'stack'));
  const isFileOrAbsent = (path: string) =>
    [base, head].every(({ tree }) => (tree.get(path)?.kind ?? 'file') === 'file');
  const isKept = (path: string) => {
    const kind = kindOf(path);
    const isOnBothSides = base.hasFile(path) && head.hasFile(path);
    // The config and Atlantis may name any file as a var file.
    if (kind === undefined || kind === 'lock') return isOnBothSides || !environments.areAnyStated;
    return kind !== 'atlantis' && isOnBothSides && indexedPartOf(base, path) === indexedPartOf(head, path);
  };
  const changed = [...paths].every(isFileOrAbsent) ? underAllNames(head, paths) : undefined;
  return changed !== undefined && !hasUnits() && [...changed].every(isKept);
}

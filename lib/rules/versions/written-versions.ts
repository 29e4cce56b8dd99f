// The versions that the rules of this folder compare.
import { upgradesOn, type ClusterSign } from '../../knowledge/upgrades.js';
import { isPool, mayBeSet, minorOf, type Cluster, type Pool, type Setting } from '../index.js';

/** A lower minor is what Terraform makes of a number such as 1.30. No platform runs one. */
export const FIRST_MINOR = 10;

/** Whether the version that is written is the one that the platform is asked for. */
export function sendsVersion(subject: Cluster | Pool): boolean {
  const { clusterPaths, poolPaths = [] } = upgradesOn(subject.platform);
  if (!mayBeSet(subject.version) || (isPool(subject) && subject.isCopy)) return false;
  // A custom image brings its own kubelet.
  if (isPool(subject) && subject.customImage?.peek !== undefined) return false;
  return !(isPool(subject) ? poolPaths : clusterPaths).some((path) => subject.resource.ignores(path));
}

/** Nothing for a version that is not sent or not known. An unknown one is not listed as not checked. */
export function sentMinor(subject: Cluster | Pool | undefined): number | undefined {
  if (subject?.version.peek === undefined || !sendsVersion(subject)) return undefined;
  const minor = minorOf(subject.version.value ?? '');
  return minor !== undefined && minor >= FIRST_MINOR ? minor : undefined;
}

/** The minor that a cluster's upgrade starts from. */
export function startingMinor(before: Cluster, after: Cluster): number | undefined {
  const { livePath, clusterPaths } = upgradesOn(after.platform);
  const live = minorOf(after.resource.fate?.live.string(livePath ?? clusterPaths[0] ?? '').value ?? '');
  // A floor is sent only when it changes.
  if (livePath !== undefined) return before.version.peek === after.version.peek ? undefined : live;
  // A module may send the version through another resource, so that the cluster's own plan shows no change.
  const written = sentMinor(before);
  return written && Math.min(written, live ?? written);
}

/** The argument by which a cluster shows a sign, or may. */
export const signIn = (
  { resource: { fields } }: Cluster,
  { paths, pattern }: ClusterSign,
): Setting<unknown> | undefined =>
  pattern === undefined
    ? paths.map((path) => fields.value(path)).find(mayBeSet)
    : paths
        .map((path) => fields.string(path))
        .find(({ isUnknown, value = '' }) => isUnknown || new RegExp(pattern, 'i').test(value));

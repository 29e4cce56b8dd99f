import { oncePer } from '../lazy.js';
import { Setting, type Resource } from '../resources/index.js';
import { isWithin, withoutImpliedIndex } from '../terraform/modules/moves.js';
import type { Deployment } from '../terraform/deployment.js';
import { isPool, type Cluster, type Pool, type Site, type Subject } from './model.js';
import { isInRefusedCall } from './modules/refusals.js';

/** The same subject on both sides of a change has the same key. */
export const keyOf = withoutImpliedIndex;

/** The key that a subject of the base has after the head's `moved` blocks. */
export const movedKeyOf = ({ deployment }: Site, address: string): string => keyOf(deployment.moves().follow(address));

const indexOf = oncePer((site: Site) =>
  oncePer(
    <S extends Subject>(before: readonly S[]) =>
      new Map(before.map((subject) => [movedKeyOf(site, subject.address), subject])),
  ),
);

/** The one of the base's subjects that a subject of the head continues. */
export function counterpartOf<S extends Subject>(site: Site, subject: S, before: readonly S[]): S | undefined {
  const index = indexOf(site)(before);
  const addresses = [subject.address, ...(subject.formerAddresses ?? [])];
  return addresses.map((address) => index.get(keyOf(address))).find(Boolean) ?? reimportedAs(site, subject, before);
}

/** The base's pool or cluster that one of the head continues. */
export const formerOf = (site: Site, subject: Pool | Cluster): Pool | Cluster | undefined =>
  site.base && counterpartOf<Pool | Cluster>(site, subject, isPool(subject) ? site.base.pools : site.base.clusters);

/** What the cloud calls a subject, where that is known. */
export function knownNameOf(subject: Subject): string | undefined {
  const name: unknown = 'name' in subject && subject.name instanceof Setting ? subject.name.peek : undefined;
  return typeof name === 'string' ? name : undefined;
}

export const clustersAndPools = oncePer(({ clusters, pools }: Site): readonly (Cluster | Pool)[] => [
  ...clusters,
  ...pools,
]);

const byAddress = oncePer((site: Site) => new Map(clustersAndPools(site).map((one) => [one.address, one])));

/** The pool or cluster that a rule's subject stands for, such as its resource does. Else the subject itself. */
export const inModel = (site: Site, subject: Subject): Subject => byAddress(site).get(subject.address) ?? subject;

/** A `removed` block and an `import` block together move an object, which then shows only by its name. */
export function reimportedAs<S extends Subject>({ deployment }: Site, subject: S, before: readonly S[]): S | undefined {
  const moves = deployment.moves();
  const name = moves.imports(subject.address) ? knownNameOf(subject) : undefined;
  if (name === undefined) return undefined;
  const [only, other] = before.filter((old) => moves.forgets(old.address) && knownNameOf(old) === name);
  return other ? undefined : only;
}

/** Whether a deployment would show a subject at this address if it had one. */
export function wouldShow(deployment: Deployment, address: string): boolean {
  // The two sides of a plan differ only in what it creates and destroys.
  if (deployment.root.evaluation.run) return true;
  const unread = deployment.unreadCalls();
  // The module of a Terragrunt unit is the whole root.
  if (!deployment.isWhole || unread.some(({ inputs }) => inputs)) return false;
  const hidden = [...deployment.unseen, ...unread.map(({ instance }) => instance.blockAddress)];
  return !hidden.some((prefix) => isWithin(address, prefix));
}

/** The base's subjects that the head certainly no longer has. */
export function goneFrom<S extends Subject & { isCertain: boolean }>(
  site: Site,
  now: readonly S[],
  before: readonly S[],
): S[] {
  const kept = new Set(now.map((subject) => counterpartOf(site, subject, before)));
  const { deployment } = site;
  return before.filter(
    (old) =>
      old.isCertain &&
      !kept.has(old) &&
      wouldShow(deployment, deployment.moves().follow(old.address)) &&
      !isInRefusedCall(site, old.address),
  );
}

/** Whether a resource of the head continues one of the base, by its address after `moved` blocks. */
export const isSameObject = (before: Subject, after: Resource): boolean =>
  keyOf(after.root.moves().follow(before.address)) === keyOf(after.address);

// Edits to values that reach pools, but by a way that cannot be followed.
import { sourceText, type Span } from '../../hcl/source.js';
import type { Site } from '../../model/model.js';
import { code } from '../../prose.js';
import { certainlyDiffer } from '../../resources/difference.js';
import { nameOfRead } from '../../resources/reads.js';
import type { Difference } from '../../terraform/change/difference.js';
import type { Deployment, OpaqueCall } from '../../terraform/deployment.js';
import { literalOf } from '../../terraform/files/syntax.js';
import { speaksOfClusters } from '../../terraform/modules/pool-signs.js';
import type { Origin } from '../../terraform/values/origin.js';
import { isMapping, isSequence, type Value } from '../../terraform/values/value.js';
import type { RuleRun } from '../findings/detect.js';
import { levelsOf, originsIn, wayOf } from '../findings/places.js';
import { POOL_INPUT } from '../roots/unread-modules.js';
import { editIn } from './edits.js';
import type { CoverageLoss } from './loss.js';

/** The steps that a value is made of. A collection that it was only picked from by a known key is none of them. */
function ingredientsOf(origins: Iterable<Origin | undefined>): Origin[] {
  const steps = new Set([...origins].filter((origin) => origin !== undefined));
  for (const { from, inputs = [] } of steps) for (const step of from ? [from] : inputs) steps.add(step);
  return [...steps];
}

const literalsAmong = (steps: readonly Origin[]): Span[] =>
  steps.flatMap(({ role, span }) => (role === 'literal' ? span : []));

const isCollection = (span: Span): boolean => /^([[{]|[\w-]+:\s|- )/.test(sourceText(span));

const contains = (outer: Span, inner: Span): boolean =>
  outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;

function firstLoss(literals: readonly Span[], difference: Difference, why: string): CoverageLoss[] {
  for (const literal of literals) {
    const span = editIn(literal, difference);
    if (!span) continue;
    const help = 'Give poolguard what it lacks, or read the plan for these pools before you merge.';
    return [{ clause: 'edited', span, message: `This edit feeds pools, but could not be checked. ${why}`, help }];
  }
  return [];
}

/** An unknown picks the pools out of an edited collection. One that declares a pool which is seen was checked. */
export function editsToUnknownPools({ deployment, pools }: Site, difference: Difference): CoverageLoss[] {
  if (deployment.gaps.length === 0) return [];
  const seen = pools
    .filter(({ isCertain }) => isCertain)
    .flatMap((pool) => [pool, ...[...levelsOf(pool.instance)].flatMap((level) => level.arguments.element ?? [])])
    .flatMap((declared) => wayOf(declared)[0]?.span ?? []);
  return deployment.gaps.flatMap(({ origin, reason }) => {
    const collections = literalsAmong(ingredientsOf([origin])).filter(isCollection);
    const unseen = collections.filter((collection) => !seen.some((entry) => contains(collection, entry)));
    return firstLoss(unseen, difference, reason);
  });
}

/** An unknown picks a pool's setting out of an edited table, as in `var.sizes[terraform.workspace]`. */
export function editsToUnknownSettings(site: Site, runs: readonly RuleRun[], difference: Difference): CoverageLoss[] {
  const pools = new Set(site.pools.map(({ address }) => address));
  const reads = new Set(runs.flatMap(({ subject, reads }) => (pools.has(subject.address) ? reads : [])));
  return [...reads].flatMap((read) => {
    const { raw } = read;
    if (raw.kind !== 'unknown' || raw.sensitive || (raw.items ?? raw.entries ?? raw.parts)) return [];
    // The element of an unknown `for_each` is no setting of its own.
    if (site.deployment.gaps.some(({ origin }) => ingredientsOf([raw.origin]).some((step) => step === origin)))
      return [];
    const named = ingredientsOf([raw.origin]).filter(({ role }) => role === 'variable' || role === 'local');
    const tables = named.flatMap((origin) => literalsAmong(wayOf({ origin }).slice(0, 1))).filter(isCollection);
    const name = nameOfRead(read);
    return firstLoss(tables, difference, `${name ? code(name) : 'A setting'} is unknown, because ${raw.reason}.`);
  });
}

function poolInputsOf({ instance, inputs }: OpaqueCall): Map<string, Value | undefined> {
  const given = inputs && 'entries' in inputs ? inputs.entries : undefined;
  const names = (given ? [...given.keys()] : instance.arguments.names).filter((name) => POOL_INPUT.test(name));
  return new Map(names.map((name) => [name, given ? given.get(name) : instance.arguments.value(name)]));
}

/** A module that was not read is given other pools than before. */
export function editsToUnreadModules(
  deployment: Deployment,
  base: Deployment | undefined,
  difference: Difference,
): CoverageLoss[] {
  const former = new Map(base?.unreadCalls().map((call) => [call.instance.address, call]));
  return deployment.unreadCalls().flatMap((call) => {
    const { instance, target } = call;
    const old = former.get(instance.address);
    const isForClusters = speaksOfClusters(
      `${instance.label} ${literalOf(instance.block.body, 'source') ?? sourceText(instance.block)}`,
    );
    return [...poolInputsOf(call)].flatMap(([name, value]) => {
      // A number of node groups, say, may as well be a cache's.
      if (!value || !(isForClusters || isMapping(value) || isSequence(value))) return [];
      const before = old && poolInputsOf(old).get(name);
      if (before && !certainlyDiffer(before, value)) return [];
      const because = target.kind === 'unread' ? `, because ${target.reason}` : '';
      const why = `It goes to ${code(name)} of ${code(instance.blockAddress)}, which was not read${because}.`;
      return firstLoss(literalsAmong(ingredientsOf(originsIn(value))), difference, why);
    });
  });
}

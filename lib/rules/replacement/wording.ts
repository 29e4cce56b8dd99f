import { briefText, clusterAround, code, isPool, nameOf, titleOf } from '../index.js';
import type { Cluster, Disruption, Effect, Fault, Pool } from '../index.js';

const SECOND_POOL =
  'To do it safely, add a second pool with the new settings, move the workloads, then remove this one.';
const SECOND_CLUSTER = 'Keep the old value, or build a second cluster and move the workloads before this one goes.';

const CONSEQUENCES: Readonly<Record<Effect, string>> = {
  replaces: 'At apply, Terraform destroys the pool and builds another, and every pod on it is evicted.',
  cycles: 'The plan shows an update in place, but at apply every node of the pool is deleted and built again.',
  'replaces-or-cycles':
    'At apply every node of the pool is deleted and built again. Whether the plan shows that depends on the provider version, which is not locked.',
  'replaces-cluster':
    'At apply, Terraform destroys the cluster, with every pool and all that runs on it, and builds another.',
};

function changeOf({ argument, values }: Disruption): string {
  if (values?.before.kind === 'null') return `Setting ${code(argument)}`;
  if (values?.after.kind === 'null') return `Removing ${code(argument)}`;
  const [before, after] = [values && briefText(values.before), values && briefText(values.after)];
  return `Changing ${code(argument)}${before === undefined || after === undefined ? '' : ` from ${code(before)} to ${code(after)}`}`;
}

/** "Windows pool `win`" inside a sentence. */
export const mentionOf = (subject: Pool | Cluster): string =>
  isPool(subject) ? titleOf(subject).replace(/^Pool/, 'pool') : `cluster ${nameOf(subject)}`;

function outcomeOf(subject: Pool | Cluster, effect: Effect): string {
  if (effect !== 'replaces-cluster') return `${effect.replaceAll('-', ' ')} ${mentionOf(subject)}`;
  if (!isPool(subject)) return `replaces the whole ${mentionOf(subject)}`;
  return `in ${mentionOf(subject)} replaces the whole ${subject.cluster ? mentionOf(subject.cluster) : 'cluster'}`;
}

export function disruptionFault(subject: Pool | Cluster, disruption: Disruption, createsFirst: boolean): Fault {
  const { effect, argument, at, values, deleted, consequence, help } = disruption;
  const buildsFirst = effect === 'replaces' && createsFirst;
  return {
    clause: disruption.clause ?? argument,
    restsOn: 'base',
    disruption: deleted || disruption.destroysAtApply ? 'destroys' : effect.endsWith('cycles') ? 'cycles' : 'replaces',
    lostCluster: effect === 'replaces-cluster' ? clusterAround(subject)?.name : undefined,
    at,
    formerly: deleted ?? values?.before,
    abandoned: deleted,
    message: disruption.message ?? `${changeOf(disruption)} ${outcomeOf(subject, effect)}.`,
    consequence:
      consequence ??
      (buildsFirst
        ? 'At apply, Terraform builds a new pool, then destroys this one and evicts every pod on it.'
        : CONSEQUENCES[effect]),
    help: help ?? (effect === 'replaces-cluster' ? SECOND_CLUSTER : SECOND_POOL),
  };
}

// What the scheduler would make of a pod and the pools of its cluster.
import { gkeNodes } from '../../knowledge/gke/nodes.js';
import { mayBeSet } from '../../resources/index.js';
import type { Taint } from '../kubernetes.js';
import type { AnyPool, Cluster, Pool } from '../model.js';
import { labelOf, labelsWith } from './labels.js';
import type { Workload } from './model.js';
import { meets, placementOf, windowsEntry } from './placement.js';
import type { Placement, Term, Toleration } from './placement.js';

/** Admission adds a toleration for it on many clusters. */
const GPU_TAINT_KEY = 'nvidia.com/gpu';

/** One pool as a place for one pod. `undefined` is "cannot be told". */
export interface PoolFit<P = Pool> {
  readonly pool: P;
  readonly isSelected: boolean | undefined;
  /** The terms that it certainly fails. */
  readonly excludedBy: readonly Term[];
  /** Its taints that the pod does not tolerate. */
  readonly blockers: readonly Taint[] | undefined;
  /** Selected, with all taints tolerated. */
  readonly isReached: boolean | undefined;
}

interface Schedule {
  readonly cluster: Cluster;
  readonly placement: Placement;
  readonly candidates: readonly PoolFit[];
  /** There is no other node that the pod could land on. */
  readonly isComplete: boolean;
}

const every = (verdicts: readonly (boolean | undefined)[]) =>
  verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
const some = (verdicts: readonly (boolean | undefined)[]) =>
  verdicts.includes(true) ? true : verdicts.includes(undefined) ? undefined : false;

function fits({ key, operator, value, effect }: Toleration, taint: Taint): boolean {
  if (effect !== '' && effect !== taint.effect) return false;
  return operator === 'Exists' ? key === '' || key === taint.key : key === taint.key && value === taint.value;
}

/** GKE's admission adds a toleration for its own taint to pods that select Windows. */
function tolerates({ selector, tolerations }: Placement, taint: Taint, { platform }: AnyPool | Cluster): boolean {
  const own = platform === 'gke' && windowsEntry(selector) ? gkeNodes().windows.taint : undefined;
  return (taint.key === own?.key && taint.value === own.value) || tolerations.some((one) => fits(one, taint));
}

export const isShutOutOfWindows = ({ cluster, placement }: Schedule): boolean =>
  cluster.platform === 'gke' && !tolerates(placement, gkeNodes().windows.taint, cluster);

/** Only a label that one of `all` declares can be missed. */
export function fitOf<P extends AnyPool>(pool: P, placement: Placement, all: readonly AnyPool[]): PoolFit<P> {
  const verdictOn = (term: Term) => {
    const choices = pool.labelChoices;
    if (choices && (choices.peek?.has(term.key) ?? !labelsWith(term.key, pool))) {
      const values = choices.peek?.get(term.key);
      return values && some(values.map((value) => meets(term, value)));
    }
    const label = labelOf(pool, term.key, all);
    return label === undefined ? undefined : meets(term, label);
  };
  const { selector, affinity } = placement;
  const byAffinity = some(affinity.map((terms) => every(terms.map(verdictOn))));
  const isSelected = every([...selector.map(verdictOn), byAffinity]);
  const excludedBy = [...selector, ...(byAffinity === false ? affinity.flat() : [])].filter(
    (term) => verdictOn(term) === false,
  );
  if (isSelected === false) return { pool, isSelected, excludedBy, blockers: undefined, isReached: false };

  const blockers = pool.taints.value?.filter(
    (taint) => taint.effect !== 'PreferNoSchedule' && taint.key !== GPU_TAINT_KEY && !tolerates(placement, taint, pool),
  );
  const isEmpty = pool.count.peek === 0 && !mayBeSet(pool.maxCount);
  const hasNodes = pool.isCertain && !isEmpty ? true : undefined;
  const isReached = every([isSelected, blockers && blockers.length === 0, hasNodes]);
  return { pool, isSelected, excludedBy, blockers, isReached };
}

/** Nothing when the workload has no cluster here, or its placement is unknown. */
export function scheduleOf(workload: Workload): Schedule | undefined {
  const { cluster } = workload;
  const placement = cluster && placementOf(workload);
  if (!cluster || !placement) return undefined;
  const { pools } = cluster;
  return {
    cluster,
    placement,
    candidates: pools.map((pool) => fitOf(pool, placement, pools)),
    isComplete: cluster.hasAllPools && cluster.otherNodes === 'none' && pools.every(({ os }) => os.value),
  };
}

/** A pool of an OS that the pod certainly reaches. */
export const reachedPool = ({ candidates }: Schedule, os: string): Pool | undefined =>
  candidates.find(({ pool, isReached }) => isReached && pool.os.value === os)?.pool;

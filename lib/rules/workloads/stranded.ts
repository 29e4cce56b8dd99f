// What the rules on selectors and on tolerations say of pods that a change leaves without a pool.
import { distinct } from '../../grouping.js';
import { isOsTerm, strandingsIn, workloadsOf } from '../../model/workloads/index.js';
import type { Pods, Stranding, Workload } from '../../model/workloads/index.js';
import { code, counted, Fields, isPool, mayBeSet, nameOf, remainsOf, taintText } from '../index.js';
import type { AnyPool, Fault, Located, RuleContext, Site } from '../index.js';
import { termText } from './wording.js';

export const workloadsAndStranded = (site: Site): (Workload | Pods)[] =>
  distinct([...workloadsOf(site), ...[...strandingsIn(site).values()].map(({ pods }) => pods)], (one) => one.address);

export const isWorkload = (subject: Workload | Pods): subject is Workload => !('holder' in subject);

/** What gives a pool's nodes a label, or would. */
function sourceOfLabel(pool: AnyPool, key: string): Located {
  if (pool.platformLabels.peek?.has(key)) return pool.name;
  if (pool.labelChoices?.peek?.has(key)) return pool.labelChoices;
  const { labels, declaredLabels = labels } = pool;
  const entry = Fields.ofValue(declaredLabels.raw).string([key]);
  return mayBeSet(entry) ? entry : declaredLabels;
}

function causeOf({ pods, before, after, term, taint }: Stranding, site: Site) {
  const selects = term ? `selects ${termText(term)}` : 'can run only there';
  if (!after) {
    const remains = isPool(before) ? remainsOf(site, before) : {};
    return {
      at: term?.at ?? pods,
      formerly: before,
      related: [{ at: remains, note: 'The pool was made here.' }],
      message: `${pods.title} ${selects}, and this change removes pool ${nameOf(before)}, the last that took it.`,
      help: 'Move the workload to another pool first, or give the label to the pool that takes over.',
    };
  }
  if (taint) {
    return {
      at: after.taints,
      related: [],
      message: `${pods.title} does not tolerate the taint ${code(taintText(taint))} of pool ${nameOf(after)}, and after this change no pool takes it.`,
      help: `Give the workload a toleration for it first${pods.holder === 'chart' ? ', unless its chart has one' : ''}.`,
    };
  }
  const source = (pool: AnyPool) => (!term || isOsTerm(term) ? pool.os : sourceOfLabel(pool, term.key));
  return {
    at: source(after),
    formerly: source(before),
    related: [],
    message: `${pods.title} ${selects}, and after this change matches no pool. It matched pool ${nameOf(before)} before.`,
    help: 'Change the selector and the label together, or keep the old label until the workload has moved.',
  };
}

const choiceOf = ({ term, pods }: Stranding) => ({
  at: term?.at ?? pods,
  note: 'The workload chooses its nodes here.',
});

/** Those that a taint keeps out, or those that select no pool. */
export function strandedBy(
  cause: 'taint' | 'selector',
  subject: Workload | Pods,
  context: RuleContext<Workload | Pods>,
): Fault[] {
  const stranding = strandingsIn(context.site).get(subject.address);
  if (!stranding || (stranding.taint ? 'taint' : 'selector') !== cause) return [];
  const { pods, otherParts, doubt } = stranding;
  if (doubt !== undefined) {
    context.notChecked(
      pods,
      `This change may leave ${pods.title} without a pool. That is not reported, because ${doubt}.`,
    );
    return [];
  }
  const { related, message, ...words } = causeOf(stranding, context.site);
  return [
    {
      ...words,
      message:
        message + (otherParts.length > 0 ? ` The same goes for ${counted(otherParts.length, 'more part')} of it.` : ''),
      clause: 'stranded',
      severity: 'warning',
      restsOn: pods.cluster ? 'base' : 'advice',
      related: [...[stranding, ...otherParts].map(choiceOf), ...related],
      consequence: 'The apply passes. Its pods stay Pending once they are evicted, restarted or rolled out.',
    },
  ];
}

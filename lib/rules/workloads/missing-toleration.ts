import { isOsTerm, scheduleOf, termsOf, type Workload } from '../../model/workloads/index.js';
import { code, defineRule, isWindows, nameOf, type Fault } from '../index.js';
import { besideCluster, exampleContainer, exampleSelector, WINDOWS_2022_IMAGE } from './examples.js';
import { isWorkload, strandedBy, workloadsAndStranded } from './stranded.js';
import { rulesAfter, STAYS_PENDING } from './wording.js';

const example = (toleration: string) =>
  besideCluster(
    exampleSelector('windows') + toleration + exampleContainer(WINDOWS_2022_IMAGE),
    '["os=windows:NoSchedule"]',
  );

function keptOffWindows(workload: Workload): Fault | undefined {
  const schedule = scheduleOf(workload);
  if (!schedule?.isComplete) return undefined;
  const selected = schedule.candidates.filter(({ isSelected }) => isSelected !== false);
  if (!selected.every(({ pool, blockers }) => isWindows(pool) && blockers?.length)) return undefined;
  const [closest] = selected.toSorted((a, b) => (a.blockers?.length ?? 0) - (b.blockers?.length ?? 0));
  const taint = closest?.blockers?.[0];
  if (!closest || !taint) return undefined;

  const { key, value, effect } = taint;
  const near = schedule.placement.tolerations.find((toleration) => toleration.key.toLowerCase() === key.toLowerCase());
  const nearMiss = near
    ? ` The one for ${code(`${near.key}=${near.value}:${near.effect}`)} does not fit: all parts are compared exactly.`
    : '';
  const terms = termsOf(schedule.placement);
  return {
    at: (terms.find(isOsTerm) ?? terms[0])?.at ?? workload,
    related: [{ at: closest.pool.taints, note: 'The pool is tainted here.' }],
    message: `${workload.title} does not tolerate the taint ${code(`${key}=${value}:${effect}`)} of pool ${nameOf(closest.pool)}, and selects no pool that would take it.`,
    consequence: STAYS_PENDING,
    help: `Add a toleration with key ${code(key)}, value ${code(value)} and effect ${code(effect)}.${nearMiss}`,
  };
}

export const missingToleration = defineRule({
  id: 'workload-missing-toleration',
  severity: 'warning',
  summary: 'A pod must tolerate the taints of one of the pools that it selects.',
  why:
    'A selector does not get a pod past a taint. Its pods stay Pending, and a DaemonSet just wants no pods. Linux ' +
    'pools, Helm values and plain YAML are judged when a change takes the last pool from a workload.',
  quiet:
    "When the cluster's pools are not all known, when a selected pool is reachable or has unknown taints, and for " +
    "GKE's own Windows taint when the pod selects `kubernetes.io/os`, since GKE then adds the toleration.",
  sources: ['https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/'],
  examples: { bad: example(''), good: example('toleration {\n  key   = "os"\n  value = "windows"\n}\n') },

  subjects: workloadsAndStranded,
  *check(subject, context) {
    const fault = isWorkload(subject) ? keptOffWindows(subject) : undefined;
    if (fault) yield { ...fault, supersedes: rulesAfter(this.id) };
    else yield* strandedBy('taint', subject, context);
  },
});

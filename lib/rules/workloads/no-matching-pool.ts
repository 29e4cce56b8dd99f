import {
  asksForWindows,
  isOsTerm,
  placementOf,
  scheduleOf,
  termsOf,
  type Workload,
} from '../../model/workloads/index.js';
import { code, defineRule, isWindows, nameOf, Setting, type Fault } from '../index.js';
import { exampleContainer, examplePod, exampleSelector, WINDOWS_2022_IMAGE } from './examples.js';
import { isWorkload, strandedBy, workloadsAndStranded } from './stranded.js';
import { rulesAfter, STAYS_PENDING, termText } from './wording.js';

type Clause = Omit<Fault, 'consequence'> | undefined;

function noSuchOs(workload: Workload): Clause {
  const term = placementOf(workload)?.selector.find(
    (one) => isOsTerm(one) && !/^(linux|windows)$/.test(one.values[0] ?? ''),
  );
  if (!term) return undefined;
  const meant = /^(linux|windows)$/.exec(term.values[0]?.toLowerCase() ?? '')?.[0];
  return {
    at: term.at,
    message: `${workload.title} selects ${termText(term)}, which no node has.`,
    help: `The label is exactly ${code('linux')} or ${code('windows')}.`,
    fix: meant && term.at instanceof Setting ? { setting: term.at, to: meant, disrupts: false } : undefined,
  };
}

function noSuchPool(workload: Workload): Clause {
  const schedule = scheduleOf(workload);
  if (!schedule) return undefined;
  const { cluster, placement, candidates, isComplete } = schedule;
  const osTerm = asksForWindows(placement) ? termsOf(placement).find(isOsTerm) : undefined;
  if (osTerm && cluster.otherNodes === 'autopilot') {
    return {
      at: osTerm.at,
      message: `${workload.title} asks for Windows nodes, which Autopilot cluster ${nameOf(cluster)} cannot have.`,
      help: 'Run it on a Standard cluster with a Windows pool.',
    };
  }
  if (!isComplete || candidates.some(({ isSelected }) => isSelected !== false)) return undefined;
  // A pool of the right system is closer than one that fails as many other terms.
  const distance = ({ excludedBy }: (typeof candidates)[number]) =>
    excludedBy.length + Number(excludedBy.some(isOsTerm));
  const [closest] = candidates.toSorted((a, b) => distance(a) - distance(b));
  const term = closest?.excludedBy[0];
  if (!closest || !term || !(osTerm ?? candidates.some(({ pool }) => isWindows(pool)))) return undefined;
  return {
    severity: 'warning',
    at: term.at,
    related: [
      { at: isOsTerm(term) ? closest.pool.os : closest.pool.labels, note: 'This decides it for the closest pool.' },
    ],
    message: `${workload.title} matches no pool of cluster ${nameOf(cluster)}: the closest, ${nameOf(closest.pool)}, fails ${termText(term)}.`,
    help: 'Correct the term, or add a pool that meets it.',
  };
}

export const noMatchingPool = defineRule({
  id: 'workload-no-matching-pool',
  severity: 'error',
  summary: "A pod's selector and required affinity must match some pool.",
  why:
    'Labels are compared exactly. A pod that matches no node stays Pending, and a DaemonSet silently runs nowhere. ' +
    'A change that takes the last matching pool from a workload is reported on any cluster, for Helm values and ' +
    'plain YAML too.',
  quiet:
    'When a pool might match through an unknown value, when something else makes nodes, or when the cluster has no ' +
    'pool in this root. Only a warning when the term could match a pool that another root adds.',
  sources: ['https://kubernetes.io/docs/reference/labels-annotations-taints/#kubernetes-io-os'],
  examples: {
    bad: examplePod(exampleSelector('Windows') + exampleContainer(WINDOWS_2022_IMAGE)),
    good: examplePod(exampleSelector('windows') + exampleContainer(WINDOWS_2022_IMAGE)),
  },

  subjects: workloadsAndStranded,
  *check(subject, context) {
    const fault = isWorkload(subject) ? (noSuchOs(subject) ?? noSuchPool(subject)) : undefined;
    if (fault) yield { ...fault, consequence: STAYS_PENDING, supersedes: rulesAfter(this.id) };
    else yield* strandedBy('selector', subject, context);
  },
});

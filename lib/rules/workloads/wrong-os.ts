import {
  admits,
  isOsTerm,
  isShutOutOfWindows,
  placementOf,
  reachedPool,
  scheduleOf,
  termsOf,
  workloadsOf,
  type Workload,
} from '../../model/workloads/index.js';
import { OS_NAMES } from '../checks/other-os.js';
import { code, defineRule, nameOf, type Fault, type Os } from '../index.js';
import { besideCluster, exampleContainer, exampleSelector } from './examples.js';
import { rulesAfter, selectorFor } from './wording.js';

type Clause = Omit<Fault, 'consequence'> | undefined;

const otherThan = (os: Os): Os => (os === 'linux' ? 'windows' : 'linux');

function mixedImages(workload: Workload): Clause {
  const [linux, windows] = ['linux', 'windows'].map((name) => workload.containers.find(({ os }) => os.value === name));
  if (!linux || !windows) return undefined;
  return {
    at: linux.image,
    related: [{ at: windows.image, note: 'This is a Windows image.' }],
    message: `${workload.title} has a Linux and a Windows image, and no node runs both.`,
    help: 'Use images of one system, or split the pod.',
  };
}

function contradiction(workload: Workload, os: Os): Clause {
  const placement = placementOf(workload);
  const other = otherThan(os);
  const stray = placement && workload.containers.find((container) => container.os.value === other);
  if (stray) {
    return {
      at: stray.image,
      related: [{ at: workload.declaredOs, note: 'The OS is declared here.' }],
      message: `${workload.title} declares ${code(os)} as its OS, but has a ${OS_NAMES[other]} image.`,
      help: `Use a ${OS_NAMES[os]} image, or correct ${code('os.name')}.`,
    };
  }
  const term = placement && !admits(placement, os) && admits(placement, other) && termsOf(placement).find(isOsTerm);
  if (!term) return undefined;
  return {
    at: term.at,
    related: [{ at: workload.os, note: `This makes it a ${OS_NAMES[os]} pod.` }],
    message: `${workload.title} runs on ${OS_NAMES[os]}, but asks for ${OS_NAMES[other]} nodes.`,
    help: `Write ${selectorFor(workload, os)}.`,
  };
}

function strayPool(workload: Workload, os: Os): Clause {
  const schedule = scheduleOf(workload);
  const pool = schedule && reachedPool(schedule, otherThan(os));
  if (!pool) return undefined;
  const isShutOut = os === 'windows' && isShutOutOfWindows(schedule);
  const image = workload.containers.find((container) => container.os.value === os)?.image;
  return {
    severity: isShutOut ? 'error' : 'warning',
    at: schedule.placement.selector[0]?.at ?? image ?? workload.os,
    related: [{ at: pool.os, note: `This makes the pool a ${OS_NAMES[otherThan(os)]} pool.` }],
    message: `${workload.title} runs on ${OS_NAMES[os]}, but ${isShutOut ? 'only fits' : 'can land on'} ${OS_NAMES[otherThan(os)]} nodes, such as those of pool ${nameOf(pool)}.`,
    help: `Add ${selectorFor(workload, os)}.${workload.declaredOs.isWritten ? ` The scheduler ignores ${code('os.name')}.` : ''}`,
  };
}

const example = (selector: string) => besideCluster(selector + exampleContainer('nginx:1.27'));

export const wrongOs = defineRule({
  id: 'workload-wrong-os',
  severity: 'error',
  summary: 'A pod must land only on nodes of the system that its images are built for.',
  why:
    'The scheduler looks at neither images nor `os.name`. A pod that lands on the other system fails with ' +
    '`ImagePullBackOff`, on all replicas or on some, and perhaps only when it is next rescheduled.',
  quiet:
    "When the image's name does not tell its system, or when selectors, affinity or taints keep the pod off the other " +
    'pools. Only a warning when the pod may also land on a node that suits it.',
  sources: ['https://kubernetes.io/docs/concepts/windows/user-guide/'],
  examples: { bad: example(''), good: example(exampleSelector('linux')) },

  subjects: workloadsOf,
  *check(workload) {
    const os = workload.os.value;
    const fault = mixedImages(workload) ?? (os && (contradiction(workload, os) ?? strayPool(workload, os)));
    if (!fault) return;
    const consequence = `On a node of the wrong system the image cannot be pulled, and the pod stays in ${code('ImagePullBackOff')}.`;
    yield { ...fault, consequence, supersedes: rulesAfter(this.id) };
  },
});

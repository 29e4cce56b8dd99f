import { isOsTerm, reachedPool, scheduleOf, termsOf, workloadsOf } from '../../model/workloads/index.js';
import { defineRule, nameOf } from '../index.js';
import { besideCluster, exampleContainer, exampleSelector } from './examples.js';
import { selectorFor } from './wording.js';

const example = (selector: string) => besideCluster(selector + exampleContainer('registry.example.com/shop/api:4.2'));

export const osUnpinned = defineRule({
  id: 'workload-os-unpinned',
  severity: 'note',
  summary: 'A pod that fits both Linux and Windows pools should select one system.',
  why: 'Unless its images are built for both, the pods that land on the other system cannot pull them.',
  quiet: "When its affinity names the OS label, or it tolerates a Windows pool's taint by key: both show intent.",
  sources: ['https://kubernetes.io/docs/concepts/windows/user-guide/'],
  examples: { bad: example(''), good: example(exampleSelector('linux')) },

  subjects: workloadsOf,
  *check(workload) {
    const schedule = workload.os.isAbsent && workload.containers.every(({ os }) => !os.value) && scheduleOf(workload);
    const windows = schedule && reachedPool(schedule, 'linux') && reachedPool(schedule, 'windows');
    if (!windows || termsOf(schedule.placement).some(isOsTerm)) return;
    if (windows.taints.value?.some((taint) => schedule.placement.tolerations.some(({ key }) => key === taint.key)))
      return;
    yield {
      at: workload.containers[0]?.image ?? workload,
      related: [{ at: windows.os, note: 'This makes the pool a Windows pool.' }],
      message: `${workload.title} selects no OS, and fits Windows pool ${nameOf(windows)} as well as Linux nodes.`,
      consequence: 'Unless its images are built for both, some of its pods will fail to pull them.',
      help: `Add ${selectorFor(workload, 'linux')}, or the same for Windows.`,
    };
  },
});

import { windowsReleaseRow } from '../../knowledge/workloads.js';
import { BUILD_LABEL, releaseOfImage, scheduleOf, workloadsOf } from '../../model/workloads/index.js';
import type { Workload } from '../../model/workloads/index.js';
import { code, defineRule, isWindows, nameOf, type Pool, type WindowsRelease } from '../index.js';
import { besideCluster, exampleContainer, exampleSelector, WINDOWS_2022_IMAGE } from './examples.js';

const cannotRun = ({ windowsRelease }: Pool, image: WindowsRelease) =>
  windowsReleaseRow(windowsRelease.value)?.runs.includes(image) === false;

/** A HostProcess container runs on the node itself, whatever its image was built on. */
const mayBeHostProcess = ({ pod, containers, spell }: Workload) =>
  [pod, ...containers.map(({ fields }) => fields)].some(
    (owner) => owner.bool(['security_context', 'windows_options', 'host_process'].map(spell)).or(false).value !== false,
  );

const example = (image: string) => besideCluster(exampleSelector('windows') + exampleContainer(image));

export const windowsBuildMismatch = defineRule({
  id: 'workload-windows-build-mismatch',
  severity: 'error',
  summary: "A Windows image must be built for its node's release of Windows Server.",
  why:
    'A 2019 node runs only 2019 images, a 2022 node only 2022 ones, and a 2025 node those of 2022 and 2025. The apply ' +
    'of the pool passes; then the image cannot be pulled, or the container does not start.',
  quiet:
    "When the tag names no single release, when the pool's release is unknown, and for HostProcess pods. Only a " +
    "warning when another pool may run the image, or the release is the platform's default.",
  sources: ['https://learn.microsoft.com/virtualization/windowscontainers/deploy-containers/version-compatibility'],
  examples: { bad: example(WINDOWS_2022_IMAGE.replace('2022', '2019')), good: example(WINDOWS_2022_IMAGE) },

  subjects: workloadsOf,
  *check(workload) {
    for (const { image } of workload.containers) {
      const release = releaseOfImage(image);
      const schedule = release && !mayBeHostProcess(workload) ? scheduleOf(workload) : undefined;
      if (!release || !schedule) continue;
      const possible = schedule.candidates.filter(({ pool, isReached }) => isReached !== false && isWindows(pool));
      const unfit = possible.find(({ pool, isReached }) => isReached && cannotRun(pool, release))?.pool;
      if (!unfit) continue;

      const isCertain =
        schedule.isComplete && possible.every(({ pool }) => pool.windowsRelease.isWritten && cannotRun(pool, release));
      const nodes = unfit.windowsRelease.value ?? '';
      yield {
        severity: isCertain ? 'error' : 'warning',
        at: image,
        related: [{ at: unfit.windowsRelease, note: "The pool's release is decided here." }],
        message: `${workload.title} has an image for Windows Server ${release}, which the ${nodes} nodes of pool ${nameOf(unfit)} cannot run.`,
        consequence: 'On those nodes the image cannot be pulled, or the container does not start.',
        help: `Use the image's ${code(`ltsc${nodes}`)} tag, or select a ${release} pool by ${code(BUILD_LABEL)}.`,
      };
      return;
    }
  },
});

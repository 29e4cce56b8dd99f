import { rangeOfImage } from '../../../knowledge/image-versions.js';
import { defineRule, file, found, imageOutOfRange, releaseOfOtherMinor } from '../../../rules/index.js';
import { nodeGroup } from '../examples.js';
import { eks } from '../index.js';
import { ignoresAmiType } from '../modules/groups.js';
import { moduleIssue } from '../quirks/citations.js';

const BY_AMI_ID =
  'Give a newer image as `ami_id`, or move to release 20.9.0 or later of the module, which reads `ami_type`.';

const example = (type: string) => file(nodeGroup('version = "1.33"', `ami_type = "${type}"`));

export const amiKubernetesVersion = defineRule({
  id: 'eks-ami-kubernetes-version',
  severity: 'error',
  summary: "A pool's stock image, and its release, must exist for its Kubernetes version.",
  why:
    'Amazon Linux 2 images end with Kubernetes 1.32, and self-managed groups of the EKS module default to them up ' +
    'to release 20. The pool is refused only after the control plane has been upgraded, which cannot be undone. ' +
    'An Amazon Linux `release_version` is built for the one minor that it starts with.',
  quiet:
    'With a custom image, and for a managed pool without `ami_type`. A pool without a version of its own may lag ' +
    'its cluster, so it only warns. A team may raise that for a pool which the change adds. Windows Server 2025 before 1.35 is a warning. ' +
    'The module drops `ami_release_version` under `use_latest_ami_release_version`, the default from release 21.',
  sources: [moduleIssue(3487), 'https://github.com/Azure/telescope/pull/1134'],
  examples: { bad: example('AL2_x86_64'), good: example('AL2023_x86_64_STANDARD') },

  subjects: eks.pools,
  *check(pool, { isAdded }) {
    const { amiType: image, version: own, resource } = pool;
    const release = resource.fields.string('release_version');
    const mayLag = () => !isAdded && (own.isAbsent || resource.ignores('version'));
    const usesLatest = pool.group?.choices.bool('use_latest_ami_release_version').or(false);
    if (release.peek && (!usesLatest || usesLatest.value === false))
      yield* found(releaseOfOtherMinor(pool, release, () => mayLag() || resource.ignores('release_version')));

    if (!rangeOfImage('eks', image.value ?? '') || !pool.customImage.isAbsent) return;
    const version = own.isAbsent ? release.orElse(pool.kubernetesVersion) : own;
    const fault = imageOutOfRange(pool, { image, version, mayLag });
    if (fault) yield ignoresAmiType(pool.group) ? { ...fault, help: BY_AMI_ID } : fault;
  },
});

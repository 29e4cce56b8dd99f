import { upgradesOn } from '../../knowledge/upgrades.js';
import { code, defineRule, isPool, minorOf, platformTitle, refusedAtApply, titleOf } from '../index.js';
import type { Cluster, Pool } from '../index.js';
import { clusterAt } from './examples.js';
import { FIRST_MINOR, sendsVersion } from './written-versions.js';

export const kubernetesVersionFormat = defineRule<Cluster | Pool>({
  id: 'kubernetes-version-format',
  severity: 'error',
  summary: 'A Kubernetes version must be written as its platform takes it.',
  why: 'EKS takes only a minor, such as `1.33`, and no cloud documents a leading `v` or a wildcard. Without quotes, `1.30` is a number, which Terraform sends as `1.3`. The plan passes all of these.',
  quiet:
    'For a version that is unknown, under `ignore_changes` or not a number at all, such as `latest`. Whether the platform offers a well-formed version today is not judged. On AKS and GKE, all but a lost zero is a warning. Rancher and RKE have rules of their own.',
  sources: [
    'https://github.com/terraform-aws-modules/terraform-aws-eks/issues/1669',
    'https://learn.microsoft.com/azure/aks/supported-kubernetes-versions',
    'https://docs.cloud.google.com/kubernetes-engine/versioning',
  ],
  examples: { bad: clusterAt('1.33.2'), good: clusterAt('1.33') },

  subjects: ({ clusters, pools }) => [...clusters, ...pools],
  *check(subject) {
    const { version } = subject;
    const minor = minorOf(version.peek ?? '');
    if (minor === undefined || !sendsVersion(subject)) return;
    // A version that is handed down is reported on the cluster.
    if (isPool(subject) && subject.cluster?.version.peek === version.peek) return;
    const { format } = upgradesOn(subject.platform);
    const written = version.value ?? '';
    const fits = (text: string) => new RegExp(format?.pattern ?? '').test(text);
    const hasLostZero = /^1\.\d$/.test(written);
    if (!format || fits(written) || (minor < FIRST_MINOR && !hasLostZero)) return;

    const to = hasLostZero ? `${written}0` : ([written.replace(/^v/i, '')].find(fits) ?? `1.${minor}`);
    const asks = `${titleOf(subject)} asks for Kubernetes ${code(written)}`;
    const severity = hasLostZero ? 'error' : format.severity;
    yield {
      severity,
      at: version,
      message: hasLostZero
        ? `${asks}, which ${platformTitle(subject)} does not have.`
        : `${asks}, but ${platformTitle(subject)} takes ${format.described}.`,
      consequence: severity === 'error' ? refusedAtApply(subject) : 'The plan passes, and the apply is likely to fail.',
      help: `Write ${code(`"${to}"`)}${hasLostZero ? ', in quotes: a number loses its last zero' : ''}.`,
      fix: hasLostZero ? undefined : { setting: version, to, disrupts: false },
    };
  },
});

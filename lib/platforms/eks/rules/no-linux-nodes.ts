import { defineRule, noLinuxPool } from '../../../rules/index.js';
import type { OtherRoot, Site } from '../../../rules/index.js';
import { eksModule, managedGroups, MIXED_GROUPS, WINDOWS } from '../examples.js';
import { eks } from '../index.js';
import type { EksCluster } from '../model.js';
import { FOLDERS } from '../modules/calls.js';
import { EKS_MODULE } from '../modules/eks-module.js';
import { EKS_WINDOWS_GUIDE } from '../quirks/citations.js';
import { foldersCalledBy, inRootWithoutCluster, whyPartlySeen } from '../quirks/unseen.js';

const hasNodesElsewhere = inRootWithoutCluster(addsNodes);

export const noLinuxNodes = defineRule({
  id: 'eks-no-linux-nodes',
  severity: 'warning',
  summary: 'A cluster with Windows pools needs Linux nodes too.',
  why: 'CoreDNS runs only on Linux. With nothing but Windows nodes it stays pending, and no pod resolves a name.',
  quiet:
    'With a Fargate profile, Auto Mode or Karpenter. It is listed as not checked when the OS or number of some pool ' +
    'is unknown, when an unread module is given the cluster, and when another root has EKS pools but no cluster.',
  sources: [EKS_WINDOWS_GUIDE],
  examples: {
    bad: eksModule('~> 20.0', managedGroups(`windows = { ${WINDOWS} }`)),
    good: eksModule('~> 20.0', MIXED_GROUPS),
  },

  subjects: eks.clusters,
  check: (cluster, { site, notChecked }) =>
    noLinuxPool(cluster, notChecked, {
      windows: cluster.pools[0],
      hasOtherNodes: () => cluster.otherNodes !== 'none',
      doubt: () => whyOtherPools(cluster, site),
      words: () => ({ consequence: 'Apply passes, but CoreDNS stays pending, so no pod resolves a name.' }),
    }),
});

function whyOtherPools(cluster: EksCluster, site: Site): string | undefined {
  if (!cluster.hasAllPools) return whyPartlySeen(cluster);
  return hasNodesElsewhere(site) ? 'another root has EKS pools and no cluster' : undefined;
}

function addsNodes(root: OtherRoot): boolean {
  const { resourceTypes } = root;
  return (
    resourceTypes.has('aws_eks_node_group') ||
    resourceTypes.has('aws_eks_fargate_profile') ||
    foldersCalledBy(root).some((folder) => folder !== FOLDERS.awsAuth && EKS_MODULE.isRelevant(folder)) ||
    (resourceTypes.has('aws_autoscaling_group') && root.mentions(/kubernetes\.io\/cluster\//))
  );
}

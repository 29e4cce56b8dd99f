import { defineRule, found, linuxFeatureAround } from '../../../rules/index.js';
import { eksModule, MIXED_GROUPS } from '../examples.js';
import { eks } from '../index.js';
import { EKS_WINDOWS_GUIDE } from '../quirks/citations.js';

const example = (family: string) => eksModule('~> 20.0', `cluster_ip_family = "${family}"`, MIXED_GROUPS);

export const windowsIpv6 = defineRule({
  id: 'eks-windows-ipv6',
  severity: 'error',
  summary: 'Windows pools need an IPv4 cluster.',
  why: "AWS does not support Windows nodes in an IPv6 cluster, and a cluster's IP family is fixed when it is made.",
  quiet: 'For an IPv4 cluster in a dual-stack VPC, and when the cluster is defined elsewhere.',
  sources: [EKS_WINDOWS_GUIDE],
  examples: { bad: example('ipv6'), good: example('ipv4') },

  subjects: eks.pools,
  check: (pool) => (pool.kind === 'node-class' ? [] : found(linuxFeatureAround(pool))),
});

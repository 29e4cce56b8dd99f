// What the names of a module that is not read say about whether it has to do with pools.
import { parseSource } from './source.js';

/** Publishers with one module for each service, apart from their modules that can make nodes. */
const MAKES_NO_NODES = [
  /^terraform-aws-modules\/(?!(eks|autoscaling)\/)/,
  /^terraform-google-modules\/(?!kubernetes-engine\/)/,
  /^azure\/(naming\/|avm-utl-|avm-res-(?!containerservice|hybridcontainerservice))/,
];
const SPEAKS_OF_POOLS =
  /(?<![a-z])(aks|eks|gke|rke2?|rancher|kubernetes|k8s|cluster|(node|agent)?_?pool|node_?group|node|worker)s?\d*$/i;

const CLUSTER_WORD =
  /(?<![a-z])(aks|eks|gke|rke2?|rancher|kubernetes|k8s|karpenter|(node|agent)_?(pool|group)s?)(?![a-z])/i;
const ACCESS_WORD = /(?<![a-z])(iam|irsa|roles?|polic(y|ies)|identity|tags|labels?)(?![a-z])/i;

/** Whether a name is that of something for Kubernetes, other than its permissions or tags. */
export const speaksOfClusters = (name: string): boolean => CLUSTER_WORD.test(name) && !ACCESS_WORD.test(name);

export function makesNoNodes(written: string | undefined): boolean {
  const source = parseSource(written ?? '');
  return source.kind === 'registry' && MAKES_NO_NODES.some((pattern) => pattern.test(source.address));
}

export const mayNamePools = (name: string): boolean =>
  SPEAKS_OF_POOLS.test(name.replace(/(\.git)?(\?.*)?$/s, '')) || speaksOfClusters(name);

export const isPlatformType = (resourceType: string): boolean =>
  /^(aws_eks|azurerm_kubernetes|google_container|rancher2|rke)_/.test(resourceType);

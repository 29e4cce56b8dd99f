import { block, code, defineRule, file, found, isEmpty, listOf, nameOf, overlapWith } from '../../../rules/index.js';
import { quietly, subnetRanges, subnetsIn, type Fault, type Setting, type Subnets } from '../../../rules/index.js';
import { eks } from '../index.js';
import type { EksCluster } from '../model.js';

const example = (secondZone: string) =>
  file(
    block('resource "aws_subnet" "one"', 'availability_zone = "eu-west-1a"'),
    block('resource "aws_subnet" "two"', `availability_zone = "${secondZone}"`),
    block(
      'resource "aws_eks_cluster" "shop"',
      'name = "shop"',
      block('vpc_config', 'subnet_ids = [aws_subnet.one.id, aws_subnet.two.id]'),
    ),
  );

const isUnset = (setting: Setting<unknown>) => quietly(() => isEmpty(setting));

/** The module gives the control plane the subnets of the nodes, unless it has some of its own. */
function subnetIdsOf({ resource: { fields, madeBy } }: EksCluster): Setting<unknown> {
  if (!madeBy) return fields.value('vpc_config.subnet_ids');
  const { inputs } = madeBy.call;
  const own = inputs.value('control_plane_subnet_ids');
  return isUnset(own) ? inputs.value('subnet_ids').orElse(inputs.value('subnets')) : own;
}

function inOneZone(cluster: EksCluster, ids: Setting<unknown>, { subnets, isWhole }: Subnets): Fault | undefined {
  const { fields, madeBy } = cluster.resource;
  const isOnOutpost = !isUnset((madeBy?.call.inputs ?? fields).value('outpost_config'));
  if (!isWhole || isOnOutpost || !subnets.every(({ isCertain }) => isCertain)) return undefined;
  const zones = subnets.map((one) => one.fields.string('availability_zone'));
  const isShared = subnets.length > 1 && zones.every(({ peek }) => peek && peek === zones[0]?.peek);
  if (subnets.length > 1 && !isShared) return undefined;
  const [zone = ''] = isShared ? zones.map(({ value }) => value) : [];
  return {
    clause: 'zones',
    at: ids,
    related: isShared ? zones.map((at) => ({ at, note: 'The zone of a subnet is set here.' })) : [],
    message: `Cluster ${nameOf(cluster)} has ${isShared ? `all its subnets in ${code(zone)}` : 'only one subnet'}, and EKS needs subnets in two zones.`,
    consequence: 'The plan passes, and the cluster cannot be created.',
    help: 'Give the cluster a subnet in a second zone. Its pools may still keep to one.',
  };
}

export const eksNetworkRanges = defineRule({
  id: 'eks-network-ranges',
  severity: 'error',
  summary: "A cluster's subnets span two zones, and lie apart from its service range.",
  why: 'EKS refuses a cluster whose subnets are all in one availability zone, and a `service_ipv4_cidr` that overlaps its VPC.',
  quiet:
    'For subnets that the root does not make, for unknown zones and ranges, and for the zones of a cluster on an Outpost.',
  sources: [
    'https://docs.aws.amazon.com/eks/latest/userguide/network-reqs.html',
    'https://docs.aws.amazon.com/eks/latest/APIReference/API_KubernetesNetworkConfigRequest.html',
  ],
  examples: { bad: example('eu-west-1a'), good: example('eu-west-1b') },

  subjects: eks.clusters,
  check(cluster) {
    const { resource } = cluster;
    if (resource.ignores('vpc_config.subnet_ids')) return [];
    const ids = subnetIdsOf(cluster);
    const own = subnetsIn(ids, resource.root);
    const ranges = listOf(resource.fields.string('kubernetes_network_config.service_ipv4_cidr'));
    return found(
      inOneZone(cluster, ids, own),
      overlapWith(cluster, { noun: 'service range', ranges }, subnetRanges(own.subnets)),
    );
  },
});

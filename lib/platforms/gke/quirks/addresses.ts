// Where the nodes and pods of a pool get their addresses.
import { addressFacts } from '../../../knowledge/addresses.js';
import { oncePer } from '../../../lazy.js';
import { allSubnets, nodesOf, spaceOfSubnets, subnetsBehind } from '../../../model/index.js';
import type { AddressSpace, Claim, NodeCounts } from '../../../model/index.js';
import { ifKnown, isEmpty, listOf, quietly, Setting, type Fields, type Resource } from '../../../resources/index.js';
import type { GkeCluster, GkePool } from '../model.js';
import { unlessBlank } from './blanks.js';

export const POLICY = 'ip_allocation_policy';
const regionOf = (location: string | undefined) => location?.replace(/(?<=\d)-[a-z]$/, '');
const mayHold = (fields: Fields, path: string) => !quietly(() => isEmpty(fields.value(path)));

/** By a reference, or else by a name that one subnetwork of the root has in the cluster's region and project. */
export const subnetworkOf = oncePer(({ subnet, resource: { fields, root } }: GkeCluster): Resource | undefined => {
  const [referred] = subnetsBehind(subnet, root) ?? [];
  const region = regionOf(fields.string('location').peek);
  if (referred || !subnet.peek || region === undefined) return referred;
  const projectOf = (of: Fields) => of.string('project').peek ?? of.string('project').reason;
  const [only, another] = allSubnets(root, 'google_compute_subnetwork').filter(
    (one) =>
      one.fields.string('name').peek === subnet.peek &&
      one.fields.string('region').peek === region &&
      projectOf(one.fields) === projectOf(fields),
  );
  return another ? undefined : only;
});

/** All secondary ranges of a subnetwork. Nothing unless each name is known. */
export function secondaryRangesOf(subnetwork: Resource): readonly Fields[] | undefined {
  const { items, gap } = subnetwork.fields.list('secondary_ip_range');
  const isKnown = !gap && items.every((range) => range.string('range_name').peek !== undefined);
  return isKnown && !subnetwork.ignores('secondary_ip_range') ? items : undefined;
}

/** The space of a secondary range, by its name. */
export function secondarySpace(cluster: GkeCluster, name: Setting<string>): AddressSpace | undefined {
  const holder = subnetworkOf(cluster);
  const ranges = (holder && secondaryRangesOf(holder)) ?? [];
  const position = ranges.findIndex((range) => range.string('range_name').peek === name.peek);
  const range = ranges[position];
  if (!holder || !range) return undefined;
  const texts = name.flatMap(() => listOf(range.string('ip_cidr_range')));
  return { holder, part: `secondary ${position}`, noun: 'pod range', ranges: texts, kept: 0 };
}

function ownSpace(holder: Resource, range: Setting<string>): AddressSpace | undefined {
  return range.peek ? { holder, part: 'pods', noun: 'pod range', ranges: listOf(range), kept: 0 } : undefined;
}

export function clusterPodSpace(cluster: GkeCluster): AddressSpace | undefined {
  const { resource } = cluster;
  const { fields } = resource;
  if (resource.ignores(POLICY)) return undefined;
  const block = unlessBlank(fields.string(`${POLICY}.cluster_ipv4_cidr_block`));
  return (
    secondarySpace(cluster, fields.string(`${POLICY}.cluster_secondary_range_name`)) ??
    ownSpace(resource, block.orElse(fields.string('cluster_ipv4_cidr')))
  );
}

/** GKE may then put a pool in any of them. */
function mayHaveMoreRanges({ resource: { fields, madeBy } }: GkeCluster): boolean {
  const blocks = ['additional_pod_ranges_config', 'additional_ip_ranges_config', 'auto_ipam_config'];
  const inputs = ['additional_ip_range_pods', 'additional_ip_ranges_config'];
  return (
    blocks.some((name) => mayHold(fields, `${POLICY}.${name}`)) ||
    inputs.some((name) => madeBy && mayHold(madeBy.call.inputs, name))
  );
}

function podSpaceOf({ resource }: GkePool, cluster: GkeCluster): AddressSpace | undefined {
  const { fields } = resource;
  if (mayHold(fields, 'network_config.pod_ipv4_cidr_block'))
    return ownSpace(resource, fields.string('network_config.pod_ipv4_cidr_block'));
  if (mayHold(fields, 'network_config.pod_range'))
    return secondarySpace(cluster, fields.string('network_config.pod_range'));
  return mayHaveMoreRanges(cluster) ? undefined : clusterPodSpace(cluster);
}

/** A node gets the smallest block that holds twice its pods, or just its pods where that is switched off. */
function podBlockOf({ maxPods, resource }: GkePool, cluster: GkeCluster): Setting<number> {
  const isTight =
    mayHold(resource.fields, 'network_config.pod_cidr_overprovision_config') ||
    mayHold(cluster.resource.fields, `${POLICY}.pod_cidr_overprovision_config`);
  const { smallestPodBlock } = addressFacts().gke;
  return maxPods.map((pods) => Math.max(smallestPodBlock, 2 ** Math.ceil(Math.log2(isTight ? pods : 2 * pods))));
}

function zoneCountOf({ zones, cluster }: GkePool): number {
  if (zones.reason !== undefined) return 1;
  const location = cluster && ifKnown(cluster.resource.fields.string('location'));
  const isRegional = location !== undefined && regionOf(location) === location;
  return zones.value?.length ?? (isRegional ? addressFacts().gke.zonesOfRegion : 1);
}

/** Counts are for each zone, except the `total_` ones. A pool starts at its count, even below its minimum. */
function nodesInAllZones(pool: GkePool): NodeCounts {
  const { fields } = pool.resource;
  const zones = zoneCountOf(pool);
  const inAll = (end: string, count: number) =>
    fields.number(`autoscaling.${end}_node_count`).peek === undefined ? count : count * zones;
  const { least, most } = nodesOf(pool);
  const start = (ifKnown(pool.count) ?? 0) * zones;
  if (!pool.autoscaling.peek) return { least: least * zones, start, most: start };
  const max = pool.maxCount.peek !== undefined && pool.maxCount.isWritten ? inAll('max', most) : 0;
  return { least: Math.min(start, inAll('min', least)), start, most: Math.max(start, max) };
}

export function claimsOf(pool: GkePool): Claim[] {
  const { cluster, resource } = pool;
  if (!cluster || cluster.isAutopilot.peek !== false || mayHold(resource.fields, 'network_config.subnetwork'))
    return [];
  const [pods, subnetwork] = [podSpaceOf(pool, cluster), subnetworkOf(cluster)];
  const claim = (space: AddressSpace, perNode: Setting<number>): Claim => ({
    pool,
    space,
    perNode,
    nodes: () => nodesInAllZones(pool),
    refuses: 'start',
  });
  return [
    ...(pods ? [claim(pods, podBlockOf(pool, cluster))] : []),
    ...(subnetwork && !mayHaveMoreRanges(cluster)
      ? [claim(spaceOfSubnets([subnetwork], 'subnet'), Setting.fixed(1, pool))]
      : []),
  ];
}

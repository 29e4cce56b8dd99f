import { NO_LABELS, plainPool, taintsOf, type FactsOf, type Pool, type Taint } from '../../model/index.js';
import { namedParts, Setting, withArguments, yamlIn } from '../../resources/index.js';
import type { Fields, Resource, Resources } from '../../resources/index.js';
import { clusterResources } from './clusters.js';

/** What RKE puts on a node that has the role and is not a worker. */
const ROLE_TAINTS = new Map<string, Taint>([
  ['etcd', { key: 'node-role.kubernetes.io/etcd', value: 'true', effect: 'NoExecute' }],
  ['controlplane', { key: 'node-role.kubernetes.io/controlplane', value: 'true', effect: 'NoSchedule' }],
]);

const nodeName = (node: Fields): Setting<string> =>
  node.string('hostname_override').orElse(node.string('node_name')).orElse(node.string('address'));

/** The provider takes the nodes of `cluster_yaml`, which have the same keys, only when there is no block. */
export const poolResources = (root: Resources): Resource[] =>
  clusterResources(root).flatMap((cluster) => {
    const blocks = namedParts(cluster, 'nodes', nodeName);
    const yaml = cluster.fields.value('cluster_yaml');
    if (blocks.length > 0 || yaml.isAbsent) return blocks;
    return namedParts(withArguments(cluster, { nodes: () => yamlIn(yaml, cluster).list('nodes') }), 'nodes', nodeName);
  });

export function poolFacts({ fields }: Resource): FactsOf<Pool> {
  const ofMachine = Setting.unknown('RKE is given machines that already exist', fields);
  return {
    ...plainPool(fields),
    lifetime: 'cluster',
    name: nodeName(fields),
    image: ofMachine,
    sizes: ofMachine,
    count: Setting.fixed(1, fields),
    labels: fields.stringMap('labels').or(NO_LABELS),
    taints: Setting.derived(() => allTaints(fields)),
  };
}

function allTaints(node: Fields): Setting<readonly Taint[]> {
  const roles = node.strings('role').value;
  if (!roles) return Setting.unknown('its roles are not known', node);
  const added = roles.includes('worker') ? [] : roles.flatMap((role) => ROLE_TAINTS.get(role) ?? []);
  return taintsOf(node.list('taints'), node, 'NoSchedule').map((declared) => [...declared, ...added]);
}

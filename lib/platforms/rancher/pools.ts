import { NO_LABELS, plainPool, taintsOf, type FactsOf, type Taint } from '../../model/index.js';
import { code } from '../../prose.js';
import {
  namedParts,
  partOf,
  referencesIn,
  Setting,
  targetOf,
  textsIn,
  viewOf,
  withArguments,
} from '../../resources/index.js';
import type { Fields, Resource, Resources } from '../../resources/index.js';
import { CLUSTER_V2, NODE_POOL, type RancherCluster, type RancherPool } from './model.js';
import { configNamedBy, driverOfKind, machineConfigOf, machineFacts } from './quirks/machine-config.js';

const OS_LABEL = 'cattle.io/os';

export const poolResources = (root: Resources): Resource[] => [
  ...root.ofType(CLUSTER_V2).flatMap(machinePoolsIn),
  ...root.ofType(NODE_POOL).map(withClusterId),
];

function machinePoolsIn(cluster: Resource): Resource[] {
  const { items, gap } = cluster.fields.list('rke_config');
  cluster.root.notePartlyKnown(cluster, 'machine_pools', gap);
  // A `dynamic "rke_config"` that may or may not be there still shows what its pools would be.
  return items.slice(0, 1).flatMap((config) => {
    const holder = viewOf(partOf(cluster, 'rke_config', config), { address: cluster.address });
    return namedParts(holder, 'machine_pools', (pool) => pool.string('name'));
  });
}

/** The id of a `rancher2_cluster_sync` is that of the cluster it waits for. */
function withClusterId(pool: Resource): Resource {
  const { fields, root } = pool;
  const sync = referencesIn(fields.string('cluster_id'), root).find(
    ({ target, attribute }) => target.type === 'rancher2_cluster_sync' && attribute === 'id',
  );
  return sync ? withArguments(pool, { cluster_id: () => sync.target.fields.string('cluster_id') }) : pool;
}

export const clusterOf = ({ fields }: Resource): Setting<string> => fields.string('cluster_id');

export const poolFacts = (resource: Resource, cluster: RancherCluster | undefined): FactsOf<RancherPool> => ({
  ...plainPool(resource.fields),
  name: resource.fields.string('name'),
  count: resource.fields.number('quantity').or(1),
  ...(resource.parent && cluster ? machinePoolFacts(resource, cluster) : rke1PoolFacts(resource)),
});

const rolesIn = (fields: Fields, suffix: string): RancherPool['roles'] => ({
  etcd: fields.bool(`etcd${suffix}`).or(false),
  'control plane': fields.bool(`control_plane${suffix}`).or(false),
  worker: fields.bool(`worker${suffix}`).or(false),
});

/** Windows nodes join an RKE1 cluster by command only, so every pool is Linux. */
function rke1PoolFacts({ fields, root }: Resource) {
  const templateId = fields.string('node_template_id');
  const template = targetOf(templateId, root, 'rancher2_node_template');
  const fromTemplate = Setting.unknown('a node template can add to it', templateId);
  return {
    ...machineFacts(template && machineConfigOf(template), templateId),
    roles: rolesIn(fields, ''),
    machineOs: Setting.absent(fields),
    osLabel: Setting.absent(fields),
    labels: fromTemplate,
    taints: fromTemplate,
  };
}

function machinePoolFacts({ fields, root, address }: Resource, cluster: RancherCluster) {
  const [configName, kind] = [fields.string('machine_config.name'), fields.string('machine_config.kind')];
  const config = configNamedBy(configName, root);
  const { reason } = configName;
  if (!config && reason !== undefined && fields.isCertain)
    root.notChecked(configName, `The machine config of ${code(address)} was not checked, because ${reason}.`);

  const machineOs = fields.string('machine_os');
  const osLabel = fields.string(['machine_labels', OS_LABEL]);
  // Labels that are unknown are not taken to hold it.
  const hasOsLabel = () => textsIn(fields.value('machine_labels')).includes(OS_LABEL) && !osLabel.isAbsent;
  // Nothing validates the value: Rancher takes all but this one spelling for Linux.
  const os = Setting.derived(() =>
    (hasOsLabel() ? osLabel : machineOs).or('linux').map((text) => (text === 'windows' ? text : 'linux')),
  );
  const roles = rolesIn(fields, '_role');
  return {
    ...machineFacts(config, configName),
    driver: config?.driver ?? driverOfKind(kind, root),
    lifetime: 'cluster' as const,
    os,
    machineOs,
    osLabel,
    roles,
    windowsRelease: Setting.derived(() =>
      os.value === 'linux' ? Setting.absent(fields) : Setting.unknown('it depends on the VM template', fields),
    ),
    // The block's `labels` go on the machine deployment, and never reach the nodes.
    labels: fields.stringMap('machine_labels').or(NO_LABELS),
    taints: Setting.derived<readonly Taint[]>(() => allTaints(fields, roles, cluster)),
  };
}

/** Rancher keeps workloads off machines that are not workers: `getTaints` in its planner. */
function allTaints(fields: Fields, roles: RancherPool['roles'], { version }: RancherCluster) {
  const declared = taintsOf(fields.list('taints'), fields, 'NoSchedule');
  if (roles.worker.value) return declared;
  if (Object.values(roles).some((role) => role.isUnknown)) return Setting.unknown('its roles are not known', fields);
  if (!version.value?.includes('rke2'))
    return Setting.unknown('Rancher may taint machines that are not workers', fields);

  const added: Taint[] = [];
  if (roles.etcd.value) added.push({ key: 'node-role.kubernetes.io/etcd', value: '', effect: 'NoExecute' });
  if (roles['control plane'].value)
    added.push({ key: 'node-role.kubernetes.io/control-plane', value: '', effect: 'NoSchedule' });
  return declared.map((taints) => [...taints, ...added]);
}

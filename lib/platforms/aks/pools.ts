import { extended } from '../../extended.js';
import { allKnown } from '../../grouping.js';
import { aksFacts, defaultWindowsRelease, skuNamed } from '../../knowledge/aks/service.js';
import { minorIn, NO_LABELS, parseTaint, plainPool } from '../../model/index.js';
import type { FactsOf, Labels, Os, Taint, WindowsRelease } from '../../model/index.js';
import { listOf, partOf, printableText, Setting } from '../../resources/index.js';
import type { Fields, Resource, Resources } from '../../resources/index.js';
import { CLUSTER_TYPE, POOL_TYPE, PROFILE_TYPE, type AksCluster, type AksPool } from './model.js';
import { azapiPools } from './modules/azapi.js';
import { SUFFIX_SWITCH } from './quirks/names.js';
import { azurermOf } from './quirks/providers.js';

export function poolResources(root: Resources): Resource[] {
  // Each has exactly one, even when a `dynamic` block hides what it says.
  const defaultPools = root
    .ofType(CLUSTER_TYPE)
    .filter(azurermOf)
    .map((cluster) => partOf(cluster, 'default_node_pool'));
  return [...defaultPools, ...root.ofType(PROFILE_TYPE, POOL_TYPE), ...azapiPools(root)];
}

/** Text that is no id only holds the place of one, so two pools that share it need not share a cluster. */
export const clusterOf = ({ fields }: Resource): Setting<string> =>
  fields.string('kubernetes_cluster_id').map((id) => (id.startsWith('/subscriptions/') ? id : undefined));

export function poolFacts(resource: Resource, cluster: AksCluster | undefined): FactsOf<AksPool> {
  const { fields } = resource;
  const azurerm = azurermOf(resource);
  const isDefault = resource.type === `${CLUSTER_TYPE}.default_node_pool`;
  const unlessDefault = (path: string) => (isDefault ? Setting.absent(fields) : fields.string(path));

  const name = fields.string('name');
  const image = fields.string('os_sku');
  const version = fields.string('orchestrator_version');
  const isSuffixed = fields.bool(SUFFIX_SWITCH).or(false);
  const osType = unlessDefault('os_type');
  const os = osType.or('Linux').map(osNamed);
  const spot = unlessDefault('priority').or('Regular').map(isSpot);
  const autoscaling = fields.bool('auto_scaling_enabled').orElse(fields.bool('enable_auto_scaling')).or(false);
  const bound = (path: string) =>
    Setting.derived(() => (autoscaling.value === false ? Setting.absent(resource) : fields.number(path)));
  const diskType = fields.string('os_disk_type');

  return extended(plainPool(resource), {
    ...{ azurerm, isDefault, name, isSuffixed, osType, os, image, version, spot, autoscaling },
    lifetime: resource.type === POOL_TYPE ? 'own' : 'cluster',
    rotationName: fields.string('temporary_name_for_rotation'),
    mode: unlessDefault('mode'),
    isSystem: unlessDefault('mode')
      .map((mode) => /^system$/i.test(mode))
      .or(isDefault),
    windowsRelease: windowsReleaseOf(os, image, version.orElse(cluster?.version)),
    sizes: listOf(fields.string('vm_size')),
    // Left to itself, AKS picks the type by the size.
    disk: { size: fields.number('os_disk_size_gb'), type: azurerm ? diskType.or('Managed') : diskType },
    count: fields.number('node_count'),
    minCount: bound('min_count'),
    maxCount: bound('max_count'),
    zones: fields.strings('zones').orElse(fields.strings('availability_zones')),
    subnets: listOf(fields.string('vnet_subnet_id')),
    maxPods: fields.number('max_pods'),
    labels: spot.flatMap((isOn) => labelsIn(fields, isOn)),
    platformLabels: Setting.derived(() => {
      const value = isSuffixed.peek === false ? printableText(name) : undefined;
      return Setting.fixed(new Map(aksFacts().nameLabels.map((key) => [key, value])), name);
    }),
    taints: spot.flatMap((isOn) => taintsIn(fields, isOn)),
  });
}

const osNamed = (name: string): Os | undefined =>
  (['linux', 'windows'] as const).find((os) => os === name.toLowerCase());

const isSpot = (priority: string) => (/^(spot|regular)$/i.test(priority) ? /spot/i.test(priority) : undefined);

const windowsReleaseOf = (os: Setting<Os>, image: Setting<string>, version: Setting<string>) =>
  Setting.derived<WindowsRelease>(() => {
    if (os.value === 'linux') return Setting.absent(os);
    const written = image.map((sku) => skuNamed(sku)?.windowsRelease);
    if (!written.isAbsent) return written;
    const minor = minorIn(version);
    const release = minor === undefined ? undefined : defaultWindowsRelease(minor);
    return release ? written.or(release) : Setting.unknown('AKS picks it by the Kubernetes version', image);
  });

function labelsIn(fields: Fields, isSpot: boolean): Setting<Labels> {
  const declared = fields.stringMap('node_labels').or(NO_LABELS);
  return isSpot ? declared.map((labels) => new Map([...labels, ...Object.entries(aksFacts().spotLabels)])) : declared;
}

function taintsIn(fields: Fields, isSpot: boolean): Setting<readonly Taint[]> {
  const { spotTaint, criticalAddonsTaint } = aksFacts();
  const isReserved = fields.bool('only_critical_addons_enabled');
  if (isReserved.isUnknown) return Setting.unknown('it is not known which taints AKS adds', isReserved);
  const added = [...(isSpot ? [spotTaint] : []), ...(isReserved.value ? [criticalAddonsTaint] : [])];
  const declared = fields.strings('node_taints').or([]);
  return declared.map((texts) => allKnown([...new Set([...texts, ...added])].map(parseTaint)));
}

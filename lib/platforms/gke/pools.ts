import { extended } from '../../extended.js';
import { flavourOf } from '../../knowledge/gke/module.js';
import { firstMinorWithout2019, gkeNodes } from '../../knowledge/gke/nodes.js';
import { minorOf, NO_LABELS, plainPool, taintsOf } from '../../model/index.js';
import type { FactsOf, Labels, Os, Taint, WindowsRelease } from '../../model/index.js';
import { listOf, Setting, type Resource, type Resources } from '../../resources/index.js';
import { clusterResources } from './clusters.js';
import { DEFAULT_POOL, OS_VERSION, POOL_TYPE, type GkeCluster, type GkePool } from './model.js';
import { namedVersion, unlessBlank } from './quirks/blanks.js';
import { formOf, existsWithParent, ownPoolsOf } from './quirks/own-pools.js';

export const poolResources = (root: Resources): Resource[] => [
  ...clusterResources(root).flatMap(ownPoolsOf),
  ...root.ofType(POOL_TYPE),
];

export const clusterOf = ({ fields }: Resource): Setting<string> => fields.string('cluster');

export function poolFacts(resource: Resource, cluster: GkeCluster | undefined): FactsOf<GkePool> {
  const { fields, parent } = resource;
  const { defaults } = gkeNodes();
  const scaling = (name: string) => fields.number(['autoscaling', name]);
  const bound = (name: string) => scaling(name).orElse(scaling(`total_${name}`));

  const image = unlessBlank(fields.string('node_config.image_type')).or(defaults.image);
  const os = image.map(osOfImage);
  const osVersion = unlessBlank(fields.string(OS_VERSION), 'OS_VERSION_UNSPECIFIED');
  const version = namedVersion(fields.string('version'));
  const windowsRelease = releaseOf(image, osVersion, version.orElse(cluster?.version));
  const spot = fields.bool('node_config.spot').or(false);
  const isRemoved = parent && fields.string('name').peek === DEFAULT_POOL ? cluster?.removesDefaultPool.peek : false;
  return extended(plainPool(resource), {
    form: formOf(resource),
    isCopy: formOf(resource) === 'borrowed',
    lifetime: isRemoved ? 'passing' : parent ? 'cluster' : 'own',
    isCertain: resource.isCertain && existsWithParent(resource) && isRemoved !== undefined,
    name: fields.string('name').orElse(fields.string('name_prefix')),
    os,
    osVersion,
    windowsRelease,
    image,
    version,
    sizes: listOf(unlessBlank(fields.string('node_config.machine_type')).or(defaults.machine)),
    disk: {
      size: fields.number('node_config.disk_size_gb').orElse(fields.number('node_config.boot_disk.size_gb')),
      type: fields.string('node_config.disk_type').orElse(fields.string('node_config.boot_disk.disk_type')),
    },
    count: fields.number('node_count').orElse(fields.number('initial_node_count')),
    minCount: bound('min_node_count'),
    maxCount: bound('max_node_count'),
    autoscaling: Setting.derived(() => fields.block('autoscaling').presence.or(false)),
    spot: spot.flatMap((isSpot) => (isSpot ? spot : fields.bool('node_config.preemptible').or(false))),
    zones: unlessBlank(fields.strings('node_locations')).orElse(cluster?.zones),
    subnets: listOf(fields.string('network_config.subnetwork').orElse(cluster?.subnet)),
    maxPods: fields.number('max_pods_per_node').orElse(cluster?.maxPods),
    labels: fields.stringMap('node_config.labels').or(NO_LABELS),
    platformLabels: platformLabelsOf(resource, windowsRelease),
    taints: os.flatMap((name) => writtenTaints(resource).map((all) => (name === 'windows' ? withOwnTaint(all) : all))),
  });
}

function osOfImage(image: string): Os | undefined {
  if (/^windows/i.test(image)) return 'windows';
  return /^(cos|ubuntu)/i.test(image) ? 'linux' : undefined;
}

function releaseOf(image: Setting<string>, osVersion: Setting<string>, version: Setting<string>) {
  const { semiAnnualImages, releases } = gkeNodes().windows;
  return image.map(osOfImage).flatMap<WindowsRelease>((os) => {
    if (os !== 'windows') return Setting.absent(image);
    if (semiAnnualImages.includes(image.value?.toUpperCase() ?? '')) return image.withoutValue();
    if (!osVersion.isAbsent)
      return osVersion.map((name) => (Object.hasOwn(releases, name) ? releases[name] : undefined));
    if ((version.map(minorOf).value ?? 0) < firstMinorWithout2019()) return Setting.fixed(2019, image);
    return Setting.unknown(`the default Windows version of GKE 1.${firstMinorWithout2019()} is not documented`, image);
  });
}

const platformLabelsOf = (pool: Resource, release: Setting<WindowsRelease>): Setting<Labels> =>
  Setting.derived(() => {
    // An update variant of the module adds a random suffix to the name.
    const hasSuffix = !pool.parent && flavourOf(pool.madeBy?.call).isUpdateVariant;
    const name = hasSuffix ? undefined : pool.fields.string('name').value;
    const labels = new Map([['cloud.google.com/gke-nodepool', name]]);
    if (!release.isAbsent) labels.set('cloud.google.com/gke-windows-os-version', release.value?.toString());
    return Setting.fixed(labels, pool);
  });

export const writtenTaints = ({ fields }: Resource): Setting<readonly Taint[]> =>
  taintsOf(fields.list('node_config.taint'), fields.block('node_config'));

export function isWindowsTaint({ key, value, effect }: Taint): boolean {
  const { taint } = gkeNodes().windows;
  return key === taint.key && value === taint.value && effect === taint.effect;
}

const withOwnTaint = (taints: readonly Taint[]) =>
  taints.some(isWindowsTaint) ? taints : [...taints, gkeNodes().windows.taint];

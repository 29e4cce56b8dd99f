import { extended } from '../../extended.js';
import { nodeFacts, windowsReleaseOf } from '../../knowledge/eks/service.js';
import { NO_LABELS, plainPool, taintsOf, type ClusterLinks, type FactsOf } from '../../model/index.js';
import { isEmpty, listOf, MANIFEST_TYPES, referencesIn, Setting } from '../../resources/index.js';
import type { Resource, Resources } from '../../resources/index.js';
import type { EksCluster, EksPool } from './model.js';
import { groupOf } from './modules/groups.js';
import { customImageOf, imageOf, osOf } from './quirks/images.js';
import { clusterOfManifest } from './quirks/karpenter/elastic-pools.js';
import { flagged, LABELS, MAX_PODS, TAINTS } from './quirks/kubelet-flags.js';
import { rootDiskOf, templateOf } from './quirks/launch-templates.js';
import { nodeClassesIn, nodeClassFacts } from './quirks/node-classes.js';
import { clusterNameInTags, joinsCluster, scalingGroupFacts } from './quirks/scaling-groups.js';

export const poolResources = (root: Resources): readonly Resource[] => [
  ...root.ofType('aws_eks_node_group'),
  ...root.ofType('aws_autoscaling_group').filter((group) => joinsCluster(group) === 'yes'),
  ...nodeClassesIn(root),
];

export const clusterNameOf = (resource: Resource): Setting<string> =>
  groupOf(resource)?.clusterName ??
  (resource.type === 'aws_autoscaling_group' ? clusterNameInTags(resource) : resource.fields.string('cluster_name'));

export const clusterOf = (resource: Resource, links: ClusterLinks<EksCluster>) =>
  MANIFEST_TYPES.includes(resource.type) ? clusterOfManifest(resource, links) : clusterNameOf(resource);

export function poolFacts(resource: Resource, cluster: EksCluster | undefined): FactsOf<EksPool> {
  if (MANIFEST_TYPES.includes(resource.type)) return nodeClassFacts(resource);
  const { fields, root } = resource;
  const isManaged = resource.type === 'aws_eks_node_group';
  const kind = isManaged ? 'managed' : 'self-managed';
  const group = groupOf(resource);
  const template = templateOf(resource);
  const amiType = isManaged ? fields.string('ami_type') : (group?.amiType ?? Setting.absent(fields));
  const customImage = template.flatMap((one) => customImageOf(one.fields.string('image_id'), root));
  const nodes = { kind, group, template, amiType, customImage } as const;

  const own = isManaged ? nodeGroupFacts(resource, template) : scalingGroupFacts(resource, template);
  const { fixedName, minCount, maxCount } = own;
  const prefix = fields
    .string(isManaged ? 'node_group_name_prefix' : 'name_prefix')
    .map((text) => text.replace(/-$/, ''));
  const os = Setting.derived(() => osOf(nodes));
  const image = Setting.derived(() => imageOf(nodes));
  const disk = template.flatMap((one) => rootDiskOf(one, os));
  return {
    ...own,
    ...nodes,
    name: group?.name ?? fixedName.orElse(prefix).orElse(Setting.unknown('the provider generates it', fields)),
    os,
    image,
    windowsRelease: os.flatMap((value) => (value === 'windows' ? image.map(windowsReleaseOf) : Setting.absent(os))),
    version: Setting.derived(() => versionOf((group?.choices ?? fields).string('version'), cluster)),
    disk: {
      size: Setting.derived(() =>
        template.isAbsent ? own.disk.size : disk.flatMap((one) => one.number('volume_size')),
      ),
      type: disk.flatMap((one) => one.string('volume_type')),
    },
    autoscaling: minCount.flatMap((min) => maxCount.map((max) => min !== max)).or(false),
    maxPods: flagged(MAX_PODS, nodes).flatMap(([count]) => (count ? template.implying(count) : Setting.absent(fields))),
    declaredLabels: own.labels,
    labels: own.labels.flatMap((declared) =>
      flagged(LABELS, nodes).flatMap((more) => own.labels.implying(new Map([...more, ...declared]))),
    ),
    taints: own.taints.flatMap((declared) =>
      flagged(TAINTS, nodes).flatMap((more) => own.taints.implying([...declared, ...more])),
    ),
  };
}

function nodeGroupFacts({ fields }: Resource, template: Setting<Resource>) {
  const fixedName = fields.string('node_group_name');
  const scaling = (name: string) => Setting.derived(() => fields.block('scaling_config').number(name));
  return extended(plainPool(fields), {
    fixedName,
    sizes: Setting.derived(() => managedSizes(fields.strings('instance_types'), template)),
    disk: { size: fields.number('disk_size') },
    count: scaling('desired_size'),
    minCount: scaling('min_size'),
    maxCount: scaling('max_size'),
    spot: fields
      .string('capacity_type')
      .or('ON_DEMAND')
      .map((type) => type === 'SPOT'),
    subnets: fields.strings('subnet_ids'),
    labels: fields.stringMap('labels').or(NO_LABELS),
    platformLabels: Setting.derived(() =>
      fixedName.implying(new Map([['eks.amazonaws.com/nodegroup', fixedName.value]])),
    ),
    taints: Setting.derived(() => taintsOf(fields.list('taint'), fields)),
  });
}

/** Its own, else its template's, else the default of EKS. Absent when requirements choose them. */
function managedSizes(own: Setting<readonly string[]>, template: Setting<Resource>): Setting<readonly string[]> {
  if (!isEmpty(own)) return own;
  if (template.value?.fields.block('instance_requirements').presence.isAbsent === false) return Setting.absent(own);
  const inTemplate = template.flatMap(({ fields }) => fields.string('instance_type'));
  return isEmpty(inTemplate) ? Setting.fixed([nodeFacts().defaultInstanceType], own) : listOf(inTemplate);
}

/** The module's output `cluster_version` is the version of its cluster. */
function versionOf(own: Setting<string>, cluster: EksCluster | undefined): Setting<string> {
  if (!cluster) return own;
  const { owner, root } = cluster.resource;
  const isOutput = referencesIn(own, root).some((one) => one.target === owner && one.attribute === 'cluster_version');
  return isOutput ? cluster.version : own;
}

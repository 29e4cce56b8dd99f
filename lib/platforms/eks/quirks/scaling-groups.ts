// Scaling groups as self-managed pools.
import { oncePer } from '../../../lazy.js';
import { plainPool } from '../../../model/index.js';
import {
  certainlyIncludes,
  computed,
  concatenated,
  isEmpty,
  isMadeWithText,
  certainStart,
  listOf,
  mapped,
  Setting,
  textAfter,
} from '../../../resources/index.js';
import type { Fields, Resource } from '../../../resources/index.js';
import { groupOf } from '../modules/groups.js';
import { templateOf } from './launch-templates.js';
import { userDataOf } from './user-data.js';

const CLUSTER_TAG = 'kubernetes.io/cluster/';
const BOOTSTRAP_SIGNS = ['/etc/eks/bootstrap.sh', 'Start-EKSBootstrap', 'node.eks.aws'];

const tagsOf = oncePer(({ fields }: Resource) => {
  // `tags`, a list of maps, went with version 5 of the provider.
  const lists = [fields.list('tag'), fields.list('tags')];
  const keys = lists.flatMap(({ items }) => items).map((tag) => tag.string('key'));
  return {
    clusterTag: keys.find((key) => certainStart(key).startsWith(CLUSTER_TAG)),
    unknown: [...lists.flatMap(({ gap }) => gap ?? []), ...keys.filter(({ reason }) => reason !== undefined)],
  };
});

/** Whether its machines join a cluster; `maybe` when its tags are not known well enough to tell. */
export const joinsCluster = oncePer((group: Resource): 'yes' | 'maybe' | 'no' => {
  const { clusterTag, unknown } = tagsOf(group);
  if (clusterTag || groupOf(group)) return 'yes';
  const template = templateOf(group).peek;
  if (template && BOOTSTRAP_SIGNS.some((sign) => certainlyIncludes(userDataOf(template), sign))) return 'yes';
  // A map whose key holds the cluster's unknown name is unknown as a whole, but its text still shows the tag.
  if (isMadeWithText(unknown, `"${CLUSTER_TAG}\${`)) return 'yes';
  return unknown.length > 0 ? 'maybe' : 'no';
});

export function clusterNameInTags(group: Resource): Setting<string> {
  const { clusterTag } = tagsOf(group);
  return clusterTag ? textAfter(clusterTag, CLUSTER_TAG) : Setting.unknown('no tag names the cluster', group);
}

export const scalingGroupFacts = ({ fields }: Resource, template: Setting<Resource>) => ({
  ...plainPool(fields),
  fixedName: fields.string('name'),
  sizes: Setting.derived(() => sizesOf(fields.block('mixed_instances_policy'), template)),
  count: fields.number('desired_capacity'),
  minCount: fields.number('min_size'),
  maxCount: fields.number('max_size'),
  spot: Setting.derived(() => spotOf(fields.block('mixed_instances_policy'), template).or(false)),
  zones: fields.strings('availability_zones'),
  subnets: fields.strings('vpc_zone_identifier'),
});

/** Absent when requirements choose them. */
function sizesOf(policy: Fields, template: Setting<Resource>): Setting<readonly string[]> {
  if (policy.presence.isAbsent)
    return template.flatMap(({ fields }) =>
      isEmpty(fields.value('instance_requirements')) ? listOf(fields.string('instance_type')) : Setting.absent(fields),
    );
  const { items, gap } = policy.list('launch_template.override');
  if (gap) return Setting.unknown(gap.reason, gap);
  const types = concatenated(items.map((override) => listOf(override.string('instance_type'))));
  return mapped(policy, { types: computed('instance_type', () => types) }).strings('types');
}

/** Whether any of its machines may be Spot ones. */
function spotOf(policy: Fields, template: Setting<Resource>): Setting<boolean> {
  const onDemand = policy.number('instances_distribution.on_demand_percentage_above_base_capacity');
  if (!policy.presence.isAbsent) return onDemand.map((percent) => percent < 100);
  return template.flatMap(({ fields }) => {
    const market = fields.string('instance_market_options.market_type').map((type) => type === 'spot');
    return market.orElse(fields.string('spot_price').map(Boolean));
  });
}

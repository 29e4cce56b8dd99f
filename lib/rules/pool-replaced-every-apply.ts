import { providerChanges } from '../knowledge/providers/changes.js';
import { block, code, defineRule, file, mayBeSet, mayBeVolatile, requiringProvider, volatileIn } from './index.js';
import type { Cluster, Pool, Site } from './index.js';
import { mentionOf } from './replacement/wording.js';

const example = (name: string) =>
  file(
    requiringProvider('hashicorp/aws', '~> 6.0'),
    block('resource "aws_eks_node_group" "app"', 'cluster_name = "shop"', `node_group_name = "${name}"`),
  );

/** A block inside a cluster is judged with the cluster. */
const wholeResources = ({ clusters, pools }: Site): readonly (Pool | Cluster)[] => [
  ...clusters,
  ...pools.filter(({ resource }) => !resource.parent),
];

export const poolReplacedEveryApply = defineRule({
  id: 'pool-replaced-every-apply',
  severity: 'warning',
  summary: 'No argument that replaces a pool or cluster is made with `timestamp()`, `uuid()` or `bcrypt()`.',
  why: 'These functions give a new result in every run, so every plan shows a change to the argument, and every apply rebuilds the pool or cluster.',
  quiet:
    'When the argument is under `ignore_changes`, or some provider version that the root allows updates it in place.',
  sources: ['https://developer.hashicorp.com/terraform/language/functions/timestamp'],
  examples: { bad: example('app-${substr(uuid(), 0, 4)}'), good: example('app') },

  subjects: wholeResources,
  *check(subject) {
    const { resource } = subject;
    const { fields, type } = resource;
    if (!type.startsWith(resource.providerName.replace('-beta', '')) || !mayBeVolatile(resource)) return;
    for (const [path, { change, isBlock }] of providerChanges(type, resource.provider)) {
      const setting = fields.value(path);
      const cause = change === true && !isBlock && !resource.ignores(path) && mayBeSet(setting) && volatileIn(setting);
      if (!cause) continue;
      const argument = code(resource.spell(path));
      yield {
        at: cause,
        message: `${argument} of ${mentionOf(subject)} is made with ${code(`${cause.value ?? ''}()`)}, and so is new in every plan.`,
        consequence: `Every apply destroys the ${subject.noun} and builds another.`,
        help: 'Use a fixed value, or one that the state keeps, as a `time_static` or `random_id` resource does.',
      };
      return;
    }
  },
});

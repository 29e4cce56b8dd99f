import { block, certainlyDiffer, code, defineRule, listed, textsIn, titleOf } from '../../../rules/index.js';
import type { Setting } from '../../../rules/index.js';
import { eksModule, managedGroups } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool } from '../model.js';
import { clusterNameOf } from '../pools.js';
import { moduleIssue } from '../quirks/citations.js';

const example = (name: string, type: string) =>
  eksModule(
    '~> 21.0',
    'name = "shop"',
    managedGroups(block('app =', `name = "${name}"`, 'use_name_prefix = false', `instance_types = ["${type}"]`)),
  );

export const eksReplacementNameClash = defineRule({
  id: 'eks-replacement-name-clash',
  severity: 'error',
  summary: 'A managed pool that is built before its predecessor goes needs another name.',
  why:
    'With `create_before_destroy`, which the EKS module always uses, the old and the new group exist side by side, ' +
    'and EKS allows a name only once in a cluster.',
  quiet:
    'Without a base or a plan; when the name is a prefix, unknown or changed too; and when the cluster changes. It is a warning unless a plan is given or a team raises it, since the base may not be what is live.',
  sources: [moduleIssue(3086), moduleIssue(1525)],
  examples: {
    base: example('app', 'm6i.large'),
    bad: example('app', 'm7i.large'),
    good: example('app-m7i', 'm7i.large'),
  },

  subjects: eks.pools,
  *check(pool, { before, site }) {
    if (!before || pool.kind !== 'managed' || !pool.resource.createsBeforeDestroy) return;
    // Two lookups or outputs may yet name the same object, which is too little for an error.
    const moves = site.resources.moves();
    const disruptions = pool
      .disruptionsSince(before)
      .filter(
        ({ effect, values }) =>
          effect === 'replaces' && values && certainlyDiffer(values.before, values.after, { moves }),
      );
    const [first] = disruptions;
    if (!first || pool.fixedName.value === undefined || pool.fixedName.value !== before.fixedName.value) return;
    if (!isUnchanged(clusterNameOf(before.resource), clusterNameOf(pool.resource))) return;
    if (before.cluster && pool.cluster && pool.cluster.disruptionsSince(before.cluster).length > 0) return;
    yield {
      restsOn: 'base',
      disruption: 'replaces',
      at: first.at,
      related: [{ at: pool.fixedName, note: 'The name is fixed here.' }],
      message: `${titleOf(pool)} is replaced, since ${listed(disruptions.map(({ argument }) => code(argument)))} changed, and its successor is to be built first under the same name.`,
      consequence: 'The plan passes, and apply fails with `ResourceInUseException: NodeGroup already exists`.',
      help: `Change the name in the same change, or ${prefixAdvice(pool)}.`,
      supersedes: ['pool-replaced'],
    };
  },
});

/** Two unknowns are the same when they are unknown for the same reason, which names the variable or attribute. */
const isUnchanged = (before: Setting<string>, after: Setting<string>): boolean =>
  before.reason === after.reason && JSON.stringify(textsIn(before)) === JSON.stringify(textsIn(after));

function prefixAdvice({ group }: EksPool): string {
  if (!group) return 'use `node_group_name_prefix`';
  return group.kind === 'managed' ? 'remove `use_name_prefix = false`' : 'remove `name`, so that one is generated';
}

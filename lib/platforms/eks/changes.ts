import { eksReplacements } from '../../knowledge/eks/service.js';
import { replacementsBetween, replacementsByRows, type Conditions, type Replacement } from '../../model/index.js';
import { computed, isFilled, mapped, mayBeSet, viewOf, type Resource } from '../../resources/index.js';
import type { EksCluster, EksPool, ModuleGroup } from './model.js';
import { templateRolls } from './quirks/rolling.js';

/** Two kinds of pool, one moved to the other's address, are compared only by what they certainly share. */
const MACHINE = /^(ami_type|capacity_type|disk_size|instance_types)$/;
/** The module works these out, so a change is told by the choice that causes it. */
const CHOSEN = /^(node_group_name|name|launch_template)/;

const CREATES_FIRST = {
  consequence: 'Apply builds a new group and then deletes this one, which evicts every pod on it.',
  help: 'If that is meant, see that the pods can move. To control the pace, add a second pool, drain this one, and remove it in a later change.',
};

const DESTROYS_FIRST = {
  consequence:
    'Without `create_before_destroy`, apply deletes every node of the pool before it builds their successors, and the pods have nowhere to go meanwhile.',
  help: 'Add a second pool, drain this one, and remove it in a later change. Or give the pool a name prefix and `create_before_destroy = true`.',
};

const CONDITIONS: Conditions = {
  isAdded: ({ before, path }) => before.fields.block(path).presence.isAbsent,
  // Without the block, the provider does not compare it, or the state depends on the release that made the cluster.
  keepsItsBlock: ({ before, after, path }) =>
    [before, after].every(({ fields }) => fields.block(path.split('.').slice(0, -1)).presence.peek),
  // A literal id has a row of its own, and an unknown one may be null.
  gainsTemplate: ({ is, after: { fields } }) => {
    const id = fields.string('launch_template_id');
    return is === 'true' && id.peek === undefined && (!mayBeSet(id) || isFilled(id));
  },
  // Dropping the template shows in the plan through the `disk_size` that then takes effect.
  showsInPlan: ({ is, after }) => is === 'true' || after.madeBy?.keys.number('disk_size').isWritten === true,
};

const withClause = (found: Replacement): Replacement => ({
  ...found,
  clause: MACHINE.test(found.path) ? found.path : found.argument.split('.').at(-1),
});

const compared = (before: Resource, after: Resource): Replacement[] =>
  replacementsBetween(before, after, eksReplacements()[after.type] ?? [], CONDITIONS).map(withClause);

export const clusterDisruptions = (before: EksCluster, after: EksCluster): Replacement[] =>
  compared(before.resource, after.resource);

export function poolDisruptions(before: EksPool, after: EksPool): Replacement[] {
  const words = after.resource.createsBeforeDestroy ? CREATES_FIRST : DESTROYS_FIRST;
  const replacements = replacementsOf(before, after).map((found) => ({ ...found, ...words }));
  return replacements.length > 0 ? replacements : templateRolls(before, after);
}

function replacementsOf(before: EksPool, { resource, group, kind }: EksPool): Replacement[] {
  // Ignoring a template's version does not keep a template from being added.
  const ignoredPaths = resource.ignoredPaths.filter((path) => path !== 'launch_template.version');
  const found = compared(before.resource, viewOf(resource, { ignoredPaths }));
  if (before.kind !== kind || before.group?.kind !== group?.kind) return found.filter(({ path }) => MACHINE.test(path));
  if (!before.group || !group) return found;
  const [old, now] = [choicesOf(before.resource, before.group), choicesOf(resource, group)];
  const chosen = replacementsByRows(old, now, eksReplacements()[group.kind] ?? [], CONDITIONS).map(withClause);
  return [...found.filter(({ path }) => !CHOSEN.test(path)), ...chosen];
}

/** A group's choices as they take effect, in place of its resource's arguments. */
function choicesOf(resource: Resource, { choices, name, kind, templateOwner }: ModuleGroup): Resource {
  const owner = templateOwner.peek;
  const legacySwitch = owner === 'module' ? 'create_launch_template' : 'launch_template_id';
  const effective = {
    name: computed('name', () => name),
    use_custom_launch_template: computed(kind === 'node-group' ? legacySwitch : undefined, () =>
      templateOwner.map((one) => one !== 'nobody'),
    ),
    ...(kind === 'managed' && owner === 'nobody' && { create_launch_template: null }),
    ...(kind === 'managed' && owner !== 'caller' && { launch_template_id: null }),
  };
  // A role or template that a `moved` block concerns may stay the same object, and only pass to or from the caller.
  const isHandedOver = (choice: string) =>
    resource.root.moves().concerns(resource.address.replace(/\w+(?=\.this\[0\]$)/, choice.replace('create', 'aws')));
  const ignoredPaths = ['create_iam_role', 'create_launch_template'].filter(isHandedOver);
  return viewOf(resource, { fields: mapped(choices, effective, choices), ignoredPaths });
}

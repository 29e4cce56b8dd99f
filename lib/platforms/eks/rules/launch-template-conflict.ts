import { argumentOf, block, code, defineRule, file, isEmpty, isFilled, listed, titleOf } from '../../../rules/index.js';
import type { Fault, Fields } from '../../../rules/index.js';
import { launchTemplate, nodeGroup, USES_TEMPLATE } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool } from '../model.js';
import { isNulled } from '../modules/groups.js';
import { moduleIssue, NODE_GROUP_API, TEMPLATE_GUIDE } from '../quirks/citations.js';
import { mistakesIn } from '../quirks/mistakes.js';

const DISK = block('block_device_mappings', 'device_name = "/dev/xvda"', block('ebs', 'volume_size = 100'));

type Conflict = Pick<Fault, 'clause' | 'severity' | 'at' | 'related' | 'help'> & { readonly what: string };

export const launchTemplateConflict = defineRule({
  id: 'eks-launch-template-conflict',
  severity: 'error',
  summary: 'A managed pool and its launch template must each keep to their own settings.',
  why:
    'With a launch template, EKS takes the disk and SSH key only from the template, the role and subnets only from ' +
    'the pool, and the instance type from one of them. With a custom image it takes no version or AMI type. It ' +
    'takes no Spot request or shutdown behaviour from a template. The provider checks none of this.',
  quiet: 'For null and empty values, and for a template that is defined elsewhere or pinned to a version number.',
  sources: [
    NODE_GROUP_API,
    moduleIssue(3459),
    moduleIssue(3301),
    TEMPLATE_GUIDE,
    'https://github.com/hashicorp/terraform-provider-aws/issues/15118',
  ],
  examples: {
    bad: file(launchTemplate('name_prefix = "app-"'), nodeGroup('disk_size = 100', USES_TEMPLATE)),
    good: file(launchTemplate('name_prefix = "app-"', DISK), nodeGroup(USES_TEMPLATE)),
  },

  subjects: eks.pools,
  *check(pool, { isAdded }) {
    if (pool.kind !== 'managed' || pool.group?.kind === 'node-group') return;
    if (!pool.resource.fields.block('launch_template').presence.value) return;
    const template = pool.template.value;
    const conflicts = [...unnamedTemplate(pool, isAdded)];
    if (template && !template.madeBy) conflicts.push(...withTemplate(pool, template.fields));
    const faults = conflicts.map(({ what, ...conflict }) => ({
      ...conflict,
      message: `${titleOf(pool)} ${what}.`,
      consequence: 'The plan passes, and EKS refuses the node group at apply.',
    }));
    const use = { at: pool.template, note: 'The pool gets its launch template here.' };
    for (const fault of [...mistakesIn(pool, 'eks-launch-template-conflict'), ...faults])
      yield { ...fault, related: [...(fault.related ?? []), use] };
  },
});

/** A live group keeps the template that it has, since the provider fills in an omitted id. */
function* unnamedTemplate({ group }: EksPool, isAdded: boolean): Generator<Conflict> {
  if (group?.templateOwner.peek !== 'caller' || !isEmpty(group.choices.string('launch_template_id'))) return;
  yield {
    clause: 'unnamed',
    severity: isAdded ? 'error' : 'warning',
    at: group.choices.bool('create_launch_template'),
    what: 'is to use a launch template that the module does not create, and names none',
    help: 'Set `launch_template_id`, or `use_custom_launch_template = false` to do without a template.',
  };
}

function* withTemplate(pool: EksPool, template: Fields): Generator<Conflict> {
  const instanceType = template.string('instance_type');
  const types = pool.resource.fields.value('instance_types');
  if (!types.isAbsent && isFilled(instanceType) && isFilled(types)) {
    yield {
      clause: 'instance_types',
      at: types,
      related: [{ at: instanceType, note: 'The template names one too.' }],
      what: 'sets `instance_types`, and its launch template sets `instance_type`',
      help: 'Keep the instance types on one side.',
    };
  }
  if (pool.customImage.value) yield* besideCustomImage(pool);

  const interfaces = template.list('network_interfaces').items.filter(({ isCertain }) => isCertain);
  const inner = interfaces.map((one) => one.value('security_groups')).find(({ peek }) => peek);
  const outer = template.value('vpc_security_group_ids');
  if (inner && outer.peek && isFilled(inner) && isFilled(outer)) {
    const what = 'has a launch template with security groups both for the instance and for a network interface';
    yield { clause: 'security_groups', at: outer, what, help: 'List them all in the network interface.' };
  }
  const subnet = interfaces.map((one) => one.string('subnet_id')).find(isFilled);
  if (subnet) {
    const help = "Remove it, and list the subnets in the pool's `subnet_ids`.";
    yield { clause: 'subnet_id', at: subnet, what: 'has a launch template that names a `subnet_id`', help };
  }
}

function* besideCustomImage({ resource, group, amiType, customImage }: EksPool): Generator<Conflict> {
  const related = [{ at: customImage, note: 'The template has a custom image.' }];
  const sent = ['version', 'release_version'].map((name) => resource.fields.string(name)).filter(isFilled);
  if (amiType.value && amiType.value !== 'CUSTOM') sent.push(amiType);
  if (!group) {
    const names = listed(sent.map(({ name }) => code(name ?? '')));
    const what = `sets ${names} beside a launch template with a custom image`;
    // A version is mostly the cluster's too, so it is the argument that has to go and not the value.
    const at = sent[0]?.name === 'version' ? (argumentOf(sent[0]) ?? sent[0]) : sent[0];
    if (at) yield { clause: 'image', at, related, what, help: `Remove ${names}: the image decides that.` };
    return;
  }
  // The module hands down the version that the cluster turns out to have, even when that is not written.
  const handsDown = group.collection.input && !isNulled(group, 'cluster_version') && !isNulled(group, 'ami_id');
  if (!isEmpty(group.keys.string('ami_id')) || !(handsDown || sent.length > 0)) return;
  const at = group.choices.string('launch_template_id');
  const what =
    'has a launch template with a custom image but no `ami_id`, so the module also sends EKS the settings for a stock image';
  yield { clause: 'image', at, related, what, help: "Give the template's image as the group's `ami_id` too." };
}

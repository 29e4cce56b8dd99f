// The resources that the module makes for a group: the tables of its release, and the arguments that take code.
import { behaves, eksModuleFacts } from '../../../knowledge/eks/module.js';
import { computed, isEmpty, keyStep, mapped, mappingAt, resourceIn, Setting } from '../../../resources/index.js';
import type { Fields, Mapping, ModuleCall, Resource } from '../../../resources/index.js';
import type { ModuleGroup } from '../model.js';
import { customImageOf } from '../quirks/images.js';
import { groupsOf, isNulled } from './groups.js';
import { legacyNodeGroupArguments, legacyTemplateArguments, workerOverrides } from './legacy-groups.js';

function resourceFor(
  group: ModuleGroup,
  type: string,
  address: string,
  mapping: Mapping,
  ignoredPaths: readonly string[] = [],
): Resource {
  const { call, kind, collection, own, keys, passed, isCertain } = group;
  // A map may be given as a list, whose positions then become the keys.
  const step = keyStep(kind === 'worker' ? own.key : own.key?.toString());
  const made = { type, keys, isCertain, ignoredPaths, input: collection.input, createsBeforeDestroy: true };
  return resourceIn(call, { ...made, address: address.split('[]').join(step), fields: mapped(passed, mapping) });
}

export const poolsMadeBy = (call: ModuleCall, type: string): Resource[] =>
  groupsOf(call).flatMap((group) => {
    const tables = eksModuleFacts().groups[group.kind];
    if (tables.type !== type) return [];
    const worked = type === 'aws_eks_node_group' ? nodeGroupArguments(group) : scalingGroupArguments(group);
    const mapping = { ...worked, ...mappingAt(tables.pool, call.version) };
    return resourceFor(group, type, group.collection.address, mapping, tables.ignores);
  });

export const templatesMadeBy = (call: ModuleCall, type: string): Resource[] =>
  groupsOf(call).flatMap((group) => {
    const { template } = group.collection;
    if (template.type !== type || group.templateOwner.peek !== 'module') return [];
    const table = mappingAt(
      [...eksModuleFacts().groups[group.kind].template, ...(template.inputs ?? [])],
      call.version,
    );
    return resourceFor(group, type, template.address, { ...templateArguments(group), ...table });
  });

/** A self-managed group gets one, of the type that suits its bootstrap script. */
export const accessEntriesOfGroups = (call: ModuleCall): Resource[] =>
  groupsOf(call).flatMap((group) => {
    const { kind, keys, family, clusterName, collection } = group;
    if (kind !== 'self-managed' || keys.bool('create_access_entry').peek === false) return [];
    const address = collection.address.replace('aws_autoscaling_group', 'aws_eks_access_entry');
    return resourceFor(group, 'aws_eks_access_entry', address, {
      cluster_name: computed(undefined, () => clusterName),
      type: computed(undefined, () => family.map((one) => (one === 'Windows' ? 'EC2_WINDOWS' : 'EC2_LINUX'))),
    });
  });

/** The caller's role, where the module makes none. */
export function roleArnOf(choices: Fields, keys: Fields): Setting<string> {
  const creates = choices.bool('create_iam_role').or(false);
  const made = Setting.unknown('the module makes the role', keys);
  return creates.peek === false ? keys.string('iam_role_arn').orElse(made) : made;
}

/** The name of a group of a release from 18, under the two arguments that can take it. */
function nameArguments({ choices, name }: ModuleGroup, argument: string): Mapping {
  const usesPrefix = choices.bool('use_name_prefix');
  const when = (isPrefix: boolean, text: Setting<string>) =>
    computed('name', () => usesPrefix.flatMap((uses) => (uses === isPrefix ? text : Setting.absent(usesPrefix))));
  const prefix = name.map((text) => `${text}-`);
  return { [argument]: when(false, name), [`${argument}_prefix`]: when(true, prefix) };
}

/** The block by which a pool names its launch template. */
function templateChoice({ call, choices, templateOwner }: ModuleGroup): Setting<unknown> | Fields | undefined {
  if (templateOwner.peek === undefined) return templateOwner;
  if (templateOwner.peek === 'nobody') return undefined;
  const made = computed(undefined, () => Setting.unknown('the module makes the template', templateOwner));
  const reference = templateOwner.peek === 'module' ? made : 'launch_template_id';
  const argument = behaves(call, 'templateIsNamed') ? 'name' : 'id';
  return mapped(choices, { [argument]: reference, version: 'launch_template_version' });
}

function nodeGroupArguments(group: ModuleGroup): Mapping {
  const { keys, choices, templateOwner, clusterName } = group;
  const diskSize = group.passed.number('disk_size');
  return {
    cluster_name: computed('cluster_name', () => clusterName),
    node_role_arn: computed('iam_role_arn', () => roleArnOf(choices, keys)),
    launch_template: computed(undefined, () => templateChoice(group)),
    disk_size: computed('disk_size', () =>
      templateOwner.flatMap((owner) => (owner === 'nobody' ? diskSize : Setting.absent(diskSize))),
    ),
    taint: computed('taints', () => choices.map('taints')),
    ...(group.kind === 'managed' ? managedArguments(group) : legacyNodeGroupArguments(group)),
  };
}

function managedArguments(group: ModuleGroup): Mapping {
  const { call, keys, choices, amiType } = group;
  const amiId = keys.string('ami_id');
  /** The module keeps these from EKS whenever `ami_id` is anything but `""`. */
  const sent = (setting: Setting<string>): Setting<string> => {
    if (setting.isAbsent) return setting;
    if (isNulled(group, 'ami_id')) return Setting.unknown('the module takes a null `ami_id` for a custom image', amiId);
    if (isEmpty(amiId)) return setting;
    return customImageOf(amiId, call.owner.root).value ? Setting.absent(amiId) : amiId;
  };
  const forStockImage = (from: string | undefined, setting: Setting<string>) =>
    computed(from, () => Setting.derived(() => sent(setting)));
  return {
    ...nameArguments(group, 'node_group_name'),
    ami_type: forStockImage('ami_type', amiType),
    release_version: forStockImage('ami_release_version', keys.string('ami_release_version')),
    version: forStockImage(choices.spell('version'), choices.string('version')),
  };
}

function scalingGroupArguments(group: ModuleGroup): Mapping {
  const { call, kind, collection, own, keys, templateOwner } = group;
  if (collection.template.type === 'aws_launch_configuration')
    return { launch_configuration: computed(undefined, () => Setting.unknown('the module makes it', templateOwner)) };
  const policy = () => {
    const isMixed =
      kind === 'worker'
        ? Setting.fixed(own.has('override_instance_types') || own.has('on_demand_allocation_strategy'), own)
        : keys.bool('use_mixed_instances_policy').or(false);
    if (isMixed.peek === undefined) return isMixed;
    const table = mappingAt(eksModuleFacts().groups[kind].mixedInstances, call.version);
    return isMixed.peek ? mapped(keys, { ...table, ...(kind === 'worker' && workerOverrides(group)) }) : undefined;
  };
  return {
    ...nameArguments(group, 'name'),
    launch_template: computed(undefined, () => templateChoice(group)),
    mixed_instances_policy: computed('mixed_instances_policy', policy),
  };
}

function templateArguments(group: ModuleGroup): Mapping {
  if (behaves(group.call, 'isLegacy')) return legacyTemplateArguments(group);
  return { block_device_mappings: computed('block_device_mappings', () => group.keys.map('block_device_mappings')) };
}

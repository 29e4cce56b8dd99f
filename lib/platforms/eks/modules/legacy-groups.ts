// The arguments that take code in releases before 18.
import { behaves } from '../../../knowledge/eks/module.js';
import { nodeFacts } from '../../../knowledge/eks/service.js';
import {
  computed,
  itemsOf,
  listOf,
  mapped,
  mayBeSet,
  merged,
  Setting,
  type Mapping,
} from '../../../resources/index.js';
import type { ModuleGroup } from '../model.js';

export function legacyNodeGroupArguments(group: ModuleGroup): Mapping {
  const { call, own, keys } = group;
  const { inputs } = call;
  const typesKey = behaves(call, 'nodeGroupsTakeOneInstanceType') ? 'instance_type' : 'instance_types';
  const subnets = keys.value('subnets').orElse(inputs.value('workers_group_defaults.subnets'));
  return {
    instance_types: computed(typesKey, () => instanceTypesOn('pool', group)),
    subnet_ids: computed('subnets', () => subnets.orElse(inputs.value('subnets'))),
    labels: computed('k8s_labels', () =>
      merged([inputs.value('node_groups_defaults.k8s_labels'), own.value('k8s_labels')]),
    ),
  };
}

function instanceTypesOn(
  side: 'pool' | 'template',
  { call, keys, templateOwner }: ModuleGroup,
): Setting<readonly string[]> {
  const takesOne = behaves(call, 'nodeGroupsTakeOneInstanceType');
  const own = takesOne ? listOf(keys.string('instance_type')) : keys.strings('instance_types');
  const inherited = listOf(call.inputs.string('workers_group_defaults.instance_type'));
  // Only the oldest releases hold the type back beside a template of the caller's.
  const types = templateOwner.flatMap((owner) =>
    owner === 'caller' && takesOne ? Setting.absent(keys) : own.orElse(inherited).or(['m4.large']),
  );
  const isOnTemplate = keys.bool('set_instance_types_on_lt').or(false);
  return isOnTemplate.flatMap((is) => (is === (side === 'template') ? types : Setting.absent(keys)));
}

export function legacyTemplateArguments(group: ModuleGroup): Mapping {
  const { call, kind, own, family } = group;
  if (kind === 'node-group') {
    const types = instanceTypesOn('template', group);
    return { instance_type: computed('instance_types', () => itemsOf(types)[0] ?? types) };
  }
  const defaults = call.inputs.block('workers_group_defaults');
  const inherited = family.flatMap((one) => defaults.string(one === 'Windows' ? 'ami_id_windows' : 'ami_id'));
  return {
    image_id: computed('ami_id', () => own.string('ami_id').orElse(inherited)),
    ...(group.collection.template.type === 'aws_launch_template' && workerDevice(group)),
  };
}

function workerDevice({ call, own, keys, family }: ModuleGroup): Mapping {
  const size = keys.number('root_volume_size');
  const isAlwaysLinux = behaves(call, 'windowsWorkersGetLinuxRootDevice');
  // The spare disk that these releases give a Windows node is no fault of a caller who asked for no size.
  if (isAlwaysLinux && !mayBeSet(size) && family.peek === 'Windows') return { block_device_mappings: null };
  const { linux, windows } = nodeFacts().rootDevice;
  const device = family.flatMap((one) =>
    one === 'Windows' && !isAlwaysLinux
      ? own.string('root_block_device_name').orElse(keys.string('root_block_device_name_windows').or(windows))
      : keys.string('root_block_device_name').orElse(Setting.fixed(linux, size)),
  );
  return { 'block_device_mappings.device_name': computed('root_block_device_name', () => device) };
}

/** A worker group's mixed instances are a plain list of types. */
export function workerOverrides({ keys }: ModuleGroup): Mapping {
  const types = keys.strings('override_instance_types').or(['m5.large', 'm5a.large', 'm5d.large', 'm5ad.large']);
  const overrideOf = (type: Setting<string>) =>
    mapped(keys, { instance_type: computed('override_instance_types', () => type) });
  const overrides = () => (types.peek ? { items: itemsOf(types).map(overrideOf), gap: undefined } : types);
  return { 'launch_template.override': computed('override_instance_types', overrides) };
}

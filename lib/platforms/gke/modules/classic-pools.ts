// The pools that the classic flavours make from the entries of `node_pools` and `windows_node_pools`.
import { flavourOf, gkeModuleFacts, isFrom } from '../../../knowledge/gke/module.js';
import { computed, gapAmong, keyStep, mapped, mappingAt, printableName, Setting } from '../../../resources/index.js';
import type { Fields, Mapping, ModuleCall } from '../../../resources/index.js';
import { provided } from './classic-cluster.js';
import { keyedInputs, linuxInputs } from './keyed-inputs.js';

interface PoolEntry {
  readonly input: string;
  readonly keys: Fields;
  /** Of its resource, with its key. */
  readonly label: string;
  readonly isCertain: boolean;
}

export function poolEntriesOf(call: ModuleCall): PoolEntry[] {
  const { inputs, owner } = call;
  const byDefault = { items: [mapped(inputs, { name: { default: 'default-node-pool' } })], gap: undefined };
  return ['node_pools', ...(isFrom(call, 'windowsList') ? ['windows_node_pools'] : [])].flatMap((input) => {
    const { items, gap } = input === 'node_pools' && inputs.value(input).isAbsent ? byDefault : inputs.list(input);
    const unnamed = gapAmong(items.map((keys) => keys.string('name')));
    owner.root.notePartlyKnown(owner, input, gap ?? unnamed);
    return items.flatMap((keys) => {
      const name = keys.string('name');
      const label = input.replace('node_', '') + keyStep(printableName(name) ?? '…');
      // An entry's name is its key: without that, it cannot be told which pool it is.
      return keys.presence.peek ? { input, keys, label, isCertain: name.peek !== undefined } : [];
    });
  });
}

export function classicPool(call: ModuleCall, { input, keys }: Omit<PoolEntry, 'label'>): Fields {
  const { inputs, version } = call;
  const { isBeta } = flavourOf(call);
  const { entry, betaEntry } = gkeModuleFacts().inputs;
  const name = keys.string('name');
  const zones = keys.string('node_locations').map((written) => written.split(',').filter(Boolean));
  const count = keys.number('accelerator_count');
  const accelerators = count.flatMap((number) => (number > 0 ? count : Setting.absent(count)));
  const isSandboxed = keys.bool('sandbox_enabled').orElse(inputs.bool('sandbox_enabled'));
  const sandbox = provided(isSandboxed, isSandboxed.implying('gvisor'));
  const upgrades = () => keys.bool('auto_upgrade').orElse(upgradesByDefault(call));
  const pinned = keys.string('version').orElse(inputs.string('kubernetes_version'));
  return mapped(
    keys,
    Object.assign(mappingAt(isBeta ? [...entry, ...betaEntry] : entry, version), {
      cluster: computed('name', () => inputs.string('name')),
      // A pool that upgrades itself is given no version. Any other falls back on the cluster's.
      version: computed('version', () => provided(upgrades(), Setting.absent(keys), pinned)),
      'management.auto_upgrade': computed('auto_upgrade', upgrades),
      node_locations: computed('node_locations', () => zones),
      'node_config.service_account': computed('service_account', () => serviceAccountOf(call, keys)),
      'node_config.guest_accelerator.count': computed('accelerator_count', () => accelerators),
      ...(isBeta && { 'node_config.sandbox_config.sandbox_type': computed('sandbox_enabled', () => sandbox) }),
      ...countsOf(call, keys),
      ...keyedInputs(inputs, name),
      ...(input === 'node_pools' && linuxInputs(inputs, name)),
    }),
  );
}

function upgradesByDefault(call: ModuleCall): Setting<boolean> {
  const { inputs, version } = call;
  const { isSafer, isBeta } = flavourOf(call);
  const [isRegional, channel] = [inputs.bool('regional').or(true), inputs.string('release_channel')];
  if (version.always('>= 26') || isSafer)
    return provided(isRegional, isRegional, channel.map((name) => name !== 'UNSPECIFIED').or(true));
  return isBeta ? provided(isRegional, isRegional, channel.map(() => true).or(false)) : isRegional;
}

function serviceAccountOf(call: ModuleCall, keys: Fields): Setting<string> {
  const shared = call.inputs.string(flavourOf(call).isSafer ? 'compute_engine_service_account' : 'service_account');
  return keys
    .string('service_account')
    .orElse(shared.map((email) => (email === '' || email === 'create' ? undefined : email)))
    .orElse(Setting.unknown('the module creates the service account', keys));
}

function countsOf(call: ModuleCall, keys: Fields): Mapping {
  const scales = keys.bool('autoscaling').or(true);
  const absent = Setting.absent(keys);
  if (!scales.peek)
    return {
      node_count: computed('node_count', () => provided(scales, absent, keys.number('node_count').or(1))),
      autoscaling: computed('autoscaling', () => provided(scales, absent)),
    };
  const bound = (end: string, fallback: number): Mapping =>
    isFrom(call, 'totalCounts') && !keys.value(`total_${end}_count`).isAbsent
      ? { [`autoscaling.total_${end}_node_count`]: `total_${end}_count` }
      : { [`autoscaling.${end}_node_count`]: { from: `${end}_count`, default: fallback } };
  const start = keys.number('initial_node_count').orElse(keys.number('min_count').or(1));
  return { initial_node_count: computed('initial_node_count', () => start), ...bound('min', 1), ...bound('max', 100) };
}

// The cluster of the flavours whose inputs are of the module's own design.
import { extended } from '../../../extended.js';
import { flavourOf, isFrom, gkeModuleFacts } from '../../../knowledge/gke/module.js';
import { computed, itemsOf, mapped, mappingAt, mayBeSet, Setting } from '../../../resources/index.js';
import type { Fields, Mapping, ModuleCall } from '../../../resources/index.js';
import { DEFAULT_POOL } from '../model.js';

/** One setting or another, as a switch says. Unknown with the switch, and absent with it or without `off`. */
export const provided = <T>(condition: Setting<boolean>, on: Setting<T>, off?: Setting<T>): Setting<T> =>
  condition.flatMap((isOn) => (isOn ? on : (off ?? Setting.absent(condition))));

const ifOn = (condition: Setting<boolean>) => provided(condition, condition);

export function classicCluster(call: ModuleCall): Fields {
  const { inputs, version } = call;
  const { isAutopilot = false, isSafer } = flavourOf(call);
  const fixed = (value: string | boolean) => computed('source', () => Setting.fixed(value, inputs));
  const [isRegional, zones] = [inputs.bool('regional').or(true), inputs.strings('zones')];
  const firstZone = Setting.derived<unknown>(() => itemsOf(zones)[0] ?? zones);
  const location = provided(isRegional, inputs.string('region'), firstZone);
  const otherZones = zones.map((all) => all.slice(1));
  const [isPrivate, isConfidential] = [hasPrivateNodes(call), inputs.bool('enable_confidential_nodes')];
  const masterRange = provided(isPrivate, masterRangeOf(call));
  const { cluster, saferCluster } = gkeModuleFacts().inputs;
  const table = mappingAt(isSafer ? [...cluster, ...saferCluster] : cluster, version);
  const channel = () => mapped(inputs, table).string('release_channel.channel');
  return mapped(
    inputs,
    extended(table, {
      networking_mode: fixed('VPC_NATIVE'),
      enable_autopilot: fixed(isAutopilot),
      location: computed(isRegional.peek === false ? 'zones' : 'region', () => location),
      node_locations: computed('zones', () => provided(isRegional, zones, otherZones)),
      min_master_version: computed('kubernetes_version', () => masterVersion(call, channel())),
      // The module leaves these blocks out when they are off, and the provider then keeps what there is.
      'confidential_nodes.enabled': computed('enable_confidential_nodes', () => ifOn(isConfidential)),
      'private_cluster_config.enable_private_nodes': computed('enable_private_nodes', () => ifOn(isPrivate)),
      'private_cluster_config.master_ipv4_cidr_block': computed('master_ipv4_cidr_block', () => masterRange),
      ...(isAutopilot ? { default_max_pods_per_node: null, datapath_provider: null } : borrowedPool(call)),
      ...(isSafer && { remove_default_node_pool: fixed(true) }),
    }),
  );
}

function hasPrivateNodes(call: ModuleCall): Setting<boolean> {
  const { inputs, version } = call;
  const { isSafer = false, isPrivate } = flavourOf(call);
  if (isSafer || !isPrivate) return Setting.fixed(isSafer, inputs);
  const byDefault = isFrom(call, 'privateNodesByDefault');
  return inputs.bool('enable_private_nodes').orElse(Setting.fixed(byDefault, version));
}

/** Beside a subnetwork for the endpoint, newer releases pass on no range. */
function masterRangeOf(call: ModuleCall): Setting<string> {
  const [range, subnet] = [
    call.inputs.string('master_ipv4_cidr_block'),
    call.inputs.string('private_endpoint_subnetwork'),
  ];
  if (!isFrom(call, 'subnetDropsMasterRange')) return range;
  return Setting.derived(() =>
    mayBeSet(range) && mayBeSet(subnet) ? subnet.flatMap(() => Setting.absent(subnet)) : range,
  );
}

/** On a release channel, the module passes on no `latest`, and its older releases no version at all. */
function masterVersion(call: ModuleCall, channel: Setting<string>): Setting<string> {
  const version = call.inputs.string('kubernetes_version');
  if (version.peek !== 'latest' && isFrom(call, 'versionOnChannel')) return version;
  const isOnChannel = channel.map((name) => name !== 'UNSPECIFIED').or(false);
  return version.isAbsent ? version : provided(isOnChannel, Setting.absent(version), version);
}

/** The pool that the cluster is created with takes some settings from the first entry. */
function borrowedPool(call: ModuleCall): Mapping {
  const { inputs } = call;
  const ofFirstEntry = (key: string, fallback?: string) =>
    computed(key, () => {
      const { items, gap } = inputs.list('node_pools');
      if (gap) return Setting.unknown(gap.reason, gap);
      const written = items[0]?.string(key) ?? Setting.absent(inputs);
      return fallback === undefined ? written : written.or(fallback);
    });
  const least = flavourOf(call).isSafer && isFrom(call, 'saferStartsWithOne') ? 1 : 0;
  const count = inputs
    .number('initial_node_count')
    .or(0)
    .map((number) => Math.max(number, least));
  return {
    'node_pool.name': { default: DEFAULT_POOL },
    'node_pool.initial_node_count': computed('initial_node_count', () => count),
    ...(isFrom(call, 'borrowedMachine') && {
      'node_pool.node_config.image_type': ofFirstEntry('image_type', isFrom(call, 'containerd') ? undefined : 'COS'),
      'node_pool.node_config.machine_type': ofFirstEntry('machine_type'),
    }),
    ...(isFrom(call, 'borrowedDiskType') && { 'node_pool.node_config.disk_type': ofFirstEntry('disk_type') }),
  };
}

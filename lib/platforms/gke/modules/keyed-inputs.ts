// The classic flavours' inputs that hold one value for `all` pools and one for each by its name.
import { gkeModuleFacts } from '../../../knowledge/gke/module.js';
import { computed, concatenated, isEmpty, mapOf, merged, Setting } from '../../../resources/index.js';
import type { Fields, Mapping } from '../../../resources/index.js';

/** What an input says for all pools, and then for this one. */
type KeyedValues = readonly [all: Setting<unknown>, own: Setting<unknown>];

const DEFAULT_SCOPES = ['https://www.googleapis.com/auth/cloud-platform'];

const layering =
  (inputs: Fields, pool: Setting<string>) =>
  (name: string, combine: (layers: KeyedValues, input: Fields) => Setting<unknown>) =>
    computed(name, () => {
      const input = inputs.block(name);
      const namesNoPool = input.names?.every((key) => key === 'all' || key === 'default_values');
      const own = namesNoPool ? Setting.absent(input) : pool.flatMap((key) => input.value([key]));
      return combine([input.value('all'), own], input);
    });

export function keyedInputs(inputs: Fields, pool: Setting<string>): Mapping {
  const layered = layering(inputs, pool);
  /** With the two entries that the module adds unless it is told not to. */
  const withIdentity = (byDefault: Setting<boolean>) => (layers: KeyedValues, input: Fields) => {
    const identity = Object.entries({ cluster_name: inputs.string('name'), node_pool: pool }).map((entry) => {
      const isAdded = input.bool(['default_values', entry[0]]).orElse(byDefault);
      return isAdded.flatMap((isOn) => mapOf(isOn ? [entry] : [], inputs));
    });
    return merged([...identity, ...layers]);
  };
  const hasDefaultMetadata = inputs.bool('enable_default_node_pools_metadata').or(true);
  return {
    'node_config.taint': layered('node_pools_taints', concatenated),
    'node_config.tags': layered('node_pools_tags', concatenated),
    'node_config.oauth_scopes': layered('node_pools_oauth_scopes', ([all, own]) =>
      concatenated([all.or(DEFAULT_SCOPES), own]),
    ),
    'node_config.labels': layered('node_pools_labels', withIdentity(Setting.fixed(true, inputs))),
    'node_config.metadata': layered('node_pools_metadata', withIdentity(hasDefaultMetadata)),
  };
}

export function linuxInputs(inputs: Fields, pool: Setting<string>): Mapping {
  const layered = layering(inputs, pool);
  const ownElseAll = ([all, own]: KeyedValues) => Setting.derived(() => (isEmpty(own) ? all : own));
  return {
    'node_config.linux_node_config.sysctls': layered('node_pools_linux_node_configs_sysctls', merged),
    ...Object.fromEntries(
      Object.entries(gkeModuleFacts().linuxInputs).map(([path, name]) => [path, layered(name, ownElseAll)]),
    ),
  };
}

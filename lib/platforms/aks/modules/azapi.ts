// An `azapi_resource`, whose body is the request that AKS gets, as the azurerm resource that it is equal to.
import { azapiInputs } from '../../../knowledge/aks/inputs.js';
import { oncePer } from '../../../lazy.js';
import {
  computed,
  jsonIn,
  certainStart,
  mapped,
  mayBeSet,
  namedParts,
  viewOf,
  withArguments,
} from '../../../resources/index.js';
import type { Fields, Mapping, Resource, Resources, Setting } from '../../../resources/index.js';
import { AZAPI_TYPE, CLUSTER_TYPE, POOL_TYPE } from '../model.js';

/** An AKS Automatic cluster provisions nodes itself, and chooses its own network. */
export function automaticCluster(sku: Setting<string>): Mapping {
  if (!mayBeSet(sku) || (sku.peek ?? 'Automatic') !== 'Automatic') return {};
  return { node_provisioning_profile: { as: { mode: { default: 'Auto' } } }, network_profile: null };
}

/** The arguments of those of one Azure type, in any case. A body of JSON text (azapi 1) is read as an object. */
const ofAzureType = (root: Resources, type: string): Resource[] =>
  root
    .ofType(AZAPI_TYPE)
    .filter(({ fields }) => certainStart(fields.string('type')).toLowerCase().startsWith(`${type}@`))
    .map((resource) => withArguments(resource, { body: () => jsonIn(resource.fields.value('body'), resource) }));

function translated(written: Fields, kind: 'cluster' | 'pool', more: Mapping = {}): Fields {
  const { arguments: own, properties } = azapiInputs()[kind];
  const inBody = Object.entries(properties).map(([name, input]) => {
    const { from = '', ...rest } = typeof input === 'string' ? { from: input } : { ...input };
    return [name, { ...rest, from: `body.properties.${from}` }] as const;
  });
  const replace_triggers_refs = computed('replace_triggers_refs', () =>
    written
      .strings('replace_triggers_refs')
      .map((paths) => inBody.flatMap(([name, { from }]) => (paths.includes(from.slice('body.'.length)) ? name : []))),
  );
  return mapped(written, { ...own, ...Object.fromEntries(inBody), replace_triggers_refs, ...more });
}

export const azapiClusters = oncePer((root: Resources): Resource[] =>
  ofAzureType(root, 'microsoft.containerservice/managedclusters').map((resource) => {
    const fields = translated(resource.fields, 'cluster', {
      agentPoolProfiles: 'body.properties.agentPoolProfiles',
      ...automaticCluster(resource.fields.string('body.sku.name')),
    });
    return viewOf(resource, { type: CLUSTER_TYPE, fields });
  }),
);

/** A release of the verified module that is read from source continues the pool that its mapping calls this. */
const asDefaultPool = ({ parent, fields }: Resource): string[] =>
  parent && fields.key === 0 ? [`${parent.address}.default_agent_pool`] : [];

/** The pools inside clusters, then those that are resources. */
export const azapiPools = (root: Resources): Resource[] => [
  ...azapiClusters(root)
    // Through `map`, a name that is only partly known gives the pool its position as its address.
    .flatMap((cluster) => namedParts(cluster, 'agentPoolProfiles', (profile) => profile.string('name').map(String)))
    .map((part) =>
      viewOf(part, {
        formerAddresses: asDefaultPool(part),
        fields: mapped(part.fields, { name: 'name', ...azapiInputs().pool.properties }),
      }),
    ),
  ...ofAzureType(root, 'microsoft.containerservice/managedclusters/agentpools').map((resource) =>
    viewOf(resource, { type: POOL_TYPE, fields: translated(resource.fields, 'pool') }),
  ),
];

import { once } from '../../lazy.js';
import type { FactsOf } from '../../model/index.js';
import { yamlIn, type Resource, type Resources } from '../../resources/index.js';
import { RKE_CLUSTER, type RkeCluster } from './model.js';

export const clusterResources = (root: Resources) => root.ofType(RKE_CLUSTER);

export function clusterFacts(resource: Resource): FactsOf<RkeCluster> {
  const { fields } = resource;
  return {
    name: fields.string('cluster_name'),
    // Its default depends on the provider's release, and is not filled in.
    version: fields.string('kubernetes_version'),
    yaml: once(() => yamlIn(fields.value('cluster_yaml'), resource)),
    // Nothing is argued from what the nodes of `cluster_yaml` lack.
    otherNodes: () => (fields.list('nodes').items.length > 0 ? 'none' : 'possible'),
  };
}

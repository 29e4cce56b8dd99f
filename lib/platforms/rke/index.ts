import { definePlatform, type Pool } from '../../model/index.js';
import { clusterFacts, clusterResources } from './clusters.js';
import { RKE_CLUSTER, type RkeCluster } from './model.js';
import { poolFacts, poolResources } from './pools.js';

export const rke = definePlatform<RkeCluster, Pool>({
  id: 'rke',
  resourceTypes: [RKE_CLUSTER],
  modules: [],
  clusterKey: 'id',
  // Every argument is updated in place.
  clusters: { resources: clusterResources, facts: clusterFacts, isClosed: () => true, disruptions: () => [] },
  pools: { resources: poolResources, clusterOf: () => undefined, facts: poolFacts, disruptions: () => [] },
});

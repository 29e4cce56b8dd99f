import { oncePer } from '../lazy.js';
import { counterpartOf, formerOf, goneFrom } from '../model/counterparts.js';
import { disruptionsOf, isRebuiltWithCluster } from '../model/disruptions.js';
import { isPool, type Cluster, type Pool, type Site, type Subject } from '../model/model.js';
import { subjectOf } from '../resources/index.js';
import { examplePool, file, requiringProvider } from './examples.js';
import { destruction } from './replacement/destruction.js';
import { disruptionFault } from './replacement/wording.js';
import { defineRule, type Fault } from './rule.js';

/** A cluster or pool of either side, with what the change does to it. */
interface Affected extends Subject {
  readonly faults: () => Fault[];
}

const affected = (subject: Subject, faults: () => Fault[]): Affected => ({ ...subjectOf(subject), faults });

function changed(site: Site, subject: Pool | Cluster): Fault[] {
  if (isPool(subject) && isRebuiltWithCluster(site, subject)) return [];
  // What is lost is the pool as it runs now, under its old name and OS.
  const live = formerOf(site, subject) ?? subject;
  return disruptionsOf(site, subject).map((disruption) =>
    disruptionFault(live, disruption, subject.resource.createsBeforeDestroy),
  );
}

const affectedBy = oncePer((site: Site): Affected[] => {
  const { base, resources } = site;
  if (!base) return [];
  const isDestroyed = ({ address }: Subject) => !resources.moves().forgets(address);
  const clusters = goneFrom(site, site.clusters, base.clusters).filter(isDestroyed);
  const pools = goneFrom(site, site.pools, base.pools).filter(
    (pool) => pool.lifetime === 'own' && isDestroyed(pool) && !(pool.cluster && clusters.includes(pool.cluster)),
  );
  const addedClusters = site.clusters.filter((cluster) => !counterpartOf(site, cluster, base.clusters));
  const addedPools = site.pools.filter((pool) => !counterpartOf(site, pool, base.pools));
  return [
    ...[...site.clusters, ...site.pools].map((subject) => affected(subject, () => changed(site, subject))),
    ...clusters.map((old) => affected(old, () => destruction(site, old, addedClusters))),
    ...pools.map((old) => affected(old, () => destruction(site, old, addedPools))),
  ];
});

const AZURERM = requiringProvider('hashicorp/azurerm', '~> 3.117');
const pool = (name: string, disk: string) => examplePool(name, `name = "${name}"`, `os_disk_type = "${disk}"`);

export const poolReplaced = defineRule({
  id: 'pool-replaced',
  severity: 'warning',
  summary: 'A change that replaces, cycles or destroys a pool or its cluster should be meant.',
  why:
    'Many arguments cannot be changed on a live pool. Terraform then destroys the pool and builds another, or the ' +
    'provider rebuilds every node behind a plan that says "update in place". Some arguments take the whole cluster ' +
    'with them. An EKS group is cycled by each new version of a launch template that it follows, be it for a tag. ' +
    'A pool whose address changes without a `moved` block is destroyed too.',
  quiet:
    'Without a base or a plan, and when a plan denies it. When either value is unknown, the argument is under `ignore_changes`, a default is only written ' +
    'out, or some provider version that the root allows updates it in place. When a `moved` block follows the ' +
    'address, or a `removed` block keeps the object.',
  sources: [
    'https://developer.hashicorp.com/terraform/language/resources/behavior',
    'https://developer.hashicorp.com/terraform/language/modules/develop/refactoring',
  ],
  examples: {
    base: file(AZURERM, pool('app', 'Managed')),
    bad: file(AZURERM, pool('app', 'Ephemeral')),
    good: file(AZURERM, pool('app', 'Managed'), pool('next', 'Ephemeral')),
  },

  subjects: affectedBy,
  check: ({ faults }) => faults(),
});

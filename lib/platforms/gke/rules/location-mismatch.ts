import {
  code,
  defineRule,
  file,
  found,
  ifKnown,
  isPool,
  itemsOf,
  nameOf,
  quietly,
  referencesIn,
  refusedAtApply,
  titleOf,
} from '../../../rules/index.js';
import type { Fault, Setting, Site } from '../../../rules/index.js';
import { cluster, pool } from '../examples.js';
import { gke } from '../index.js';
import type { GkeCluster, GkePool } from '../model.js';
import { declaredPools } from '../quirks/windows.js';

const locationOf = ({ resource }: GkeCluster | GkePool) => resource.fields.string('location');

const regionOf = (location: string | undefined) => /^[a-z]+-[a-z]+\d+(?=$|-)/.exec(location ?? '')?.[0];

/** A full id carries its own location, which the provider prefers. */
function namesClusterBarely({ resource }: GkePool): boolean {
  const given = resource.fields.string('cluster');
  if (given.peek !== undefined) return !given.peek.includes('/');
  return referencesIn(given, resource.root).some(({ attribute }) => attribute === 'name');
}

function otherLocation(one: GkePool, site: Site): Fault | undefined {
  if (one.form !== 'separate' || !one.cluster || !namesClusterBarely(one)) return undefined;
  const [own, clusters] = [locationOf(one), locationOf(one.cluster)];
  const [here, there] = [ifKnown(own), ifKnown(clusters)];
  if (!here || !there || here === there) return undefined;
  const { name } = one.cluster;
  const mayBeMeant = (other: GkeCluster) => (locationOf(other).peek ?? here) === here && other.name.peek === name.peek;
  if (gke.clusters(site).some(mayBeMeant)) return undefined;
  return {
    clause: 'location',
    at: own,
    related: [{ at: clusters, note: "The cluster's location is decided here." }],
    message: `${titleOf(one)} looks for cluster ${nameOf(one.cluster)} in ${code(here)}, but that is in ${code(there)}.`,
    consequence: 'The plan passes, and the apply fails because GKE finds no such cluster there.',
    help: "Give the pool its cluster's `location`, and choose its zones with `node_locations`.",
  };
}

function wrongZone(subject: GkeCluster | GkePool, title: string, location: Setting<string>): Fault | undefined {
  const region = regionOf(location.peek);
  const zones = quietly(() => itemsOf(subject.resource.fields.strings('node_locations')));
  const foreign = zones.find(({ peek }) => region && peek && !peek.trim().startsWith(`${region}-`));
  if (!foreign) return undefined;
  return {
    clause: 'zone',
    severity: subject.resource.ignores('node_locations') ? 'warning' : 'error',
    at: foreign,
    related: [{ at: location, note: "The cluster's location is decided here." }],
    message: `${title} has nodes in ${code(foreign.value ?? '')}, which is no zone of the cluster's region ${code(regionOf(location.value) ?? '')}.`,
    consequence: refusedAtApply(subject),
    help: `Give ${code(subject.resource.spell('node_locations'))} only zones of that region.`,
  };
}

const example = (location: string) =>
  file(cluster('location = "europe-west4-b"'), pool('app', `location = "${location}"`).replace('main.id', 'main.name'));

export const locationMismatch = defineRule<GkeCluster | GkePool>({
  id: 'gke-pool-location-mismatch',
  severity: 'error',
  summary: "A pool must have its cluster's location, and all nodes must be in that region.",
  why: "When `cluster` is a bare name, the provider looks for the cluster in the pool's `location`. A zone and its region are different locations, so GKE answers 404. `node_locations` takes only zones of the cluster's region.",
  quiet: "When `cluster` is the full id, and when a location is unknown or left to the provider's settings.",
  sources: [
    'https://registry.terraform.io/providers/hashicorp/google/latest/docs/resources/container_node_pool',
    'https://github.com/hashicorp/terraform-provider-google/issues/5229',
  ],
  examples: { bad: example('europe-west4'), good: example('europe-west4-b') },

  subjects: (site) => [...gke.clusters(site), ...declaredPools(site)],
  check(subject, { site }) {
    if (!isPool(subject)) return found(wrongZone(subject, `Cluster ${nameOf(subject)}`, locationOf(subject)));
    return found(
      otherLocation(subject, site) ?? wrongZone(subject, titleOf(subject), locationOf(subject.cluster ?? subject)),
    );
  },
});

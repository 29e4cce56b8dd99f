import { block, certainlyDiffer, code, defineRule, disruptionsOf, file, isPool, platformTitle } from './index.js';
import { targetOf, titleOf, type Cluster, type Pool, type Resource, type Site } from './index.js';

const example = (name: string, spot: boolean) =>
  file(
    block(
      'resource "google_container_node_pool" "app"',
      `name = "${name}"`,
      'cluster = "shop"',
      block('node_config', `spot = ${spot}`),
      block('lifecycle', 'create_before_destroy = true'),
    ),
  );

/** Under another value of one of these, the same name is free. */
const SCOPES = ['kubernetes_cluster_id', 'cluster', 'resource_group_name', 'project', 'location', 'region'];

/** Terraform passes `create_before_destroy` on to all that a resource depends on, as a pool does on its cluster. */
function createdFirstBy(subject: Cluster | Pool): Resource | undefined {
  const dependents = isPool(subject) ? [] : subject.pools.filter(({ resource }) => refersTo(resource, subject));
  return [subject, ...dependents]
    .map(({ resource }) => resource)
    .find((one) => !one.madeBy && one.createsBeforeDestroy);
}

const refersTo = ({ fields, root }: Resource, { resource }: Cluster): boolean =>
  ['kubernetes_cluster_id', 'cluster', 'cluster_name'].some(
    (name) => targetOf(fields.string(name), root, resource.type) === resource,
  );

function causeIn(site: Site, subject: Cluster | Pool) {
  const [causes, effect] = isPool(subject)
    ? [[subject], 'replaces']
    : [[subject, ...subject.pools], 'replaces-cluster'];
  const moves = site.resources.moves();
  const all = causes.flatMap((one) => disruptionsOf(site, one)).filter((one) => one.effect === effect);
  if (all.some(({ argument }) => SCOPES.includes(argument))) return undefined;
  return all.find(({ values }) => values && certainlyDiffer(values.before, values.after, { moves }));
}

export const replacementNameClash = defineRule<Cluster | Pool>({
  id: 'replacement-name-clash',
  severity: 'warning',
  summary: 'A cluster or pool that is built before its predecessor goes needs another name.',
  why: "With `create_before_destroy` the old and the new one exist side by side, and the cloud allows a name only once. A pool's `create_before_destroy` also holds for the cluster that it refers to.",
  quiet:
    'Without a base; when the name is a prefix, unknown or changed too; when its place changes; and in a registry module. EKS pools are left to `eks-replacement-name-clash`.',
  sources: [
    'https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle',
    'https://github.com/Azure/terraform-azurerm-aks/issues/389',
  ],
  examples: { base: example('app', false), bad: example('app', true), good: example('app-spot', true) },

  subjects: ({ clusters, pools }) => [
    ...clusters.filter(({ platform }) => platform !== 'rke'),
    ...pools.filter(({ lifetime, platform }) => lifetime === 'own' && platform !== 'eks'),
  ],
  *check(subject, { before, site }) {
    const first = before && !subject.resource.madeBy ? createdFirstBy(subject) : undefined;
    const cause = first && causeIn(site, subject);
    if (!before || !cause) return;
    const name = subject.resource.fields.string('name');
    if (name.value === undefined || name.value !== before.resource.fields.string('name').value) return;
    yield {
      restsOn: 'base',
      at: cause.at,
      related: [
        { at: name, note: 'The name is fixed here.' },
        { at: first, note: 'This has `create_before_destroy`.' },
      ],
      message: `${titleOf(subject)} is replaced, since ${code(cause.argument)} changed, and its successor is to be built first under the same name.`,
      consequence: `The plan passes, and the apply fails because ${platformTitle(subject)} already has that name.`,
      help: 'Change the name in the same change, or remove `create_before_destroy`.',
    };
  },
});

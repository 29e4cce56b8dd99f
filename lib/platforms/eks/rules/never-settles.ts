import {
  block,
  code,
  defineRule,
  found,
  mayBeVolatile,
  textsIn,
  titleOf,
  volatileIn,
  type Fault,
} from '../../../rules/index.js';
import { eksModule, managedGroups } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool } from '../model.js';
import { templateSourceOf, TEMPLATE_VERSION } from '../quirks/rolling.js';

const tagged = (value: string) => eksModule('~> 20.0', block('tags =', `Built = ${value}`), managedGroups('app = {}'));

function volatileTemplate(pool: EksPool): Fault | undefined {
  const source = mayBeVolatile(pool.resource) ? templateSourceOf(pool) : undefined;
  const watched = source?.paths.filter((path) => !source.resource.ignores(path)) ?? [];
  const cause = watched.map((path) => source && volatileIn(source.resource.fields.value([path]))).find(Boolean);
  return (
    cause && {
      clause: 'template',
      at: cause,
      message: `${titleOf(pool)} gets a new version of its launch template in every plan, since ${code(cause.name ?? '')} is made with ${code(`${cause.value ?? ''}()`)}.`,
      consequence: 'At every apply, EKS drains and replaces every node of the pool.',
      help: 'Use a fixed value, or one that the state keeps, as a `time_static` resource does.',
    }
  );
}

function namedVersion(pool: EksPool): Fault | undefined {
  const { resource, kind, group } = pool;
  const version = resource.fields.string(TEMPLATE_VERSION);
  if (kind !== 'managed' || (group && group.templateOwner.peek !== 'caller') || resource.ignores(TEMPLATE_VERSION))
    return undefined;
  if (!/^\$(Latest|Default)$/.test(version.peek ?? '')) return undefined;
  return {
    clause: 'version',
    at: version,
    message: `${titleOf(pool)} asks for version ${code(version.value ?? '')} of its launch template, which EKS stores as a number.`,
    consequence: 'Every plan shows a change to the pool, and hides the one that really replaces its nodes.',
    help: "Use the template's `latest_version` or `default_version` attribute.",
  };
}

function sizeBesideAutoscaler(pool: EksPool): Fault | undefined {
  const { resource, kind, count } = pool;
  const path = kind === 'managed' ? 'scaling_config.desired_size' : 'desired_capacity';
  if (resource.madeBy || resource.ignores(path) || count.peek === undefined || !pool.autoscaling.peek) return undefined;
  const autoscaler = resource.root
    .ofType('helm_release')
    .find(({ fields, isCertain }) => isCertain && fields.string('chart').peek === 'cluster-autoscaler');
  // The autoscaler finds every managed group by itself, and a scaling group only by tags.
  if (
    !autoscaler ||
    (kind !== 'managed' && !textsIn(resource.fields.value('tag')).join().includes('cluster-autoscaler'))
  )
    return undefined;
  return {
    clause: 'size',
    at: count,
    related: [{ at: autoscaler, note: 'The Cluster Autoscaler is installed here.' }],
    message: `${titleOf(pool)} is resized by the Cluster Autoscaler, and Terraform also keeps its ${code(path)}.`,
    consequence:
      'Once the autoscaler has resized the pool, every apply sets it back, and removes nodes that are in use.',
    help: `Put ${code(path.replace('.', '[0].'))} under \`ignore_changes\`.`,
  };
}

export const eksNeverSettles = defineRule({
  id: 'eks-never-settles',
  severity: 'warning',
  summary: "A group's size and the version of its launch template stay the same between plans.",
  why: 'EKS replaces every node when the version changes, and a value from `timestamp()` or `uuid()` makes a new one at each apply. The module writes its `tags` into the template too. `$Latest` and `$Default` come back from EKS as a number, so each plan shows a change. And each apply undoes what the Cluster Autoscaler did to a desired size.',
  quiet:
    'When the version is pinned, or it or the argument is under `ignore_changes`. For the size, unless the root installs the autoscaler with Helm.',
  sources: [
    'https://docs.aws.amazon.com/eks/latest/userguide/launch-templates.html',
    'https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/eks_node_group#launch_template-configuration-block',
  ],
  examples: { bad: tagged('timestamp()'), good: tagged('"2026"') },

  subjects: eks.pools,
  check: (pool: EksPool) => found(volatileTemplate(pool), namedVersion(pool), sizeBesideAutoscaler(pool)),
});

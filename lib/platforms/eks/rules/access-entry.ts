import {
  block,
  code,
  defineRule,
  file,
  isFilled,
  mayBeSet,
  nameOf,
  targetOf,
  unknownSourceOf,
  waitsFor,
} from '../../../rules/index.js';
import type { RuleContext, Fault, Resource, Setting } from '../../../rules/index.js';
import type { EksCluster } from '../model.js';
import { FOLDERS } from '../modules/calls.js';
import { groupOf } from '../modules/groups.js';
import { clusterServedBy } from '../quirks/access.js';
import { ACCESS_ENTRY_API, moduleIssue } from '../quirks/citations.js';
import { makerOfRole, nodeSetsIn, type NodeSet } from '../quirks/node-sets.js';
import { isSameRole, principalOf } from '../quirks/roles.js';

const IN_USE = 'apply fails with `ResourceInUseException: The specified access entry resource is already in use`.';
const REFUSED = 'The plan passes, and EKS refuses it at apply.';

type Flaw = Omit<Fault, 'message'> & { readonly what: string };

const example = (mode: string) =>
  file(
    block(
      'resource "aws_eks_cluster" "main"',
      'name = "shop"',
      block('access_config', `authentication_mode = "${mode}"`),
    ),
    block(
      'resource "aws_eks_access_entry" "nodes"',
      'cluster_name = aws_eks_cluster.main.name',
      'principal_arn = "arn:aws:iam::111122223333:role/nodes"',
      'type = "EC2_LINUX"',
    ),
  );

export const accessEntry = defineRule({
  id: 'eks-access-entry',
  severity: 'error',
  summary: 'An access entry for nodes must be one that EKS can create.',
  why:
    'A cluster under `CONFIG_MAP` takes no entries. A role has at most one, and EKS makes that of a managed or ' +
    'built-in pool itself. An entry for nodes names a role, and has no groups or access policies. The EKS module ' +
    'makes an entry for each self-managed group, even when they share a role.',
  quiet:
    'For the entries of people, and for imported ones. Only a warning where the cluster leaves its mode unwritten, ' +
    "which may have been changed by hand, and where EKS's own entry may have been imported.",
  sources: [ACCESS_ENTRY_API, moduleIssue(2977), moduleIssue(3241), 'https://github.com/eksctl-io/eksctl/issues/7695'],
  examples: { bad: example('CONFIG_MAP'), good: example('API_AND_CONFIG_MAP') },

  subjects: ({ resources }) => resources.ofType('aws_eks_access_entry'),
  *check(entry, context) {
    const { fields, root } = entry;
    const users = nodeSetsIn(root).filter(({ role }) => isSameRole(role, principalOf(entry)));
    const isForNodes = fields.string('type').peek?.startsWith('EC2') === true || groupOf(entry) !== undefined;
    if ((!isForNodes && users.length === 0) || root.imports(entry)) return;
    const cluster = clusterServedBy(entry);
    const refusal =
      underConfigMap(cluster) ?? malformed(entry) ?? duplicate(entry, cluster) ?? madeByEks(entry, users, context);
    if (!refusal) return;
    const { what, ...fault } = refusal;
    const group = groupOf(entry);
    const title = group
      ? `The access entry of group ${nameOf({ name: group.name, address: entry.address })}`
      : `Access entry ${code(entry.address)}`;
    yield { ...fault, message: `${title} ${what}.` };
  },
});

/** The ARN that the caller gives. Nothing where the module makes the role. */
function givenArnOf(entry: Resource): Setting<string> | undefined {
  const [group, call] = [groupOf(entry), entry.madeBy?.call];
  if (group)
    return group.choices.bool('create_iam_role').peek === false ? group.keys.string('iam_role_arn') : undefined;
  if (call?.folder !== FOLDERS.karpenter) return entry.fields.string('principal_arn');
  return call.inputs.bool('create_node_iam_role').peek === false ? call.inputs.string('node_iam_role_arn') : undefined;
}

function underConfigMap(cluster: EksCluster | undefined): Flaw | undefined {
  if (cluster?.authenticationMode.value !== 'CONFIG_MAP' || cluster.resource.ignores('access_config')) return undefined;
  const { authenticationMode: mode, resource } = cluster;
  return {
    clause: 'mode',
    severity: mode.isWritten ? 'error' : 'warning',
    at: mode,
    what: `is for cluster ${nameOf(cluster)}, whose authentication mode ${mode.isWritten ? 'is' : 'defaults to'} \`CONFIG_MAP\``,
    consequence: REFUSED,
    help: `Set ${code(resource.spell('access_config.authentication_mode'))} to \`API_AND_CONFIG_MAP\`.`,
  };
}

function malformed(entry: Resource): Flaw | undefined {
  const { fields, root, madeBy } = entry;
  const arn = givenArnOf(entry);
  if (arn && !mayBeSet(arn) && madeBy?.input !== 'access_entries' && madeBy) {
    const help = `Set ${code(arn.name ?? '')}, or \`create_access_entry = false\` if the role has an entry already.`;
    return {
      clause: 'principal',
      at: arn,
      what: 'has no role, since the module makes none',
      consequence: 'The plan fails on the missing `principal_arn`.',
      help,
    };
  }
  if (arn && isOfInstanceProfile(arn, entry)) {
    const help = 'Give the ARN of the role that the profile holds.';
    return { clause: 'principal', at: arn, what: 'names an instance profile', consequence: REFUSED, help };
  }
  if (!/^EC2_(LINUX|WINDOWS)$/.test(fields.string('type').peek ?? '')) return undefined;
  const associations = root
    .ofType('aws_eks_access_policy_association')
    .filter((one) => one.isCertain && isForEntry(one, entry));
  const extra =
    [fields.value('kubernetes_groups')].find((groups) => groups.reason === undefined && isFilled(groups)) ??
    associations[0];
  const help = 'Remove that: EKS gives nodes their groups and permissions by the type.';
  const what = `is for nodes, and has ${extra === associations[0] ? 'an access policy' : '`kubernetes_groups`'}`;
  return extra && { clause: 'extras', at: extra, what, consequence: REFUSED, help };
}

function isOfInstanceProfile(arn: Setting<string>, { root }: Resource): boolean {
  if (arn.peek !== undefined) return arn.peek.includes(':instance-profile/');
  return targetOf(arn, root, 'aws_iam_instance_profile') !== undefined && !targetOf(arn, root, 'aws_iam_role');
}

/** Equal for two values that are certainly equal. Roles of one name in two accounts are not. */
const identityOf = (value: Setting<string> | undefined) => value && (value.peek ?? unknownSourceOf(value));

function areSame(one: Setting<string> | undefined, other: Setting<string> | undefined): boolean {
  return identityOf(one) !== undefined && identityOf(one) === identityOf(other);
}

const isForEntry = ({ fields }: Resource, entry: Resource): boolean =>
  areSame(fields.string('principal_arn'), givenArnOf(entry)) &&
  areSame(fields.string('cluster_name'), entry.fields.string('cluster_name'));

function duplicate(entry: Resource, cluster: EksCluster | undefined): Flaw | undefined {
  const arn = givenArnOf(entry);
  if (!arn || !cluster || !entry.isCertain) return undefined;
  const twins = entry.root.ofType('aws_eks_access_entry').filter((other) => {
    const given = givenArnOf(other);
    const isSame = given
      ? areSame(given, arn)
      : arn.peek === undefined && isSameRole(principalOf(other), principalOf(entry));
    return other.isCertain && isSame && clusterServedBy(other) === cluster;
  });
  const first = twins.find((other) => !givenArnOf(other)) ?? twins[0];
  if (!first || first === entry) return undefined;
  return {
    clause: 'duplicate',
    at: arn,
    related: [{ at: first, note: 'This makes an entry for the same role.' }],
    what: 'is the second for its role',
    consequence: `The plan passes, and ${IN_USE}`,
    help: groupOf(entry)
      ? 'Set `create_access_entry = false` in all but one of the groups.'
      : 'Keep one entry for the role.',
  };
}

/** EKS makes an entry unless the role has one by then, so the order decides. */
function madeByEks(
  entry: Resource,
  users: readonly NodeSet[],
  { site, isAdded }: RuleContext<Resource>,
): Flaw | undefined {
  const cluster = clusterServedBy(entry);
  const comesFirst = (nodes: NodeSet) => {
    if (nodes.kind === 'built-in') return true;
    if (nodes.kind !== 'managed' || cluster?.authenticationMode.peek?.startsWith('API') !== true) return false;
    const wasLive = isAdded && site.base?.pools.some(({ address }) => address === nodes.address);
    // The outputs of a group that show its role wait for the group.
    return (
      wasLive === true ||
      (nodes.resource.madeBy
        ? nodes.resource.madeBy.input !== undefined && makerOfRole(nodes) === nodes.resource.owner
        : waitsFor(entry, nodes.resource))
    );
  };
  const first = users.find((nodes) => cluster && nodes.cluster === cluster && comesFirst(nodes));
  return (
    first && {
      clause: 'automatic',
      severity: 'warning',
      at: givenArnOf(entry) ?? entry,
      related: [{ at: first.at, note: 'EKS makes an entry for the role of these nodes.' }],
      what: 'is for a role that EKS has given an entry by then',
      consequence: `Unless that entry is imported, ${IN_USE}`,
      help:
        entry.madeBy?.input || !entry.madeBy
          ? "Remove the entry, or import EKS's."
          : 'Set `create_access_entry = false`.',
    }
  );
}

import { block, code, defineRule, unlessInDoubt, listed, nameOf, referencesIn, textsIn } from '../../../rules/index.js';
import type { Fault, Site } from '../../../rules/index.js';
import { eksModule, selfManagedGroups } from '../examples.js';
import type { EksCluster } from '../model.js';
import { roleMapsOf } from '../quirks/access.js';
import {
  awsAuthLines,
  accessEntriesOf,
  entryTypesFor,
  mayBeAdmittedByEks,
  mayBeForNodes,
} from '../quirks/admission.js';
import { mayBeInAwsAuth, mayHaveEntry } from '../quirks/admission.js';
import { ACCESS_ENTRY_API, moduleIssue, TROUBLESHOOTING_GUIDE } from '../quirks/citations.js';
import { makerOfRole, nodeSetsIn, whyRoleIsPartlySeen, writtenRoleOf, type NodeSet } from '../quirks/node-sets.js';
import { isSameRole, principalOf, roleOf } from '../quirks/roles.js';
import { inRootWithoutCluster } from '../quirks/unseen.js';

const AUTO_POLICY = 'AmazonEKSAutoNodePolicy';
const ADMITS_NODES = /EC2_(LINUX|WINDOWS)|AmazonEKSAutoNodePolicy|system:nodes/;

type Cause = Omit<Fault, 'consequence'>;

const example = (...keys: string[]) =>
  eksModule('~> 20.0', selfManagedGroups(block('app =', 'instance_type = "m6i.large"', ...keys)));

const isAdmittedElsewhere = inRootWithoutCluster((root) => root.mentions(ADMITS_NODES));

export const nodeRoleNoAccess = defineRule({
  id: 'eks-node-role-no-access',
  severity: 'warning',
  summary: 'The role of nodes must be let into their cluster, by an access entry or a line in `aws-auth`.',
  why:
    'EKS does that by itself only for managed pools and the built-in pools of Auto Mode. Self-managed pools, ' +
    "Karpenter and Auto Mode's own classes need it written, with the type for nodes. A line in `aws-auth` must " +
    'name the role without its path, counts for nothing under the mode `API`, and replaces the lines that EKS wrote.',
  quiet:
    'When the role or the cluster is made elsewhere, and when an entry or line for nodes may be for that role. It is ' +
    'listed as not checked when an unread module is given the role, or a root without a cluster lets nodes in.',
  sources: [TROUBLESHOOTING_GUIDE, ACCESS_ENTRY_API, moduleIssue(3578)],
  examples: { bad: example('create_access_entry = false'), good: example() },

  subjects: ({ resources }) => nodeSetsIn(resources),
  *check(nodes, { site, notChecked }) {
    const { cluster } = nodes;
    if (!cluster || nodes.kind === 'built-in' || nodes.pool?.maxCount.peek === 0) return;
    const consequence =
      'Apply passes and the machines start, but the cluster answers `Unauthorized`, so they are no nodes of it.';
    if (mayHaveEntry(nodes, cluster)) {
      const cause = withoutAutoPolicy(nodes, cluster);
      if (cause) yield { ...cause, consequence };
      return;
    }
    const wrong = wrongEntry(nodes, cluster) ?? wrongLine(nodes, cluster);
    const maker = makerOfRole(nodes);
    const missing = !wrong && maker && isFirstOfRole(nodes) && absence(nodes, cluster);
    if (wrong) yield { ...wrong, consequence };
    else if (missing)
      yield* unlessInDoubt(whyRoleIsPartlySeen(maker) ?? whyElsewhere(site), { ...missing, consequence }, notChecked);
  },
});

/** A node class and the module that makes its role are one fault. Pools each have their own. */
const isFirstOfRole = (nodes: NodeSet): boolean =>
  nodes.pool !== undefined ||
  nodeSetsIn(nodes.resource.root).find(({ role, kind }) => kind === nodes.kind && isSameRole(role, nodes.role)) ===
    nodes;

const whyElsewhere = (site: Site): string | undefined =>
  isAdmittedElsewhere(site) ? 'another root lets nodes in' : undefined;

function wrongEntry(nodes: NodeSet, cluster: EksCluster): Cause | undefined {
  const entry = accessEntriesOf(cluster).find((one) => one.isCertain && isSameRole(principalOf(one), nodes.role));
  const type = entry?.fields.string('type').or('STANDARD');
  // An entry of Auto Mode's is known to serve other nodes as well.
  if (!type?.value || type.value === 'EC2') return undefined;
  return {
    clause: 'type',
    at: type,
    related: [{ at: nodes.at, note: 'The nodes get the role here.' }],
    message: `${nodes.title} has a role whose access entry is of type ${code(type.value)}.`,
    help: `Set the entry's \`type\` to ${listed(entryTypesFor(nodes).map(code), 'or')}.`,
  };
}

/** A line for nodes that names this role in a way that the authenticator does not match. */
function wrongLine(nodes: NodeSet, cluster: EksCluster): Cause | undefined {
  const { root } = nodes.resource;
  const role = writtenRoleOf(nodes);
  if (!role || cluster.authenticationMode.peek === 'API' || mayBeAdmittedByEks(nodes)) return undefined;
  const arns = awsAuthLines(root)
    .lines.filter(mayBeForNodes)
    .map((line) => line.string('rolearn'));
  const own = arns.filter((arn) => isSameRole(roleOf(arn, root), nodes.role));
  const isWholeArn = (arn: (typeof arns)[number]) =>
    referencesIn(arn, root).some(({ target, attribute }) => target === role && attribute === 'arn');
  const path = role.fields.string('path').or('/');
  if (!own[0] || !own.every(isWholeArn) || !textsIn(path).some((text) => text && text !== '/')) return undefined;
  return {
    clause: 'path',
    at: own[0],
    related: [{ at: path, note: 'The role has a path.' }],
    message: `${nodes.title} has a role that \`aws-auth\` lists with its path.`,
    help: 'Write the ARN without the path, or use an access entry.',
  };
}

function absence(nodes: NodeSet, cluster: EksCluster): Cause | undefined {
  if (nodes.kind === 'managed') return droppedLine(nodes, cluster);
  const isAutoMode = nodes.kind === 'auto-mode';
  const readsMap = !isAutoMode && cluster.authenticationMode.peek !== 'API';
  if (mayBeAdmittedByEks(nodes) || (readsMap && mayBeInAwsAuth(nodes))) return undefined;
  const entry = `an \`aws_eks_access_entry\` of type \`${isAutoMode ? 'EC2' : nodes.pool?.os.peek === 'windows' ? 'EC2_WINDOWS' : 'EC2_LINUX'}\``;
  const hasEntries = cluster.authenticationMode.peek !== 'CONFIG_MAP';
  return {
    at: nodes.at,
    related: [{ at: cluster.authenticationMode, note: 'This is how the cluster lets roles in.' }],
    message: `${nodes.title} has a node role that nothing in this root lets into ${nodes.resource === cluster.resource ? 'the cluster' : `cluster ${nameOf(cluster)}`}.`,
    help:
      hasEntries || isAutoMode
        ? `Give the role ${entry}${isAutoMode ? `, and associate \`${AUTO_POLICY}\` with it` : ''}.`
        : 'List the role in `aws-auth` with the groups `system:bootstrappers` and `system:nodes`, or turn on access entries and give it one.',
  };
}

/** Terraform owns all of `mapRoles`, and so takes away the line that EKS wrote for a managed pool. */
function droppedLine(nodes: NodeSet, { authenticationMode, resource: { root } }: EksCluster): Cause | undefined {
  const [first] = awsAuthLines(root).lines;
  const isOnlyCluster = root.ofType('aws_eks_cluster').length === 1;
  if (!first || !isOnlyCluster || roleMapsOf(root).length === 0 || authenticationMode.peek !== 'CONFIG_MAP')
    return undefined;
  if (root.mentions(/ignore_changes\s*=\s*(all|\[[^\]]*\bdata\b)/) || mayBeInAwsAuth(nodes)) return undefined;
  return {
    clause: 'dropped',
    at: first,
    related: [{ at: nodes.at, note: 'The nodes get the role here.' }],
    message: `${nodes.title} has a role that is missing from the roles which this root writes into \`aws-auth\`.`,
    help: 'Add a line for the role with the groups `system:bootstrappers` and `system:nodes`: the one that EKS writes is overwritten.',
  };
}

function withoutAutoPolicy(nodes: NodeSet, cluster: EksCluster): Cause | undefined {
  const { root } = nodes.resource;
  const entry = accessEntriesOf(cluster).find((one) => isSameRole(principalOf(one), nodes.role));
  if (nodes.kind !== 'auto-mode' || !entry || !isFirstOfRole(nodes) || root.mentions(new RegExp(AUTO_POLICY)))
    return undefined;
  const isUnknown = root
    .ofType('aws_eks_access_policy_association')
    .some(({ fields }) => !textsIn(fields.value('policy_arn')).at(-1));
  if (isUnknown || entry.fields.has('policy_associations')) return undefined;
  return {
    clause: 'policy',
    at: entry,
    message: `${nodes.title} has a node role whose access entry lacks \`${AUTO_POLICY}\`.`,
    help: 'Associate that access policy with the role, for the whole cluster.',
  };
}

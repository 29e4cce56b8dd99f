import { behaves } from '../../../knowledge/eks/module.js';
import {
  block,
  defineRule,
  file,
  isEmpty,
  isLinux,
  isWindows,
  mayBeSet,
  nameOf,
  textsIn,
  madeWindows,
  titleOf,
  unlessInDoubt,
  type Fault,
} from '../../../rules/index.js';
import { nodeGroup, WINDOWS } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool, IamRole } from '../model.js';
import { groupOf } from '../modules/groups.js';
import { bindsNodeProxier, managesAwsAuth, mayServe, roleMapsOf } from '../quirks/access.js';
import { moduleIssue, releaseChosen, EKS_WINDOWS_GUIDE } from '../quirks/citations.js';
import { isSameRole, mayBeSameRole, nodeRoleOf, principalOf, roleOf } from '../quirks/roles.js';
import { whyPartlySeen } from '../quirks/unseen.js';

const PROXY_GROUP = 'eks:kube-proxy-windows';
const LINE_ORDER = ['worker_groups_launch_template', 'worker_groups', 'node_groups'];

type Cause = Pick<Fault, 'clause' | 'at' | 'related' | 'message' | 'help'> & { readonly doubt?: string | undefined };

const example = (type: string) =>
  file(
    nodeGroup(WINDOWS, 'node_role_arn = var.windows_role_arn'),
    block(
      'resource "aws_eks_access_entry" "windows"',
      'cluster_name = "shop"',
      'principal_arn = var.windows_role_arn',
      `type = "${type}"`,
    ),
    'variable "windows_role_arn" {}',
  );

export const windowsNodeAuth = defineRule({
  id: 'eks-windows-node-auth',
  severity: 'warning',
  summary: "A Windows pool's role must be let into the cluster as a Windows node.",
  why:
    'On Windows, kube-proxy runs with the identity of the node, which therefore needs the group ' +
    '`eks:kube-proxy-windows`. An `EC2_LINUX` access entry or a Linux line in `aws-auth` lets the node join without ' +
    'it, and its pods reach no service. So does a role that is shared with Linux groups before release 18 of the ' +
    "EKS module. Karpenter's Windows node classes count too.",
  quiet:
    'When the role has an `EC2_WINDOWS` entry or cannot be told from others, and when the root binds ' +
    '`system:node-proxier` itself. A managed pool on a stock image needs no entry. A missing entry is listed ' +
    'as not checked when an unread module is given the cluster.',
  sources: [EKS_WINDOWS_GUIDE, moduleIssue(2471), moduleIssue(2994), moduleIssue(3411), moduleIssue(1456)],
  examples: { bad: example('EC2_LINUX'), good: example('EC2_WINDOWS') },

  subjects: eks.pools,
  *check(pool, { site, notChecked }) {
    if (!isWindows(pool)) return;
    const entries = accessEntriesFor(pool);
    const windowsEntries = entries.filter(({ type }) => type.reason !== undefined || type.value === 'EC2_WINDOWS');
    const role = nodeRoleOf(pool);
    const mayHaveEntry = windowsEntries.some((entry) => mayBeSameRole(entry.role, role));
    const cause =
      linuxEntry(role, pool, entries) ??
      (mayHaveEntry
        ? undefined
        : (listedByModule(pool) ?? overwrittenByLinux(pool) ?? mappedWithoutGroup(role, pool))) ??
      (windowsEntries.length > 0 ? undefined : enteredByEks(pool));
    if (!cause || bindsNodeProxier(site.resources)) return;
    const fault: Fault = {
      ...cause,
      related: [madeWindows(pool), ...(cause.related ?? [])],
      consequence: 'Apply passes and the nodes join, but Windows pods reach no service and resolve no name.',
    };
    yield* unlessInDoubt(cause.doubt, fault, notChecked);
  },
});

/** Without the Linux ones of the module's own groups, where it is the script that is wrong. */
const accessEntriesFor = ({ cluster, resource }: EksPool) =>
  resource.root
    .ofType('aws_eks_access_entry')
    .filter((entry) => !groupOf(entry) || entry.fields.string('type').peek === 'EC2_WINDOWS')
    .filter((entry) => !cluster || mayServe(entry, cluster))
    .map((entry) => ({ role: principalOf(entry), type: entry.fields.string('type') }));

function linuxEntry(role: IamRole, pool: EksPool, entries: ReturnType<typeof accessEntriesFor>): Cause | undefined {
  const own = entries.filter((entry) => isSameRole(entry.role, role));
  const entry = own.find(({ type }) => type.value === 'EC2_LINUX');
  if (!entry || own.some(({ type }) => type.value === 'EC2_WINDOWS')) return undefined;
  return {
    clause: 'entry',
    at: entry.type,
    message: `${titleOf(pool)} has a role whose access entry is of type \`EC2_LINUX\`.`,
    help: `Set \`${entry.type.name ?? 'type'} = "EC2_WINDOWS"\`. If Linux nodes share the role, give the Windows nodes one of their own.`,
  };
}

function mappedWithoutGroup(role: IamRole, pool: EksPool): Cause | undefined {
  if (pool.cluster?.authenticationMode.value === 'API') return undefined;
  const { root, owner } = pool.resource;
  const maps = roleMapsOf(root).filter(({ call }) => call?.owner !== owner);
  const lines = maps
    .flatMap(({ items }) => items)
    .map((line) => ({ role: roleOf(line.string('rolearn'), root), groups: line.strings('groups') }));
  const own = lines.find((line) => isSameRole(line.role, role));
  const mayHaveGroup = ({ groups }: (typeof lines)[number]) => groups.isUnknown || groups.value?.includes(PROXY_GROUP);
  if (!own || lines.some((line) => mayBeSameRole(line.role, role) && mayHaveGroup(line))) return undefined;
  if (maps.some(({ gap, call }) => gap ?? (call && !isEmpty(call.inputs.value('aws_auth_node_iam_role_arns_windows')))))
    return undefined;
  return {
    clause: 'map',
    at: own.groups,
    message: `${titleOf(pool)} has a role that \`aws-auth\` lists without the group \`${PROXY_GROUP}\`.`,
    help: `Add \`${PROXY_GROUP}\` to the role's groups.`,
  };
}

function listedByModule(pool: EksPool): Cause | undefined {
  if (pool.kind !== 'managed' || !pool.group) return undefined;
  const { call, keys } = pool.group;
  if (!managesAwsAuth(call)) return undefined;
  const isAlwaysLinux = behaves(call, 'listsManagedGroupsAsLinux');
  const platform = keys.string('platform');
  if (!isAlwaysLinux && (platform.isUnknown || platform.value === 'windows')) return undefined;
  if (!['aws_auth_node_iam_role_arns_windows', 'aws_auth_roles'].every((name) => isEmpty(call.inputs.value(name))))
    return undefined;
  return {
    clause: 'module',
    at: pool.os,
    related: [
      { at: call.inputs.bool('manage_aws_auth_configmap'), note: 'The module writes `aws-auth`.' },
      releaseChosen(call),
    ],
    message: `${titleOf(pool)} is listed in \`aws-auth\` as a Linux group by the module, without \`${PROXY_GROUP}\`.`,
    help: `${isAlwaysLinux ? 'Move to release 19.16.0 or later, and set' : 'Set'} \`platform = "windows"\` in the group.`,
  };
}

/** Before release 18 the module writes a line for each group, without repeats, and the last one of a role counts. */
function overwrittenByLinux(pool: EksPool): Cause | undefined {
  const call = pool.group?.call;
  const role = legacyRoleOf(pool);
  if (!call || pool.group.kind !== 'worker' || role === undefined) return undefined;
  const { inputs } = call;
  if (!['manage_aws_auth', 'manage_worker_iam_resources'].every((name) => inputs.bool(name).or(true).value))
    return undefined;
  const sharing = LINE_ORDER.flatMap((input) =>
    pool.siblings.filter(
      (one) => one.group?.call === call && one.group.collection.input === input && legacyRoleOf(one) === role,
    ),
  );
  const linux = sharing.find(isLinux);
  if (!linux || !sharing[0] || !isWindows(sharing[0])) return undefined;
  if (textsIn(inputs.value('map_roles')).includes(PROXY_GROUP) || inputs.list('map_roles').gap) return undefined;
  return {
    clause: 'shared',
    at: pool.os,
    related: [{ at: linux, note: 'This group has the same role, and its line comes later.' }],
    message: `${titleOf(pool)} shares its role with Linux pool ${nameOf(linux)}, whose line in \`aws-auth\` lacks \`${PROXY_GROUP}\` and wins.`,
    help: 'Give one of the two a role of its own: `iam_role_id` in a worker group, or `iam_role_arn` in a managed one.',
  };
}

/** Equal for groups that certainly share a role. Empty for the module's default one. */
function legacyRoleOf({ group, resource }: EksPool): string | undefined {
  if (!group || !behaves(group.call, 'isLegacy')) return undefined;
  const own = group.keys.string(group.kind === 'worker' ? 'iam_role_id' : 'iam_role_arn');
  return mayBeSet(own) ? roleOf(own, resource.root).aliases[0] : '';
}

function enteredByEks(pool: EksPool): Cause | undefined {
  const { cluster } = pool;
  if (pool.kind !== 'managed' || !cluster || !pool.customImage.value) return undefined;
  if (!cluster.authenticationMode.value?.startsWith('API')) return undefined;
  return {
    clause: 'automatic',
    doubt: whyPartlySeen(cluster),
    at: pool.customImage,
    related: [{ at: cluster.authenticationMode, note: 'The cluster uses access entries.' }],
    message: `${titleOf(pool)} has a custom image and no \`EC2_WINDOWS\` access entry, so EKS makes one of type \`EC2_LINUX\`.`,
    help: "Add an `aws_eks_access_entry` of type `EC2_WINDOWS` for the pool's role, and have it made before the pool.",
  };
}

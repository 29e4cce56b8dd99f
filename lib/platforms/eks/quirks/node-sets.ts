// All in a root that starts nodes under an IAM role, however it is written.
import { groupBy } from '../../../grouping.js';
import { behaves } from '../../../knowledge/eks/module.js';
import { oncePer } from '../../../lazy.js';
import { nameOf, titleOf } from '../../../model/index.js';
import { code } from '../../../prose.js';
import { folderCalled, madeFrom, printableText, subjectOf, unreadCallsGiven } from '../../../resources/index.js';
import type { Located, ModuleCall, Resource, Resources, Subject } from '../../../resources/index.js';
import { eks } from '../index.js';
import type { EksCluster, EksPool, IamRole } from '../model.js';
import { FOLDERS, isSwitchedOff } from '../modules/calls.js';
import { EKS_MODULE } from '../modules/eks-module.js';
import { autoModeRoleOf, autoModeSwitch, builtInPools } from './auto-mode.js';
import { clusterOfManifest } from './karpenter/elastic-pools.js';
import { objectsOfKind } from './karpenter/manifests.js';
import { nodeRoleOf, roleOfClass, roleOfKarpenter } from './roles.js';
import { givenToUnread } from './unseen.js';

const BLUEPRINTS = {
  registry: 'aws-ia/eks-blueprints-addons/aws',
  repository: 'aws-ia/terraform-aws-eks-blueprints-addons',
};

/** A pool, a node class, Auto Mode's built-in pools, or the nodes that a module prepares a role for. */
export interface NodeSet extends Subject {
  /** EKS itself lets in the role of the first two. */
  readonly kind: 'managed' | 'built-in' | 'self-managed' | 'karpenter' | 'auto-mode';
  /** For the start of a sentence. */
  readonly title: string;
  readonly role: IamRole;
  /** Where the role is chosen. */
  readonly at: Located;
  readonly resource: Resource;
  readonly cluster: EksCluster | undefined;
  readonly pool?: EksPool;
}

const nodeSet = (resource: Resource, rest: Omit<NodeSet, keyof Subject | 'resource'>): NodeSet => ({
  ...subjectOf(resource),
  resource,
  ...rest,
});

export const nodeSetsIn = oncePer((root: Resources): readonly NodeSet[] => {
  const { pools, clusters, links } = eks.read(root);
  const ofPools = pools.flatMap((pool) => {
    const { kind, resource, cluster } = pool;
    if (kind === 'node-class') return [];
    const at = kind === 'managed' && !pool.group ? resource.fields.string('node_role_arn') : pool;
    return nodeSet(resource, { kind, title: titleOf(pool), role: nodeRoleOf(pool), at, cluster, pool });
  });
  const ofClasses = objectsOfKind(root, 'EC2NodeClass', 'NodeClass').map((resource) => {
    const { fields, address } = resource;
    return nodeSet(resource, {
      kind: fields.string('kind').peek === 'NodeClass' ? 'auto-mode' : 'karpenter',
      title: `Node class ${code(printableText(fields.string('metadata.name')) ?? address)}`,
      role: roleOfClass(resource),
      at: fields.string('spec.role').orElse(fields.string('spec.instanceProfile')),
      cluster: clusterOfManifest(resource, links),
    });
  });
  const ofModules = karpenterModulesIn(root).map(({ owner, role, at }) => {
    const cluster = links.named(owner.fields.string('cluster_name'));
    return nodeSet(owner, { kind: 'karpenter', title: `Karpenter's ${code(owner.address)}`, role, at, cluster });
  });
  return [...ofPools, ...ofClasses, ...ofModules, ...clusters.flatMap(autoModeNodes)];
});

function autoModeNodes(cluster: EksCluster): NodeSet[] {
  const { resource } = cluster;
  const at = autoModeSwitch(resource);
  const role = at.peek ? autoModeRoleOf(resource) : undefined;
  const kind = builtInPools(resource).or([]).peek?.length === 0 ? 'auto-mode' : 'built-in';
  return role ? [nodeSet(resource, { kind, title: `Auto Mode in cluster ${nameOf(cluster)}`, role, at, cluster })] : [];
}

function karpenterModulesIn(root: Resources): { owner: Resource; role: IamRole; at: Located }[] {
  const submodules = root
    .callsOf(EKS_MODULE)
    .filter((call) => call.folder === FOLDERS.karpenter && !isSwitchedOff(call));
  const blueprints = root.unreadCalls().filter(({ fields }) => {
    const isBlueprint = folderCalled(BLUEPRINTS, fields.string('source').peek ?? '') === '.';
    const makesRole = fields.bool('karpenter_node.create_iam_role').or(true).peek;
    return isBlueprint && fields.bool('enable_karpenter').peek && makesRole;
  });
  return [
    ...submodules.flatMap((call) => {
      const role = roleOfSubmodule(call);
      return role ? { owner: call.owner, role, at: call.inputs.bool('create_access_entry') } : [];
    }),
    ...blueprints.map((owner) => {
      const name = owner.fields.string('karpenter_node.iam_role_name').peek;
      const outputs = ['karpenter', 'karpenter.node_iam_role', 'karpenter.node_instance_profile'];
      const aliases = [...outputs.map((output) => `${owner.address}.${output}`), ...(name ? [`name:${name}`] : [])];
      // Without a prefix and a name of its own, a literal may well be its name.
      const isDistinct =
        name !== undefined || owner.fields.bool('karpenter_node.iam_role_use_name_prefix').or(true).peek === true;
      return { owner, role: { aliases, isDistinct }, at: owner.fields.bool('enable_karpenter') };
    }),
  ];
}

function roleOfSubmodule(call: ModuleCall): IamRole | undefined {
  if (behaves(call, 'hasAccessEntries')) return roleOfKarpenter(call);
  const aliases = ['role', 'instance_profile'].map((output) => `${call.owner.address}.${output}`);
  const isDistinct = call.inputs.bool('iam_role_use_name_prefix').or(true).peek === true;
  return call.inputs.bool('create_iam_role').or(true).peek ? { aliases, isDistinct } : undefined;
}

/** The `aws_iam_role` that it refers to. A name alone may be that of a role in another account. */
export const writtenRoleOf = ({ role, resource }: NodeSet): Resource | undefined =>
  resource.root.ofType('aws_iam_role').find(({ address }) => role.aliases.includes(address));

/** The resource or module call of this root that makes its role. */
export function makerOfRole(nodes: NodeSet): Resource | undefined {
  const { root } = nodes.resource;
  const calls = [...root.callsOf(EKS_MODULE), ...karpenterModulesIn(root)].map(({ owner }) => owner);
  // A group that is given its role has the module's outputs only as further aliases.
  const [first = ''] = nodes.role.aliases;
  const isMade = nodes.pool?.group?.choices.bool('create_iam_role').peek !== false;
  return writtenRoleOf(nodes) ?? calls.find(({ address }) => isMade && first.startsWith(`${address}.`));
}

/** Why more may be done with a role than the root shows, completing "because …". */
export function whyRoleIsPartlySeen(maker: Resource): string | undefined {
  const { root } = maker;
  if (!root.isWhole) return 'a file of its root could not be read';
  const isGivenRole = ({ fields }: Resource) =>
    fields.names?.some((name) =>
      madeFrom(fields.value([name]), root).some(
        ({ target, attribute }) => target === maker && /role|node_groups|karpenter/.test(attribute ?? 'role'),
      ),
    ) ?? true;
  return givenToUnread(
    unreadCallsGiven(maker).filter((call) => maker.type !== 'module' || isGivenRole(call)),
    'the role',
  );
}

/** An `aws_iam_role`, with the nodes that run under it. */
export interface NodeRole extends Subject {
  readonly resource: Resource;
  readonly users: readonly [NodeSet, ...NodeSet[]];
}

export const nodeRolesIn = oncePer((root: Resources): readonly NodeRole[] => {
  const byRole = groupBy(nodeSetsIn(root), writtenRoleOf);
  return [...byRole].flatMap(([resource, users]) => (resource ? { ...subjectOf(resource), resource, users } : []));
});

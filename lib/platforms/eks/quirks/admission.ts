// Whether anything in a root lets a node role into its cluster.
import { behaves } from '../../../knowledge/eks/module.js';
import { oncePer } from '../../../lazy.js';
import { itemsOf, type Fields, type ModuleCall, type Resource, type Resources } from '../../../resources/index.js';
import type { EksCluster, IamRole } from '../model.js';
import { FOLDERS, isSwitchedOff } from '../modules/calls.js';
import { EKS_MODULE } from '../modules/eks-module.js';
import { mayServe, roleMapsOf } from './access.js';
import { nodeSetsIn, type NodeSet } from './node-sets.js';
import { mayBeSameRole, principalOf, roleOf } from './roles.js';

/** Signs of an `aws-auth` that is written in a way that we do not read. */
const UNREAD_MAP = /aws-auth|aws_auth_configmap_yaml|config_map_aws_auth|mapRoles|iamidentitymapping/;
const ROLE_LISTS = ['aws_auth_node_iam_role_arns_non_windows', 'aws_auth_node_iam_role_arns_windows'];

export const accessEntriesOf = oncePer((cluster: EksCluster): readonly Resource[] =>
  cluster.resource.root.ofType('aws_eks_access_entry').filter((entry) => mayServe(entry, cluster)),
);

export const entryTypesFor = ({ kind }: NodeSet): readonly string[] =>
  kind === 'auto-mode' || kind === 'built-in' ? ['EC2'] : ['EC2_LINUX', 'EC2_WINDOWS'];

export function mayHaveEntry(nodes: NodeSet, cluster: EksCluster): boolean {
  // Nothing shows which role Auto Mode's classes use when they come from elsewhere.
  const isAnyRole = nodes.resource === cluster.resource;
  const isForNodes = ({ fields }: Resource) => {
    const type = fields.string('type').or('STANDARD').peek;
    return type === undefined || entryTypesFor(nodes).includes(type);
  };
  return accessEntriesOf(cluster).some(
    (entry) => (isAnyRole || mayBeSameRole(principalOf(entry), nodes.role)) && isForNodes(entry),
  );
}

/** EKS lets in the roles of managed and built-in pools, whatever else runs under them. */
export const mayBeAdmittedByEks = (nodes: NodeSet): boolean =>
  nodeSetsIn(nodes.resource.root).some(
    (other) =>
      other.kind === (nodes.kind === 'auto-mode' ? 'built-in' : 'managed') &&
      (other.cluster ?? nodes.cluster) === nodes.cluster &&
      mayBeSameRole(other.role, nodes.role),
  );

/** Whether a call of the module before release 20 writes `aws-auth`, with a line for each of its groups. */
function mayWriteAwsAuth(call: ModuleCall): boolean {
  if (call.folder !== FOLDERS.cluster || isSwitchedOff(call) || behaves(call, 'hasAccessEntries')) return false;
  if (behaves(call, 'isLegacy')) return call.inputs.bool('manage_aws_auth').peek !== false;
  return ['manage', 'create'].some((verb) => call.inputs.bool(`${verb}_aws_auth_configmap`).or(false).peek !== false);
}

/** The lines of `aws-auth` that callers write, and whether there may be more. */
export function awsAuthLines(root: Resources): { lines: Fields[]; isWhole: boolean } {
  const calls = root.callsOf(EKS_MODULE).filter(mayWriteAwsAuth);
  const maps = [
    ...roleMapsOf(root),
    ...calls.map(({ inputs }) => inputs.list(inputs.has('map_roles') ? 'map_roles' : 'aws_auth_roles')),
  ];
  const lines = maps.flatMap(({ items }) => items);
  return { lines, isWhole: !maps.some(({ gap }) => gap) && (maps.length > 0 || !root.mentions(UNREAD_MAP)) };
}

export function mayBeInAwsAuth({ role, resource }: NodeSet): boolean {
  const { root, owner } = resource;
  const calls = root.callsOf(EKS_MODULE).filter(mayWriteAwsAuth);
  if (calls.some((call) => call.owner === owner)) return true;
  const lists = calls.flatMap(({ inputs }) => ROLE_LISTS.map((name) => inputs.value(name)));
  const { lines, isWhole } = awsAuthLines(root);
  if (!isWhole || lists.some(({ reason }) => reason !== undefined)) return true;
  const listed: IamRole[] = [
    ...lists.flatMap(itemsOf),
    ...lines.filter(mayBeForNodes).map((line) => line.string('rolearn')),
  ].map((arn) => roleOf(arn, root));
  return listed.some((other) => mayBeSameRole(other, role));
}

export const mayBeForNodes = (line: Fields): boolean =>
  line
    .strings('groups')
    .or([])
    .peek?.some((group) => /^system:(nodes|masters)$/.test(group)) !== false;

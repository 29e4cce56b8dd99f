import { behaves } from '../../../knowledge/eks/module.js';
import {
  block,
  defineRule,
  madeWindows,
  nameOf,
  targetOf,
  titleOf,
  unlessInDoubt,
  unreadCallsGiven,
} from '../../../rules/index.js';
import type { Fault, Located, ModuleCall, Resource } from '../../../rules/index.js';
import { eksModule, MIXED_GROUPS } from '../examples.js';
import { eks } from '../index.js';
import type { EksCluster } from '../model.js';
import { choicesOfCall } from '../modules/calls.js';
import { releaseChosen, EKS_WINDOWS_GUIDE } from '../quirks/citations.js';
import { anyMaySuffice, mayBeGranted, mayGrantItself } from '../quirks/permissions.js';
import { firstWindowsPool } from '../quirks/node-classes.js';
import { roleOf, roleOfModule } from '../quirks/roles.js';
import { givenToUnread, whyPartlySeen } from '../quirks/unseen.js';

const POLICY = 'AmazonEKSVPCResourceController';
const ARN = `arn:aws:iam::aws:policy/${POLICY}`;
const ATTACH = `Attach \`${ARN}\` to the cluster's role with an \`aws_iam_role_policy_attachment\`.`;

const SWITCH = 'enable_security_groups_for_pods';

type Lack = Pick<Fault, 'at' | 'severity' | 'related' | 'help'> & { readonly doubt?: string | undefined };

export const windowsVpcController = defineRule({
  id: 'eks-windows-vpc-controller',
  severity: 'warning',
  summary: 'The role of a cluster with Windows nodes needs the policy `AmazonEKSVPCResourceController`.',
  why:
    "The control plane hands out the addresses of Windows pods, under the cluster's role. The EKS module attaches " +
    'the policy in releases 13 to 20, from 20.31.0 only with `enable_security_groups_for_pods` (the default) and ' +
    "without Auto Mode. Release 21 never does, so an upgrade takes it away. Karpenter's Windows node classes count too.",
  quiet:
    'When the role is made elsewhere, or a policy that is unknown or allows `ec2:AssignPrivateIpAddresses` may be ' +
    'attached to it. It is listed as not checked when an unread module is given the cluster or the role. Only a note ' +
    'when the module merely does not attach it, and the change does not take it away: it may have been attached by hand.',
  sources: [EKS_WINDOWS_GUIDE, 'https://github.com/terraform-aws-modules/terraform-aws-eks/blob/v20.37.2/main.tf'],
  examples: {
    base: eksModule('~> 20.37', MIXED_GROUPS),
    bad: eksModule('~> 21.0', MIXED_GROUPS),
    good: eksModule('~> 21.0', block('iam_role_additional_policies =', `vpc = "${ARN}"`), MIXED_GROUPS),
  },

  subjects: eks.clusters,
  *check(cluster, { site, before, notChecked }) {
    const call = cluster.resource.madeBy?.call;
    const pool = firstWindowsPool(cluster, site);
    if (!pool) return;
    const moduleMakesRole = call && choicesOfCall(call).bool('create_iam_role').value;
    const lack = moduleMakesRole ? inModulesRole(cluster, call, before) : inOwnRole(cluster.resource);
    if (!lack) return;
    const fault: Fault = {
      ...lack,
      related: [madeWindows(pool), ...(lack.related ?? [])],
      message: `${titleOf(pool)} needs \`${POLICY}\` on the role of cluster ${nameOf(cluster)}, and nothing in this root attaches it.`,
      consequence: 'Apply passes and the nodes join, but Windows pods get no IP address and never start.',
    };
    yield* unlessInDoubt(lack.doubt ?? whyPartlySeen(cluster), fault, notChecked);
  },
});

/** What keeps the module from attaching the policy. Nothing when it does. */
function omissionOf({ resource }: EksCluster, call: ModuleCall): Located | undefined {
  if (behaves(call, 'alwaysAttachesVpcController')) return undefined;
  if (!behaves(call, 'attachesVpcControllerBySwitch')) return call.version;
  const attaches = call.inputs.bool(SWITCH);
  if (attaches.value === false) return attaches;
  const autoMode = resource.fields.bool('compute_config.enabled');
  return autoMode.value ? autoMode : undefined;
}

const mayGrantByInput = ({ inputs, owner }: ModuleCall) =>
  anyMaySuffice(inputs, 'iam_role_additional_policies', owner.root, 'assignAddresses');

function inModulesRole(cluster: EksCluster, call: ModuleCall, before: EksCluster | undefined): Lack | undefined {
  const { inputs, owner } = call;
  const at = omissionOf(cluster, call);
  const role = roleOfModule(call, 'cluster_iam_role');
  if (!at || mayGrantByInput(call) || mayBeGranted(role, owner.root, 'assignAddresses')) return undefined;
  const former = before?.resource.madeBy?.call;
  const isTakenAway = before && former && (!omissionOf(before, former) || mayGrantByInput(former));
  return {
    at,
    // AWS's guide has it attached by hand, and the module leaves such an attachment alone.
    severity: isTakenAway || inputs.bool(SWITCH).value === false ? 'warning' : 'note',
    related: [
      releaseChosen(call),
      { at: inputs.value('iam_role_additional_policies'), note: 'It is not among these.' },
    ],
    help: behaves(call, 'isLegacy') ? ATTACH : `Add \`${ARN}\` to the module's \`iam_role_additional_policies\`.`,
  };
}

function inOwnRole({ fields, root }: Resource): Lack | undefined {
  const arn = fields.string('role_arn');
  const role = targetOf(arn, root, 'aws_iam_role');
  if (!role || mayGrantItself(role, 'assignAddresses') || mayBeGranted(roleOf(arn, root), root, 'assignAddresses'))
    return undefined;
  const doubt = givenToUnread(unreadCallsGiven(role), 'the role');
  return { at: arn, related: [{ at: role, note: 'This is the role.' }], help: ATTACH, doubt };
}

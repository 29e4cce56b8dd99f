import { behaves } from '../../../knowledge/eks/module.js';
import { providerChanges } from '../../../knowledge/providers/changes.js';
import { block, code, defineRule, isEmpty, itemsOf, listed, titleOf } from '../../../rules/index.js';
import type { Fault, Resource } from '../../../rules/index.js';
import { eksModule } from '../examples.js';
import { eks } from '../index.js';
import type { EksCluster } from '../model.js';
import { autoModeSwitch, builtInPools, makesAutoModeRole, sendsRoleWithoutPools } from '../quirks/auto-mode.js';
import { moduleIssue, releaseChosen } from '../quirks/citations.js';

const BUILT_IN = ['general-purpose', 'system'];
const COMPUTE = 'compute_config.enabled';
const ROLE = 'compute_config.node_role_arn';
const STORAGE = 'storage_config.block_storage.enabled';
const SWITCHES = [COMPUTE, 'kubernetes_network_config.elastic_load_balancing.enabled', STORAGE];
const REFUSED = 'The plan passes, and EKS refuses the cluster at apply.';

type Flaw = Omit<Fault, 'message'> & { readonly what: string };

const example = (pools: string) =>
  eksModule('~> 21.0', block('compute_config =', 'enabled = true', `node_pools = ${pools}`));

export const autoModeConfig = defineRule({
  id: 'eks-auto-mode-config',
  severity: 'error',
  summary: 'The settings of EKS Auto Mode must fit together.',
  why:
    '`node_pools` takes only the two built-in pools, and goes together with `node_role_arn`: both or neither. From ' +
    'release 21 the EKS module sends its role beside an empty list. Compute, load balancing and block storage are ' +
    'switched as one, and a new cluster needs access entries and `bootstrap_self_managed_addons = false`. ' +
    'A change that turns it off or drops a built-in pool ends those nodes, which is a warning.',
  quiet:
    'When Auto Mode stays off. What holds only for a new cluster is a warning, and is not reported when the base has ' +
    'the cluster. A switch that is left out is a warning where the state may hold it.',
  sources: [
    moduleIssue(3366),
    moduleIssue(3483),
    'https://github.com/hashicorp/terraform-provider-aws/issues/40455',
    'https://github.com/hashicorp/terraform-provider-aws/pull/40483',
  ],
  examples: { bad: example('[]'), good: example('["general-purpose"]') },

  subjects: eks.clusters,
  *check(cluster, { before }) {
    const { resource } = cluster;
    const isOn = autoModeSwitch(resource).peek === true && !resource.ignores('compute_config');
    const refusals = [
      ...switchesApart(resource),
      ...(isOn ? poolsAndRole(resource) : []),
      ...(isOn && !before ? atCreation(cluster) : []),
      ...(before ? lostNodes(before.resource, resource) : []),
    ];
    for (const { what, ...fault } of refusals) yield { ...fault, message: `${titleOf(cluster)} ${what}.` };
  },
});

/** No plan lists Auto Mode's nodes, so nothing else tells that they go. */
function* lostNodes(before: Resource, after: Resource): Generator<Flaw> {
  if (autoModeSwitch(before).peek !== true || after.ignores('compute_config')) return;
  const common = { severity: 'warning', restsOn: 'base' } as const;
  if (autoModeSwitch(after).value === false) {
    yield {
      ...common,
      clause: 'turned-off',
      at: autoModeSwitch(after),
      formerly: autoModeSwitch(before),
      what: 'no longer turns on Auto Mode',
      consequence: 'Where the provider sends that, EKS terminates every node and load balancer of Auto Mode.',
      help: `Keep ${code(after.spell(COMPUTE))} on until the workloads have moved to other nodes.`,
    };
    return;
  }
  const kept = builtInPools(after).or<readonly string[]>([]).peek;
  const dropped = kept && builtInPools(before).peek?.filter((name) => !kept.includes(name));
  if (!dropped?.length) return;
  const mayReplace = kept?.length === 0 && providerChanges(after.type, after.provider).get(ROLE)?.remove === true;
  yield {
    ...common,
    clause: 'pools-dropped',
    at: builtInPools(after),
    formerly: builtInPools(before),
    what: `drops ${listed(dropped.map(code))} from the built-in pools of Auto Mode`,
    consequence: `EKS drains and terminates their nodes.${mayReplace ? ' The node role goes with the last pool, for which this provider replaces the whole cluster.' : ''}`,
    help: 'See that the pods fit a `NodePool` that stays, and read the plan for a replacement of the cluster.',
  };
}

function* switchesApart(cluster: Resource): Generator<Flaw> {
  if (cluster.madeBy || SWITCHES.some((path) => cluster.ignores(path))) return;
  const switches = SWITCHES.map((path) => ({ path, at: cluster.fields.bool(path).or(false) }));
  const on = switches.find(({ at }) => at.peek === true);
  const allOff = on ? switches.filter(({ at }) => at.value === false) : [];
  // An argument that is computed keeps what the state has.
  const surelyOff = allOff.find(
    ({ path, at }) => at.isWritten || (path === STORAGE && cluster.provider.always('< 6.15')),
  );
  const off = surelyOff ?? allOff[0];
  if (!on || !off) return;
  yield {
    clause: 'switches',
    severity: surelyOff ? 'error' : 'warning',
    at: off.at.isWritten ? off.at : on.at,
    related: [{ at: on.at, note: 'This one is on.' }],
    what: `turns on ${code(on.path)} but not ${code(off.path)}`,
    consequence: "The plan fails, since Auto Mode's three switches must be equal.",
    help: `Give ${SWITCHES.map(code).join(', ')} the same value.`,
  };
}

function* poolsAndRole(cluster: Resource): Generator<Flaw> {
  const [pools, role] = [builtInPools(cluster), cluster.fields.string(ROLE)];
  const call = cluster.madeBy?.call;
  const names = itemsOf(pools);
  const wrong = names.find(({ value }) => value !== undefined && !BUILT_IN.includes(value));
  if (wrong) {
    yield {
      clause: 'pool-name',
      at: wrong,
      what: `lists ${code(wrong.value ?? '')} among the built-in pools of Auto Mode`,
      consequence: 'The plan fails: the provider takes only `general-purpose` and `system` there.',
      help: 'List only those two. A pool of your own is a `NodePool` manifest.',
    };
  }
  if (names.length > 0 && makesAutoModeRole(cluster).value === false && role.reason === undefined && isEmpty(role)) {
    yield {
      clause: 'no-role',
      at: call ? makesAutoModeRole(cluster) : pools,
      related: [{ at: role, note: 'No role is given here.' }],
      what: 'has built-in pools and no node role for them',
      consequence: REFUSED,
      help: `Set ${code(cluster.spell(ROLE))}.`,
    };
  } else if (isEmpty(pools) && sendsRoleWithoutPools(cluster)) {
    yield {
      clause: 'no-pools',
      at: call ? pools : role,
      related: call ? [releaseChosen(call)] : [{ at: pools, note: 'No pool is listed here.' }],
      what: `gives Auto Mode ${call ? "the module's" : 'a'} node role and no built-in pool`,
      consequence: REFUSED,
      help: helpWithoutPools(cluster),
    };
  }
}

function helpWithoutPools({ madeBy }: Resource): string {
  if (!madeBy)
    return 'List a built-in pool, or remove `node_role_arn` and give the role an access entry of type `EC2`.';
  return behaves(madeBy.call, 'alwaysSendsAutoModeRole')
    ? 'List a built-in pool, or move to release 20.31.2 or later.'
    : 'Leave `node_pools` out, in place of an empty list.';
}

function* atCreation({ resource, authenticationMode }: EksCluster): Generator<Flaw> {
  if (resource.root.imports(resource)) return;
  const common = {
    severity: 'warning',
    consequence: 'Unless the cluster exists already, EKS refuses to create it.',
  } as const;
  const bootstraps = resource.fields.bool('bootstrap_self_managed_addons').or(true);
  if (!resource.madeBy && !resource.ignores('bootstrap_self_managed_addons') && bootstraps.value) {
    yield {
      ...common,
      clause: 'bootstrap',
      at: bootstraps.isWritten ? bootstraps : autoModeSwitch(resource),
      what: 'turns on Auto Mode without `bootstrap_self_managed_addons = false`',
      help: 'Set it for a new cluster. Leave it alone on a live one, which the change would replace.',
    };
  }
  if (authenticationMode.value === 'CONFIG_MAP') {
    yield {
      ...common,
      clause: 'authentication',
      at: authenticationMode.isWritten ? authenticationMode : autoModeSwitch(resource),
      what: 'turns on Auto Mode, which needs access entries, under the authentication mode `CONFIG_MAP`',
      help: `Set ${code(resource.spell('access_config.authentication_mode'))} to \`API\` or \`API_AND_CONFIG_MAP\`.`,
    };
  }
}

// How the machines in a subnet of the root reach the internet.
import { oncePer } from '../../../lazy.js';
import { subnetsBehind, subnetsOf } from '../../../model/index.js';
import { isEmpty, madeFrom, mayBeSet, quietly, Setting, targetOf, unreadCallsGiven } from '../../../resources/index.js';
import type { Fields, Located, ModuleCall, Resource } from '../../../resources/index.js';
import type { EksPool } from '../model.js';

const ANYWHERE = '0.0.0.0/0';

/** `new-nat` is a NAT gateway whose address AWS picks, so that the files cannot name it in advance. */
interface WayOut {
  readonly kind: 'internet-gateway' | 'new-nat' | 'nat' | 'none';
  /** What decides it. */
  readonly at: Located;
  readonly subnet: Resource;
  /** For `none`: how to give it one. */
  readonly help?: string;
}

/** Those of a pool's subnets that the root decides. */
export const waysOutOf = (pool: EksPool): WayOut[] => subnetsOf(pool).subnets.flatMap((one) => wayOutOf(one) ?? []);

export const wayOutOf = oncePer((subnet: Resource): WayOut | undefined =>
  quietly(() => (subnet.madeBy ? inModule(subnet, subnet.madeBy.call) : byRoutes(subnet))),
);

const noWayOut = (subnet: Resource, at: Located, help: string): WayOut => ({ kind: 'none', at, subnet, help });

const mayBeDefault = (route: Fields, destination: string): boolean =>
  route.string(destination).reason !== undefined ||
  /\/[01]$/.test(route.string(destination).peek ?? '') ||
  !isEmpty(route.string('destination_prefix_list_id'));

/** A transit gateway, a peer or an appliance may lead to a proxy, whatever range is routed to it. */
const OTHER_TARGETS = [
  'transit_gateway_id',
  'vpc_peering_connection_id',
  'network_interface_id',
  'instance_id',
  'core_network_arn',
  'vpc_endpoint_id',
];
const leadsElsewhere = (route: Fields): boolean => OTHER_TARGETS.some((name) => !isEmpty(route.string(name)));

/** In terraform-aws-modules/vpc/aws. */
function inModule(subnet: Resource, { inputs, owner }: ModuleCall): WayOut | undefined {
  const { root, madeBy } = subnet;
  const tier = madeBy?.input?.replace('_subnets', '') ?? '';
  const usesTables = ({ fields }: Resource) =>
    (fields.names ?? []).some((name) =>
      madeFrom(fields.value([name]), root).some(
        ({ target, attribute }) => target === owner && attribute?.includes(`${tier}_route_table`),
      ),
    );
  const routes = root
    .ofType('aws_route')
    .filter(({ fields }) => mayBeDefault(fields, 'destination_cidr_block') || leadsElsewhere(fields));
  const mayBeRouted = (route: Resource) =>
    usesTables(route) ||
    !madeFrom(route.fields.value('route_table_id'), root).some(
      ({ target }) => target === owner || target.type === 'aws_route_table',
    );
  const routers = root.unreadCalls().filter((call) => usesTables(call) && !isEndpointsModule(call));
  if (routes.some(mayBeRouted) || routers.length > 0 || root.ofType('aws_route_table_association').length > 0)
    return undefined;
  if (inputs.has('enable_vpn_gateway') || inputs.has('vpn_gateway_id') || !root.isWhole) return undefined;

  const at = inputs.value(madeBy?.input ?? '');
  if (tier === 'public')
    return inputs.bool('create_igw').or(true).peek ? { kind: 'internet-gateway', at, subnet } : undefined;
  if (tier === 'intra')
    return noWayOut(subnet, at, "Put the pool in the module's `private_subnets`, with `enable_nat_gateway = true`.");
  const hasNat = inputs.bool('enable_nat_gateway').or(false);
  if (tier !== 'private' || hasNat.peek === undefined) return undefined;
  if (!hasNat.peek) return noWayOut(subnet, hasNat, 'Set `enable_nat_gateway = true` in the VPC module.');
  return { kind: inputs.bool('reuse_nat_ips').or(false).peek === false ? 'new-nat' : 'nat', at: hasNat, subnet };
}

export const isEndpointsModule = ({ fields }: Resource): boolean =>
  fields.string('source').peek?.includes('//modules/vpc-endpoints') === true;

/** Absent when it has only the main table of a VPC of this root, which nothing adds to. */
function tableOf(subnet: Resource): Setting<Resource> {
  const { root, fields } = subnet;
  const unknown = Setting.unknown('its route table is not known', subnet);
  const associations = root
    .ofType('aws_route_table_association')
    .filter((one) => mayBeSet(one.fields.string('subnet_id')));
  const subnetsOfEach = associations.map((one) => subnetsBehind(one.fields.string('subnet_id'), root));
  const own = associations.find((_, index) => subnetsOfEach[index]?.includes(subnet));
  const table = own && targetOf(own.fields.string('route_table_id'), root, 'aws_route_table');
  if (own) return table ? Setting.fixed(table, own) : unknown;

  const vpc = targetOf(fields.string('vpc_id'), root, 'aws_vpc');
  const mayBeAssociated = subnetsOfEach.includes(undefined) || !subnet.isCertain || unreadCallsGiven(subnet).length > 0;
  const mainTableIsUsed = root.mentions(/(main|default)_route_table/);
  return vpc && !mayBeAssociated && !mainTableIsUsed ? Setting.absent(subnet) : unknown;
}

/** Nothing when they are not all known. */
function defaultRoutesOf(table: Resource): Fields[] | undefined {
  const { root } = table;
  const { items, gap } = table.fields.list('route');
  const apart = root.ofType('aws_route').map(({ fields, isCertain }) => ({
    fields,
    isCertain,
    target: targetOf(fields.string('route_table_id'), root, 'aws_route_table'),
  }));
  const own = apart.filter(({ target }) => target === table);
  const isOpen = table.ignores('route') || unreadCallsGiven(table).length > 0 || table.fields.has('propagating_vgws');
  if (
    gap ||
    isOpen ||
    !table.isCertain ||
    apart.some(({ target }) => !target?.isCertain) ||
    own.some(({ isCertain }) => !isCertain)
  )
    return undefined;
  const separate = own.map(({ fields }) => fields);
  const defaults = [
    ...items.filter((one) => mayBeDefault(one, 'cidr_block')),
    ...separate.filter((one) => mayBeDefault(one, 'destination_cidr_block')),
  ];
  return defaults.length === 0 && [...items, ...separate].some(leadsElsewhere) ? undefined : defaults;
}

function byRoutes(subnet: Resource, followsNat = true): WayOut | undefined {
  const { root } = subnet;
  const table = tableOf(subnet);
  if (!root.isWhole || table.reason !== undefined) return undefined;
  if (!table.peek)
    return noWayOut(subnet, subnet, 'Associate the subnet with a route table that leads to a NAT gateway.');
  const routes = defaultRoutesOf(table.peek);
  const [route, another] = routes ?? [];
  if (!routes || another) return undefined;
  if (!route) return noWayOut(subnet, table.peek, `Give the route table a route for \`${ANYWHERE}\` to a NAT gateway.`);
  if (route.string('cidr_block').orElse(route.string('destination_cidr_block')).peek !== ANYWHERE) return undefined;

  if (targetOf(route.string('gateway_id'), root, 'aws_internet_gateway'))
    return { kind: 'internet-gateway', at: route, subnet };
  const nat = targetOf(route.string('nat_gateway_id').orElse(route.string('gateway_id')), root, 'aws_nat_gateway');
  if (!nat || nat.fields.string('connectivity_type').or('public').peek !== 'public') return undefined;
  return followsNat ? throughNat(nat, subnet) : { kind: 'nat', at: route, subnet };
}

function throughNat({ fields, root }: Resource, subnet: Resource): WayOut {
  const at = fields.string('subnet_id');
  const [home] = subnetsBehind(at, root) ?? [];
  const onward = home && !home.madeBy ? byRoutes(home, false)?.kind : undefined;
  if (onward === 'none' || onward === 'nat')
    return noWayOut(subnet, at, 'Put the NAT gateway in a subnet that has a route to an internet gateway.');
  const address = targetOf(fields.string('allocation_id'), root, 'aws_eip');
  const isNew =
    address &&
    !root.imports(address) &&
    !['address', 'public_ipv4_pool', 'ipam_pool_id'].some((name) => address.fields.has(name));
  return { kind: isNew ? 'new-nat' : 'nat', at: address ?? at, subnet };
}

/** Whether the subnet gives each machine a public address. */
export function mapsPublicAddresses(subnet: Resource): Setting<boolean> {
  const call = subnet.madeBy?.call;
  const written = (call?.inputs ?? subnet.fields).bool('map_public_ip_on_launch');
  if (subnet.ignores('map_public_ip_on_launch')) return Setting.unknown('changes to it are ignored', written);
  if (!call || call.version.always('>= 4')) return written.or(false);
  return call.version.always('< 4')
    ? written.or(true)
    : written.orElse(Setting.unknown("the module's release decides it", written));
}

/** Such nodes have other ways out, which we do not follow. */
export const usesIpv6 = ({ cluster }: EksPool): boolean =>
  cluster?.resource.fields.string('kubernetes_network_config.ip_family').peek === 'ipv6';

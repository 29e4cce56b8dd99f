import { eksModule, managedGroups } from '../../../../../lib/platforms/eks/examples.js';
import { eksNetworkRanges } from '../../../../../lib/platforms/eks/rules/network-ranges.js';
import { eksSubnetTooSmall } from '../../../../../lib/platforms/eks/rules/subnet-too-small.js';
import { block, file } from '../../../../../lib/rules/examples.js';
import { testRule } from '../../../../support/rule.js';

const TWO_ZONES = '["eu-west-1a", "eu-west-1b"]';
const IDS = 'subnet_ids = module.vpc.private_subnets';

const inVpc = (zones, ...lines) =>
  file(
    block(
      'module "vpc"',
      'source = "terraform-aws-modules/vpc/aws"',
      `azs = ${zones}`,
      'private_subnets = ["10.0.0.0/28", "10.0.1.0/28"]',
    ),
    eksModule('20.37.2', 'cluster_name = "shop"', ...lines),
  );
const group = (name, size) => `${name} = { min_size = ${size}, desired_size = ${size}, max_size = ${size} }`;

testRule(eksSubnetTooSmall, {
  fails: {
    'two groups in two subnets': {
      files: inVpc(TWO_ZONES, IDS, managedGroups(group('app', 12), group('web', 11))),
      at: 'private_subnets = [',
      says: '22 addresses',
    },
  },
  quiet: {
    'groups that fit': inVpc(TWO_ZONES, IDS, managedGroups(group('app', 12), group('web', 9))),
    'a subnet from elsewhere': {
      files: inVpc(
        TWO_ZONES,
        'subnet_ids = [module.vpc.private_subnets[0], "subnet-1"]',
        managedGroups(group('app', 40)),
      ),
      noSubject: true,
    },
  },
});

testRule(eksNetworkRanges, {
  fails: {
    'one zone': { files: inVpc('["eu-west-1a"]', IDS), at: IDS, says: '`eu-west-1a`' },
    'one subnet': { files: inVpc(TWO_ZONES, 'subnet_ids = [module.vpc.private_subnets[0]]'), at: 'subnet_ids' },
    'services in a subnet': {
      files: inVpc(TWO_ZONES, IDS, 'cluster_service_ipv4_cidr = "10.0.0.0/16"'),
      at: 'service_ipv4',
    },
  },
  quiet: {
    'unknown zones': inVpc('data.aws_availability_zones.all.names', IDS),
    'other subnets for the control plane': inVpc(
      '["eu-west-1a"]',
      IDS,
      'control_plane_subnet_ids = ["subnet-1", "subnet-2"]',
    ),
    'an Outpost': inVpc('["eu-west-1a"]', IDS, 'outpost_config = { outpost_arns = ["arn"] }'),
  },
});

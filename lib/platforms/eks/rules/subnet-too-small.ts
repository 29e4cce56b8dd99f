import { block, defineRule, file, nodesOf, rangeHolders, Setting, spaceOfSubnets } from '../../../rules/index.js';
import { subnetsOf, tooFewAddresses, type Claim, type RangeHolder } from '../../../rules/index.js';
import { nodeGroup } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool } from '../model.js';

const example = (range: string) =>
  file(
    block('resource "aws_subnet" "nodes"', `cidr_block = "${range}"`),
    nodeGroup(
      'subnet_ids = [aws_subnet.nodes.id]',
      block('scaling_config', 'min_size = 12', 'desired_size = 12', 'max_size = 20'),
    ),
  );

/** What its pods take depends on the CNI and its settings, so only the node's own address counts. */
function claimsOf(pool: EksPool): Claim[] {
  const { subnets, isWhole } = subnetsOf(pool);
  const [first, ...others] = subnets.toSorted((a, b) => (a.address < b.address ? -1 : 1));
  if (!first || !isWhole || !subnets.every(({ isCertain }) => isCertain)) return [];
  const space = spaceOfSubnets([first, ...others], others.length > 0 ? 'subnets' : 'subnet');
  return [{ pool, space, perNode: Setting.fixed(1, pool), nodes: () => nodesOf(pool), refuses: 'start' }];
}

export const eksSubnetTooSmall = defineRule({
  id: 'eks-subnet-too-small',
  severity: 'error',
  summary: 'The subnets of a pool have an address for each node of all pools that share them.',
  why: 'AWS keeps five addresses of each subnet, and each node needs one of the rest. Pods mostly take many more, but how many depends on the CNI, so they are not counted.',
  quiet:
    'Unless the root makes all subnets of the pool and decides their ranges. Unknown counts are taken as 0. It only warns when the pools fit at their smallest but not at their start or maximum, or with the extra node of an upgrade.',
  sources: [
    'https://docs.aws.amazon.com/eks/latest/userguide/troubleshooting.html',
    'https://docs.aws.amazon.com/vpc/latest/userguide/subnet-sizing.html',
  ],
  examples: { bad: example('10.0.0.0/28'), good: example('10.0.0.0/22') },

  subjects: rangeHolders(eks.pools, claimsOf),
  check: (holder: RangeHolder) => tooFewAddresses(holder, '`InsufficientFreeAddresses`'),
});

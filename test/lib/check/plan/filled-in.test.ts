// A plan also holds what the provider fills in, which nobody wrote.
import { describe, expect, it } from 'vitest';
import { block, file, requiringProvider } from '../../../../lib/rules/examples.js';
import { findingsIn, planOf, reportWith, unchanged } from './plans.js';

const RULES = ['provider-refusal', 'platform-refusal'];
const LIVE = { name: 'main', location: 'us-east1', initial_node_count: 1 };

const filesWith = (...lines) =>
  file(
    requiringProvider('hashicorp/google', '6.20.0'),
    'module "other" { source = "acme/other/null" }',
    block('resource "google_container_cluster" "main"', 'name = "main"', 'initial_node_count = 1', ...lines),
  );

const dynamic = (name, ...lines) =>
  block(`dynamic "${name}"`, 'for_each = module.other.on', block('content', ...lines));

async function faultsWith(live, ...lines) {
  const plan = planOf([unchanged('google_container_cluster.main', { ...LIVE, ...live })]);
  return findingsIn(await reportWith(plan, filesWith(...lines)), ...RULES).map((one) => one.replace(/ \S+$/, ''));
}

describe('a `dynamic` block with an unknown `for_each`', () => {
  const live = {
    private_cluster_config: [{ private_endpoint_subnetwork: 'masters', master_ipv4_cidr_block: '10.0.0.0/28' }],
  };
  const subnet = 'private_endpoint_subnetwork = module.other.subnet';

  it.each([[[]], [['master_ipv4_cidr_block = null']]])('lacks what its content omits: %j', async (more) => {
    expect(await faultsWith(live, dynamic('private_cluster_config', subnet, ...more))).toEqual([]);
  });

  it("has the plan's values for what its content writes", async () => {
    const both = dynamic('private_cluster_config', subnet, 'master_ipv4_cidr_block = module.other.range');
    expect(await faultsWith(live, both)).toEqual(['warning platform-refusal']);
  });

  it('is read alike in the blocks inside it', async () => {
    const pool = { name: 'apps', node_config: [{ machine_type: 'n2-standard-4', image_type: 'UBUNTU_CONTAINERD' }] };
    const written = dynamic(
      'node_pool',
      'name = module.other.name',
      block('node_config', 'machine_type = module.other.size'),
    );
    const plan = planOf([unchanged('google_container_cluster.main', { ...LIVE, node_pool: [pool] })]);
    const { pools } = await reportWith(plan, filesWith(written));
    expect(pools).toMatchObject([{ name: 'apps', size: 'n2-standard-4', image: 'COS_CONTAINERD' }]);
  });
});

describe('what the provider has planned', () => {
  const policy = block(
    'ip_allocation_policy',
    'cluster_secondary_range_name = "pods"',
    'cluster_ipv4_cidr_block = module.other.range',
  );

  it('is not refused by it, although an argument that was null has a value now', async () => {
    const live = {
      ip_allocation_policy: [{ cluster_secondary_range_name: 'pods', cluster_ipv4_cidr_block: '10.4.0.0/14' }],
    };
    expect(await faultsWith(live, policy)).toEqual([]);
  });

  it('does not speak for a resource that `-target` left out', async () => {
    const files = filesWith(policy.replace('module.other.range', '"10.4.0.0/14"'));
    const report = await reportWith(planOf([], { complete: false }), files);
    expect(findingsIn(report, 'provider-refusal')).toHaveLength(1);
  });
});

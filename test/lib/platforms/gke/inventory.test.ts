import { describe, expect, test } from 'vitest';
import { readGke } from '../../../../lib/platforms/gke/inventory.js';
import { poolsIn, reportOn } from '../../../support/check.js';
import { deploymentOf } from '../../../support/deployment.js';
import {
  block,
  call,
  classic,
  cluster,
  entry,
  inline,
  linuxList,
  nodes,
  osVersion,
  pool,
  poolOn,
  REMOVED,
  taint,
  UNKNOWN,
  WINDOWS,
  windowsList,
  windowsPool,
} from './fixtures.js';

const lists = [linuxList(entry('app')), windowsList(entry('win', WINDOWS))];
const inventoryOf = (files) => readGke(deploymentOf(files));

describe('the pools listed', () => {
  test.each([
    ['a default pool', cluster() + windowsPool(), ['default-pool:linux', 'win:windows']],
    ['a removed default pool', cluster(REMOVED) + pool('app'), ['app:linux']],
    [
      'blocks',
      cluster(REMOVED, inline('default-pool'), inline('app'), inline('win', nodes(WINDOWS))),
      ['app:linux', 'win:windows'],
    ],
    ['Autopilot', cluster('enable_autopilot = true'), []],
    ['an unfamiliar image', poolOn('"shop"', 'app', nodes('image_type = "CUSTOM"')), ['app:null']],
    ['a blank image', poolOn('"shop"', 'app', nodes('image_type = ""')), ['app:linux']],
    ["the module's defaults", classic(), ['default-node-pool:linux', 'default-pool:linux']],
    ['both lists', classic(REMOVED, ...lists), ['app:linux', 'win:windows']],
    ['a Windows entry first', classic(linuxList(entry('win', WINDOWS))), ['default-pool:windows', 'win:windows']],
    ['an unknown list', UNKNOWN + classic(REMOVED, 'node_pools = var.unknown'), []],
    ['an Autopilot submodule', call('beta-autopilot-public-cluster', '44.0.0'), []],
    ['the standard submodule', call('gke-standard-cluster', '44.0.0'), []],
    ['another submodule', call('workload-identity', '44.0.0'), []],
  ])('%s', async (_, files, expected) => {
    expect((await poolsIn(files)).sort()).toEqual(expected);
  });

  test.each([
    ['', '23.2.0', 'module.gke'],
    ['private-cluster-update-variant', '~> 33.0', 'module.gke'],
    ['safer-cluster', '>= 30', 'module.gke.module.gke'],
  ])('have the addresses inside %s %s', async (folder, version, prefix) => {
    const { pools } = await reportOn(call(folder, version, REMOVED, ...lists));
    expect(pools.map(({ address }) => address)).toEqual([
      `${prefix}.google_container_node_pool.pools["app"]`,
      `${prefix}.google_container_node_pool.windows_pools["win"]`,
    ]);
  });

  test('come from the git form of the source too', async () => {
    const source =
      'git::https://github.com/terraform-google-modules/terraform-google-kubernetes-engine.git//modules/private-cluster?ref=v35.0.1';
    expect(await poolsIn(block('module "gke"', `source = "${source}"`, REMOVED, ...lists))).toEqual([
      'app:linux',
      'win:windows',
    ]);
  });

  test.each([
    ['a release before 19', call('', '18.0.0', ...lists), '19.0.0 to 44.x'],
    ['a later major', call('', '~> 45.0', ...lists), '19.0.0 to 44.x'],
    ['an unknown list', UNKNOWN + classic(REMOVED, 'node_pools = var.unknown'), '`node_pools`'],
  ])('leave %s as not checked', async (_, files, reason) => {
    const { pools, unchecked } = await reportOn(files);
    expect(pools).toEqual([]);
    expect(unchecked.map((one) => one.reason).join()).toContain(reason);
  });
});

describe("a pool's cluster", () => {
  test.each([
    ['google_container_cluster.main[0].name', 'shop'],
    ['local.id', 'shop'],
    ['one(google_container_cluster.main[*].id)', 'shop'],
    ['join("", google_container_cluster.main[*].name)', 'shop'],
    ['"${google_container_cluster.main[0].name}-old"', undefined],
    ['"shop"', undefined],
  ])('given as %s is %s', (reference, expected) => {
    const files =
      cluster('count = 1', REMOVED) +
      block('locals', 'id = google_container_cluster.main[0].id') +
      poolOn(reference, 'app');
    const { pools } = inventoryOf(files);
    expect(pools.at(-1).cluster?.name.value).toBe(expected);
  });
});

describe('labels and taints', () => {
  const last = (files) => inventoryOf(files).pools.at(-1);
  const added = { key: 'node.kubernetes.io/os', value: 'windows', effect: 'NoSchedule' };

  test('include those that GKE adds', () => {
    const { labels, taints } = last(
      cluster() + pool('win', nodes(WINDOWS, osVersion('LTSC2022'), 'labels = { team = "a" }', taint('team', 'a'))),
    );
    expect(Object.fromEntries(labels.value)).toEqual({
      team: 'a',
      'cloud.google.com/gke-nodepool': 'win',
      'cloud.google.com/gke-windows-os-version': '2022',
    });
    expect(taints.value).toEqual([{ key: 'team', value: 'a', effect: 'NoSchedule' }, added]);
  });

  test("join the module's inputs for all pools and for this one", () => {
    const { labels, taints } = last(
      call(
        'private-cluster-update-variant',
        '44.0.0',
        ...lists,
        'node_pools_labels = { all = { team = "a", tier = "x" }, win = { tier = "y" }, app = { other = "z" }, default_values = { cluster_name = false } }',
        'node_pools_taints = { win = [{ key = "team", value = true, effect = "NO_EXECUTE" }] }',
      ),
    );
    expect(Object.fromEntries(labels.value)).toStrictEqual({
      node_pool: 'win',
      team: 'a',
      tier: 'y',
      'cloud.google.com/gke-nodepool': undefined,
      'cloud.google.com/gke-windows-os-version': '2019',
    });
    expect(taints.value).toEqual([{ key: 'team', value: 'true', effect: 'NoExecute' }, added]);
  });

  test('are unknown with the input', () => {
    const { labels, taints } = last(
      UNKNOWN + classic(...lists, 'node_pools_labels = var.unknown', 'node_pools_taints = var.unknown'),
    );
    expect([labels.isUnknown, taints.isUnknown]).toEqual([true, true]);
  });
});

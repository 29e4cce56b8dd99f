// Runs the two examples of every row under knowledge/refusals.
import { describe, expect, test } from 'vitest';
import { groupBy } from '../../../../lib/grouping.js';
import { REFUSALS } from '../../../../lib/knowledge/refusals.js';
import { block, file } from '../../../../lib/rules/examples.js';
import { platformRefusal } from '../../../../lib/rules/refusals/platform-refusal.js';
import { reportOn } from '../../../support/check.js';

/** The types of a cluster and a pool, and the argument that ties them. A pool without one is a block of its cluster. */
const SHAPES = {
  aks: {
    cluster: 'azurerm_kubernetes_cluster',
    pool: 'azurerm_kubernetes_cluster_node_pool',
    link: 'kubernetes_cluster_id',
  },
  eks: { cluster: 'aws_eks_cluster', pool: 'aws_eks_node_group', link: 'cluster_name' },
  gke: { cluster: 'google_container_cluster', pool: 'google_container_node_pool', link: 'cluster' },
  rancher: { cluster: 'rancher2_cluster_v2', pool: 'rke_config.machine_pools' },
  rke: { cluster: 'rke_cluster', pool: 'nodes' },
};

const linesOf = (entries) =>
  [...groupBy(entries, ([path]) => path.split('.')[0])].map(([name, group]) =>
    group[0][0] === name
      ? `${name} = ${JSON.stringify(group[0][1])}`
      : block(name, ...linesOf(group.map(([path, value]) => [path.slice(name.length + 1), value]))),
  );

const resource = (type, entries) => block(`resource "${type}" "main"`, ...linesOf(entries));

function terraformOf({ cluster, pool, link }, kind, values) {
  const [ofCluster, ofPool, others] = [[], [], []];
  for (const [name, value] of Object.entries(values).filter(([, value]) => value !== null)) {
    const [path, type, further] = name.replace('cluster:', '').split('>');
    const holder = kind === 'cluster' || name.startsWith('cluster:') ? ofCluster : ofPool;
    holder.push([path, type ? `\${${type}.main.id}` : value]);
    if (type) others.push(resource(type, [[further, value]]));
  }
  if (!link)
    return file(
      resource(cluster, [...ofCluster, ...ofPool.map(([path, value]) => [`${pool}.${path}`, value])]),
      ...others,
    );
  const pools = kind === 'pool' ? [resource(pool, [[link, `\${${cluster}.main.id}`], ...ofPool])] : [];
  return file(resource(cluster, ofCluster), ...pools, ...others);
}

const throughBeta = (text) => text.replace(/^resource .*/gm, '$&\n  provider = google-beta');

describe.each(Object.keys(REFUSALS))('the refusals of %s', (platform) => {
  const rows = Object.entries(REFUSALS[platform]()).flatMap(([kind, all]) => all.map((row) => [row.id, kind, row]));

  test('have distinct ids', () => {
    expect(new Set(rows.map(([id]) => id)).size).toBe(rows.length);
  });

  test.each(rows)('%s reports its bad example and not its good one', async (_, kind, row) => {
    const faultsIn = async (values, edit = (text) => text) => {
      const faults = [];
      const check = (subject, context) => {
        const own = [...platformRefusal.check(subject, context)];
        faults.push(...own.filter(({ clause }) => clause === row.id));
        return own;
      };
      const { findings } = await reportOn(edit(terraformOf(SHAPES[platform], kind, values)), {
        base: row.onlyWhenAdded && 'locals {}',
        rules: [{ ...platformRefusal, check }],
      });
      expect(findings.filter(({ rule }) => rule !== platformRefusal.id)).toEqual([]);
      return faults;
    };
    const faults = await faultsIn(row.bad);
    expect(faults.map(({ severity }) => severity)).toEqual([row.atCreation ? 'warning' : row.severity]);
    expect(faults[0].message + faults[0].help).not.toMatch(/[{}]|`""`/);
    expect(await faultsIn({ ...row.bad, ...row.good })).toEqual([]);
    if (platform === 'gke')
      expect(await faultsIn(row.bad, throughBeta)).toMatchObject([{ severity: faults[0].severity }]);
    expect(new URL(row.source).protocol).toBe('https:');
  });
});

import { posix } from 'node:path';
import type { ClusterSummary, Place, PoolSummary, Report } from '../check/report.js';

/** Through bytes, since a name may hold half a surrogate pair, which `encodeURIComponent` refuses. */
export const pathInUrl = (path: string): string =>
  Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');

/** The same report with its paths taken from `folder`, which is itself `.`. Configuration files keep their names. */
export function relativeTo(folder: string, report: Report): Report {
  if (folder === '.') return report;
  // A var file may lie above the top, and no path may depend on the working directory.
  const top = '/_'.repeat(64);
  const path = (file: string): string => posix.relative(`${top}/${folder}`, `${top}/${file}`) || '.';
  const place = <T extends Place>(item: T): T => ({ ...item, file: path(item.file) });
  const located = <T extends ClusterSummary>(item: T): T => ({
    ...item,
    root: path(item.root),
    varFile: item.varFile === null ? null : path(item.varFile),
  });
  const placed = (pool: PoolSummary) => ({ ...located(pool), declaredAt: pool.declaredAt && place(pool.declaredAt) });
  return {
    ...report,
    roots: report.roots.map(path),
    findings: report.findings.map((finding) => ({
      ...place(finding),
      root: path(finding.root),
      environments: finding.environments.map(path),
      foundIn: finding.foundIn?.map(({ name, varFile }) => ({
        name,
        varFile: varFile === null ? null : path(varFile),
      })),
      related: finding.related.map(place),
      fix: finding.fix && place(finding.fix),
    })),
    pools: report.pools.map(placed),
    elasticPools: report.elasticPools.map(placed),
    changes: report.changes.map((change) => ({ ...change, pool: located(change.pool) })),
    clusterChanges: report.clusterChanges.map((change) => ({ ...change, cluster: located(change.cluster) })),
    unchecked: report.unchecked.map(place),
    suppressions: report.suppressions.map(place),
  };
}

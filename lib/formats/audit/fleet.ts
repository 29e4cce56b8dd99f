// The reports of an audit as flat lists, from which every format is made.
import type { Finding, Place } from '../../check/report.js';
import { groupBy } from '../../grouping.js';
import { SEVERITIES } from '../../rules/severity.js';
import { pathInUrl } from '../paths.js';
import { withoutRepeats } from '../repeats.js';
import type { Audit, AuditedPool, AuditedRepository, UnreadRepository } from './audit.js';

/** A line of a repository. */
export interface Location {
  readonly repository: string;
  readonly place?: Place | undefined;
  readonly url?: string | undefined;
}

export interface FleetPool extends Location {
  readonly pool: AuditedPool;
  readonly environment: string;
  readonly isElastic: boolean;
  /** The gravest of its own findings. */
  readonly severity: Finding['severity'] | undefined;
}

export interface FleetFinding extends Location {
  readonly finding: Finding;
}

/** What could not be seen, and how to mend that. */
export interface Gap extends Location {
  readonly reason: string;
}

export interface FleetRepository {
  readonly name: string;
  readonly pools: readonly FleetPool[];
  readonly findings: readonly FleetFinding[];
  readonly gaps: readonly Gap[];
}

export interface Fleet {
  readonly audit: Audit;
  /** Those with Terraform or pools. */
  readonly repositories: readonly FleetRepository[];
  readonly unread: readonly UnreadRepository[];
  readonly pools: readonly FleetPool[];
  /** Gravest first. With a supposed version, only what the move brings about. */
  readonly findings: readonly FleetFinding[];
  readonly gaps: readonly Gap[];
}

export const gravityOf = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);

function locate({ name, url }: AuditedRepository, place: Place | undefined): Location {
  return { repository: name, place, url: url && place && `${url}/${pathInUrl(place.file)}#L${place.line}` };
}

const isFoundIn = ({ foundIn = [] }: Finding, { environment, varFile }: AuditedPool): boolean =>
  foundIn.length === 0 || foundIn.some((one) => one.name === environment && one.varFile === varFile);

/** Where a root has two environments of one name, adds the parts of each var file's path that the others lack. */
function briefNamer(pools: readonly AuditedPool[]): (pool: AuditedPool) => string {
  const keyOf = ({ root, environment }: AuditedPool) => `${root}\0${environment}`;
  const paths = new Map(
    [...groupBy(pools, keyOf)].map(([key, same]) => [key, [...new Set(same.map(({ varFile }) => varFile))]]),
  );
  return (pool) => {
    const isShared = (part: string) => paths.get(keyOf(pool))?.every((path) => path?.split('/').includes(part));
    const own = pool.varFile?.split('/').filter((part) => !isShared(part)) ?? [];
    return own.length > 0 ? `${pool.environment} (${own.join('/')})` : pool.environment;
  };
}

function poolsOf(repository: AuditedRepository, findings: readonly Finding[]): FleetPool[] {
  const { pools, elasticPools } = repository.report;
  const all = [...pools, ...elasticPools];
  const nameOf = briefNamer(all);
  const keyOf = ({ root, address }: Finding | AuditedPool) => `${root}\0${address}`;
  const bySubject = groupBy(findings, keyOf);
  return all.map((pool, index) => ({
    ...locate(repository, pool.declaredAt),
    pool,
    environment: nameOf(pool),
    isElastic: index >= pools.length,
    severity: bySubject.get(keyOf(pool))?.find((finding) => isFoundIn(finding, pool))?.severity,
  }));
}

function gapsOf(repository: AuditedRepository): Gap[] {
  const { configProblems, unchecked } = repository.report;
  return [
    ...configProblems.map((problem) => ({
      // The organisation's file, and one named on the command line, are not in this repository.
      ...locate(problem.file.startsWith('.github/') ? repository : { ...repository, url: undefined }, problem),
      reason: problem.blocks ? `This configuration was not applied. ${problem.message}` : problem.message,
    })),
    ...unchecked.filter(({ minor }) => !minor).map((one) => ({ ...locate(repository, one), reason: one.reason })),
  ];
}

function flatten(repository: AuditedRepository): FleetRepository {
  const findings = repository.report.findings.filter((one) => one.new).sort((a, b) => gravityOf(b) - gravityOf(a));
  return {
    name: repository.name,
    pools: poolsOf(repository, findings),
    findings: withoutRepeats(findings).map((finding) => ({ ...locate(repository, finding), finding })),
    gaps: gapsOf(repository),
  };
}

const hasAnything = ({ report }: AuditedRepository): boolean =>
  [report.roots, report.elasticPools, report.findings, report.unchecked, report.configProblems].some(
    ({ length }) => length > 0,
  );

export function fleetOf(audit: Audit): Fleet {
  const unread = audit.repositories.filter((one) => 'error' in one);
  const repositories = audit.repositories
    .filter((one) => 'report' in one)
    .filter(hasAnything)
    .map(flatten);
  return {
    audit,
    repositories,
    unread,
    pools: repositories.flatMap(({ pools }) => pools),
    findings: repositories
      .flatMap(({ findings }) => findings)
      .sort((a, b) => gravityOf(b.finding) - gravityOf(a.finding)),
    gaps: [
      ...unread.map(({ name, error }) => ({ repository: name, reason: `The repository was not read. ${error}` })),
      ...repositories.flatMap(({ gaps }) => gaps),
    ],
  };
}

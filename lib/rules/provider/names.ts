// Arguments and blocks that a release does not have.
import type { ProviderArguments } from '../../knowledge/providers/arguments.js';
import { blocksOnly } from '../../knowledge/providers/blocks-only.js';
import { onceForEach } from '../../lazy.js';
import { slipFor } from '../../nearest.js';
import { code, writtenNames, type Fault, type Resource, type WrittenName } from '../index.js';
import { isBeta, refusedByProvider, releaseAdvice, releasesOf } from './wording.js';

function lacking(resource: Resource, known: ProviderArguments, path: string, at: WrittenName): Fault | undefined {
  const { donors, provesAbsence, releases } = known.witnesses;
  const bySource = known.lackedBySource(path);
  const isLacked = releases.length > 0 && !known.said(path).some(Boolean) && !known.at(path, donors).some(Boolean);
  if (!bySource && (!isLacked || isBeta(resource))) return undefined;

  const others = known.releasesWhere(path, () => true);
  const slip = others.length > 0 ? undefined : slipFor(at.name, known.namesBeside(path));
  const isCertain = bySource !== undefined || provesAbsence;
  // A name that was never seen, and is like none that was, may be newer than the knowledge.
  if (!isCertain && others.length === 0 && !slip) return undefined;
  const instead = bySource?.successor ?? slip;
  return refusedByProvider(resource, isCertain, {
    clause: `lacks ${path}`,
    at,
    message: `${code(resource.address)} writes ${code(path)}, which ${releasesOf(resource)} does not have.`,
    help: instead ? `Write ${code(instead)} in its place.` : `Remove it${releaseAdvice(known, others)}.`,
  });
}

const blockRowsOf = onceForEach((provider: string) =>
  Object.entries(blocksOnly()[provider.replace(/-beta$/, '')] ?? {}),
);

function assignedBlock(resource: Resource, path: string, at: WrittenName): Fault | undefined {
  const rows = at.isAssigned ? blockRowsOf(resource.providerName) : [];
  if (!rows.some(([end, releases]) => path.endsWith(end) && resource.provider.always(releases))) return undefined;
  return refusedByProvider(resource, true, {
    clause: `assigns ${path}`,
    at,
    message: `${code(resource.address)} assigns a value to ${code(path)}, which ${releasesOf(resource)} takes only as blocks.`,
    help: `Write a ${code(at.name)} block for each item, or a \`dynamic\` block.`,
  });
}

export function nameFaults(resource: Resource, known: ProviderArguments): Fault[] {
  const within = (names: readonly WrittenName[], prefix: string): Fault[] =>
    names.flatMap((written) => {
      const path = prefix + written.name;
      const fault = lacking(resource, known, path, written) ?? assignedBlock(resource, path, written);
      const isDescribed = written.inner.length > 0 && known.said(path).some((facts) => facts && !facts.readOnly);
      return fault ?? (isDescribed ? within(written.inner, `${path}.`) : []);
    });
  return within(writtenNames(resource), '');
}

// Arguments and blocks that a release does not have.
import type { ProviderArguments } from '../../knowledge/providers/arguments.js';
import { slipFor } from '../../nearest.js';
import { code, writtenNames, type Fault, type Resource, type WrittenName } from '../index.js';
import { Demands } from './demands.js';
import { isBeta, refusedByProvider, releaseAdvice, releasesOf } from './wording.js';

function isLacked(known: ProviderArguments, path: string): boolean {
  const { donors, releases } = known.witnesses;
  return releases.length > 0 && !known.said(path).some(Boolean) && !known.at(path, donors).some(Boolean);
}

function lacking(resource: Resource, known: ProviderArguments, path: string, at: WrittenName): Fault | undefined {
  const bySource = known.lackedBySource(path);
  if (!bySource && (!isLacked(known, path) || isBeta(resource))) return undefined;

  const others = known.releasesWhere(path, () => true);
  const slip = others.length > 0 ? undefined : slipFor(at.name, known.namesBeside(path));
  const isCertain = bySource !== undefined || known.witnesses.provesAbsence;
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

function assignedBlock(resource: Resource, known: ProviderArguments, path: string, at: WrittenName): Fault | undefined {
  if (!at.isAssigned || !known.takesOnlyBlocks(path)) return undefined;
  return refusedByProvider(resource, true, {
    clause: `assigns ${path}`,
    at,
    message: `${code(resource.address)} assigns a value to ${code(path)}, which ${releasesOf(resource)} takes only as blocks.`,
    help: `Write a ${code(at.name)} block for each item, or a \`dynamic\` block.`,
  });
}

export function nameFaults(resource: Resource, known: ProviderArguments): Fault[] {
  const faults: Fault[] = [];
  const within = (names: readonly WrittenName[], outer: Demands): void => {
    for (const written of names) {
      const demands = outer.on(written.name);
      const path = demands?.path ?? outer.pathOf(written.name);
      const fault = lacking(resource, known, path, written) ?? assignedBlock(resource, known, path, written);
      if (fault) faults.push(fault);
      else if (written.inner.length > 0 && demands?.said.some(({ readOnly }) => !readOnly))
        within(written.inner, demands);
    }
  };
  within(writtenNames(resource), Demands.of(known));
  return faults;
}

import { Source } from '../../hcl/source.js';
import { once, withGetters } from '../../lazy.js';
import { constraintsIn } from '../files/constraints.js';
import { isOverride, type FileKind } from '../files/relevance.js';
import type { Origin } from '../values/origin.js';
import { Versions } from '../versions.js';
import type { GeneratedFile } from './module.js';
import type { ModuleFolder } from './summary.js';

/** By path. */
type Generated = ReadonlyMap<string, GeneratedFile>;

function versionsIn(
  { revision, folder }: ModuleFolder,
  kind: FileKind,
  type: string,
  generated?: Generated,
): Versions[] {
  const constraintsAt = (path: string) => {
    const file = generated?.get(path);
    return file ? constraintsIn(file.body) : revision.outline(path).constraints;
  };
  const paths = new Set([...revision.filesIn(folder, kind), ...(generated?.keys() ?? [])]);
  const written = [...paths].flatMap((path) =>
    constraintsAt(path)
      .filter((one) => one.type === type)
      .map((one) => ({ ...one, path })),
  );
  const override = written.findLast(({ path }) => isOverride(path));

  return (override ? [override] : written).flatMap(({ path, text, start, end }) => {
    // The file is read again only if a finding points at it.
    const span = once(() => {
      const source = generated?.get(path)?.source ?? revision.source(path);
      return { source: source instanceof Source ? source : new Source(path, ''), start, end };
    });
    const origin: Origin = withGetters({ role: 'literal' } as const, { span });
    return Versions.allowedBy(text, origin) ?? [];
  });
}

/**
 * The versions that a provider may have: the locked one, else all that every module allows. A lock that the
 * constraints exclude is one that `terraform init` refuses until it is upgraded, so it does not count.
 */
export function providerVersions(
  type: string,
  root: ModuleFolder,
  modules: readonly ModuleFolder[],
  generated: Generated,
): Versions {
  // Files are generated into the first module, which is the one that is run.
  const constraints = modules.flatMap((module, index) =>
    versionsIn(module, 'configuration', type, index === 0 ? generated : undefined),
  );
  const allowed = constraints.reduce<Versions | undefined>((all, one) => all?.and(one), Versions.any);
  const [locked] = versionsIn(root, 'lock', type);
  if (!allowed) return locked ?? Versions.any;
  return locked?.and(allowed) ?? allowed;
}

import { onceForEach, oncePer } from '../../lazy.js';
import { code } from '../../prose.js';
import type { CallOutline } from '../files/outline.js';
import { follow } from '../files/paths.js';
import { isOverride, overridesLast } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import { parseSource, type ModuleSource } from './source.js';

/** The folder of a module, in the repository or in a remote package. */
export interface ModuleFolder {
  readonly revision: Revision;
  readonly folder: string;
}

export type Resolution =
  | ({ readonly kind: 'folder' } & ModuleFolder)
  | { readonly kind: 'adapted'; readonly source: ModuleSource; readonly version: string | undefined }
  /** The reason completes "it was not read because …". */
  | {
      readonly kind: 'unread';
      readonly reason: string;
      /** Its folder, where that lies in a git submodule, which only a root that is judged has fetched. */
      readonly inSubmodule?: string;
    };

export interface CallSummary extends CallOutline {
  readonly file: string;
  /** Nothing when the source is computed. */
  readonly parsed: ModuleSource | undefined;
  /** Where a local source leads. */
  readonly local: Resolution | undefined;
}

/** The outlines of one folder, taken together. */
interface Summary {
  readonly resourceTypes: readonly string[];
  /** By name, with override files applied. */
  readonly calls: ReadonlyMap<string, CallSummary>;
  /** The files that could not be read. */
  readonly failures: readonly string[];
}

/** A copy that `terraform init` made of another call's package, which some teams call their modules out of. */
export const INSTALLED_COPY = /^(?:\.\.?\/)+\.terraform\/modules\/([\w-]+)\/*(.*)$/;

const perFolder = <T>(compute: (revision: Revision, folder: string) => T) => {
  const inRevision = oncePer((revision: Revision) => onceForEach((folder: string) => compute(revision, folder)));
  return ({ revision, folder }: ModuleFolder): T => inRevision(revision)(folder);
};

export const summaryOf = perFolder((revision, folder): Summary => {
  const files = revision.filesIn(folder, 'configuration');
  return {
    resourceTypes: files.flatMap((file) => revision.outline(file).resourceTypes),
    calls: callsOf({ revision, folder }),
    failures: files.filter((file) => revision.outline(file).failure),
  };
});

/** A summary's calls, without parsing the files that have none. */
export const callsOf = perFolder((revision, folder): Summary['calls'] => {
  const calls = new Map<string, CallSummary>();
  if (revision.skimsIn(folder).every((skim) => skim.calls.length === 0)) return calls;
  const files = revision.filesIn(folder, 'configuration');
  for (const file of overridesLast(files)) {
    for (const written of revision.skim(file).calls) {
      const old = calls.get(written.name);
      if (old && !isOverride(file)) continue;
      const call = old
        ? { ...written, source: written.source ?? old.source, version: written.version ?? old.version }
        : written;
      const parsed = call.source === undefined ? undefined : parseSource(call.source);
      const isLocal = parsed?.kind === 'local' && !INSTALLED_COPY.test(parsed.path);
      const local = isLocal ? moduleAt(revision, follow(folder, parsed.path)) : undefined;
      calls.set(call.name, { file, parsed, local, ...call });
    }
  }
  return calls;
});

export const unread = (reason: string): Resolution => ({ kind: 'unread', reason });

export function moduleAt(revision: Revision, path: string | undefined): Resolution {
  const folder = path === undefined ? undefined : revision.resolve(path);
  if (folder === undefined) return unread('its folder is outside the repository');
  if (revision.filesIn(folder, 'configuration').length > 0) return { kind: 'folder', revision, folder };
  if (revision.submoduleOf(folder) === undefined) return unread(`there is no Terraform in ${code(folder)}`);
  return { kind: 'unread', reason: 'it lies in a git submodule', inSubmodule: folder };
}

/** Goes on into the submodule that a local source leads to. */
export function throughSubmodule(revision: Revision, local: Resolution): Resolution {
  if (local.kind !== 'unread' || local.inSubmodule === undefined) return local;
  const held = revision.holderOf(local.inSubmodule);
  return 'unreadable' in held ? unread(held.unreadable) : moduleAt(held.revision, held.path);
}

// What the workflows and Makefiles of a revision say of each root.
import { groupBy, indexBy } from '../../grouping.js';
import { Source } from '../../hcl/source.js';
import { once, oncePer } from '../../lazy.js';
import { filesAmong } from '../assignments.js';
import { fileNameOf, folderOf, foldersUp, inFolder, isUnder } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import type { Store } from '../files/store.js';
import { Memo } from '../modules/memo.js';
import { tellingWords } from '../roots/names.js';
import { runsOfWorkflow } from './actions.js';
import { runsOfMakefile } from './makefile.js';
import { variablesSetBy } from './plan.js';
import { boundTo, hasParameter, planOfRun, type PipelineRun } from './run.js';
import { varFilesWrittenIn } from './written-var-files.js';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const ACTION = /^\.github\/.*\/action\.ya?ml$/;
const MAY_BE_PIPELINE = /^\.github\/|[mM]akefile$/;
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

/** A file without any of these gives Terraform nothing, and is not parsed. */
const GIVES_VALUES = /-var\b|var_file|TF_VAR_|TF_WORKSPACE|TF_CLI_ARGS|\bworkspace +(select|new)|dflook\//;
const NAMED_VARIABLE = /(?<=\bTF_VAR_)\w+(?=["']? *[:?]?[:=])|(?<=-var[ =]["']?)[\w-]+(?==)/g;

const textOf = (revision: Revision, path: string): string => {
  const source = revision.source(path);
  return source instanceof Source ? source.text : '';
};

const mayRunIn = (root: string, path: string): boolean => path.startsWith('.github/') || isUnder(root, folderOf(path));

/** The base and the head mostly have the same files. */
const knownRuns = oncePer<Store, Memo<readonly PipelineRun[]>>(() => new Memo());

export class Pipelines {
  constructor(
    private readonly revision: Revision,
    private readonly roots: readonly string[],
  ) {}

  /** Whether a changed file may say something of a root. It reads that file alone. */
  mayDependOn(path: string): boolean {
    const mayBeOne = path.startsWith('.github/') || MAKEFILES.includes(fileNameOf(path));
    if (!mayBeOne || !this.#paths().has(path)) return false;
    const text = textOf(this.revision, path);
    return GIVES_VALUES.test(text) || /uses"?:\s*["']?\.\/|terraform|tofu|terragrunt/.test(text);
  }

  runsIn(root: string): readonly PipelineRun[] {
    return this.#read().runs.get(root) ?? [];
  }

  /** Whether some run names a var file in plain words. */
  names(varFile: string): boolean {
    return this.#read().varFiles.has(varFile);
  }

  /** A file that sets a variable for a run which cannot be followed, and which may be one of this root. */
  looseSetterOf(variable: string, root: string): string | undefined {
    const setters = this.#read().loose.get(variable);
    return setters?.find(({ path }) => mayRunIn(root, path))?.path;
  }

  /** A file that seems to give the root an auto-loaded var file which the repository lacks. */
  writerOfVarFileFor(root: string): string | undefined {
    return this.#read().writers.find(
      ({ path, names, roots }) =>
        (roots.size > 0 ? roots.has(root) : mayRunIn(root, path)) &&
        names.some((name) => !this.revision.hasFile(inFolder(root, name))),
    )?.path;
  }

  /** The workflows, and the Makefiles in or above a root. A repository without roots has none. */
  readonly #paths = once(() => {
    const { revision, roots } = this;
    const all = roots.length === 0 ? [] : revision.pathsMatching(MAY_BE_PIPELINE);
    const above = once(() => new Set(roots.flatMap((root) => [...foldersUp(root)])));
    const folders = new Set(all.filter((path) => /[mM]akefile$/.test(path)).map(folderOf));
    const makefiles = [...folders]
      .filter((folder) => above().has(folder))
      .flatMap(
        (folder) => MAKEFILES.map((name) => inFolder(folder, name)).find((path) => revision.tree.has(path)) ?? [],
      );
    const ofActions = all.filter((path) => path.startsWith('.github/') && (WORKFLOW.test(path) || ACTION.test(path)));
    return new Set([...ofActions, ...makefiles].sort());
  });

  readonly #read = once(() => {
    const { revision } = this;
    const texts = new Map([...this.#paths()].map((path) => [path, textOf(revision, path)]));
    const usedBy = (text: string) => [...text.matchAll(/uses"?: *["']?\.\/([\w./-]*\w)/g)].map(([, path = '']) => path);
    const called = new Set([...texts.values()].flatMap(usedBy));
    const nameWhenUsed = (path: string) => (ACTION.test(path) ? folderOf(path) : path);
    const telling = new Set([...texts].filter(([, text]) => GIVES_VALUES.test(text)).map(([path]) => path));
    const callers = indexBy(texts.keys(), (path) => usedBy(texts.get(path) ?? ''));
    for (const path of telling) for (const caller of callers.get(nameWhenUsed(path)) ?? []) telling.add(caller);

    const version = [...texts.keys()].map((path) => `${path} ${revision.tree.get(path)?.id ?? ''}`).join();
    const all = knownRuns(revision.store).get(version, () =>
      [...telling].sort().flatMap((path) => this.#runsOf(path, called.has(path))),
    );
    const placed = all.flatMap((run) => this.#placed(run));
    const plans = placed.map(planOfRun);
    const followed = new Set(plans.flatMap(variablesSetBy));
    const loose = [...telling].flatMap((path) =>
      (texts.get(path)?.match(NAMED_VARIABLE) ?? [])
        .filter((name) => !followed.has(name))
        .map((name) => ({ name, path })),
    );
    const writers = [...texts].flatMap(([path, text]) => {
      const names = varFilesWrittenIn(text);
      if (names.length === 0) return [];
      const runs = this.#runsOf(path, called.has(path)).flatMap((run) => this.#placed(run));
      return { path, names, roots: new Set(runs.map(({ folder }) => folder)) };
    });
    return {
      writers,
      runs: groupBy(placed, ({ folder }) => folder),
      varFiles: new Set(plans.flatMap(({ assignments }) => filesAmong(assignments))),
      loose: groupBy(loose, ({ name }) => name),
    };
  });

  #runsOf(path: string, isCalled: boolean): PipelineRun[] {
    if (WORKFLOW.test(path)) return runsOfWorkflow(this.revision, path, isCalled);
    const source = this.revision.source(path);
    return source instanceof Source && !ACTION.test(path) ? runsOfMakefile(source) : [];
  }

  readonly #rootSet = once(() => new Set(this.roots));

  /** A run in `envs/$(STAGE)` is one in each root that fits. A folder that is all parameter fits too many to say. */
  #placed(run: PipelineRun): PipelineRun[] {
    const { folder } = run;
    if (!hasParameter(folder)) return this.#rootSet().has(folder) ? [run] : [];
    if (tellingWords(folder).length === 0 && !/^env/i.test(folder)) return [];
    const doubt = run.doubt ?? 'it is a guess that the pipeline runs in this root';
    return this.roots.flatMap((root) => boundTo({ ...run, doubt }, folder, root) ?? []);
  }
}

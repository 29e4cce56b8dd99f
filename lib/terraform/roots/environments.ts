import { code } from '../../prose.js';
import { folderOf, foldersUp } from '../files/paths.js';
import { isAutoLoaded } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import { atlantisProjects } from './atlantis.js';
import { AS_IT_IS, type Environment } from './environment.js';
import { isCommon, reachOf, stackLayers } from './layers.js';
import type { Layout } from './layout.js';
import { Pairer } from './pairing.js';
import { isBackendConfig, isSample, stemOf, varFileAt, type VarFile } from './var-file.js';

export interface EnvironmentSettings {
  /** The environments of the roots that are paired by hand, each as its var files. */
  readonly declared: ReadonlyMap<string, readonly (readonly string[])[]>;
  readonly isIgnored: (path: string) => boolean;
}

/** The environments of every root of a revision: by configuration, else by `atlantis.yaml`, else by pairing. */
export class Environments {
  /** The var files that belong to no root, and so may override any default. */
  readonly unpaired: VarFile[] = [];
  readonly #found = new Map<string, Environment[]>();
  readonly #unpairedSetters = new Map<string, string>();

  constructor(
    private readonly layout: Layout,
    { declared, isIgnored }: EnvironmentSettings,
  ) {
    const stated = new Map([...atlantisProjects(layout.revision), ...declared]);
    for (const [root, stacks] of stated)
      this.#found.set(
        root,
        stacks.map((varFiles) => ({ varFiles })),
      );
    const claimed = new Set([...stated.values()].flat(2));
    const files = this.#varFiles().filter((file) => !claimed.has(file.path) && !isBackendConfig(file));
    if (files.length > 0) this.#pair(files, stated);

    for (const { path, names } of this.unpaired) for (const name of names) this.#unpairedSetters.set(name, path);
    // An ignored environment is dropped only now: it still shows that the root is never applied on its defaults.
    for (const [root, all] of this.#found) {
      this.#found.set(
        root,
        all.length === 0 ? [AS_IT_IS] : all.filter(({ varFiles }) => !varFiles.slice(-1).some(isIgnored)),
      );
    }
  }

  of(root: string): readonly Environment[] {
    return this.#found.get(root) ?? [AS_IT_IS];
  }

  isCertainlyUsed(varFile: string): boolean {
    return [...this.#found.values()].flat().some(({ varFiles, doubt }) => !doubt && varFiles.includes(varFile));
  }

  /** An unpaired var file that sets a variable of this name. */
  unpairedSetterOf(variable: string): string | undefined {
    return this.#unpairedSetters.get(variable);
  }

  #varFiles(): VarFile[] {
    const { revision, units } = this.layout;
    const isTerragrunts = (folder: string) =>
      units.size > 0 && !this.layout.hasTerraform(folder) && unitAncestors.has(folder);
    const unitAncestors = new Set([...units.keys()].flatMap((unit) => [...foldersUp(unit)]));
    return [...revision.folders.keys()].sort().flatMap((folder) =>
      revision
        .filesIn(folder, 'variables')
        .filter(
          (path) =>
            !(isAutoLoaded(path) && this.layout.hasTerraform(folder)) && !units.has(folder) && !isTerragrunts(folder),
        )
        .map((path) => varFileAt(revision, path)),
    );
  }

  #pair(files: readonly VarFile[], stated: ReadonlyMap<string, unknown>): void {
    const pairer = new Pairer(this.layout);
    const byRoot = new Map<string, Map<VarFile, boolean>>();
    const commonByReach = new Map<string, VarFile[]>();
    for (const file of files) {
      for (const { root, isCertain } of pairer.pair(file).filter((pairing) => !stated.has(pairing.root))) {
        byRoot.set(root, (byRoot.get(root) ?? new Map<VarFile, boolean>()).set(file, isCertain));
      }
      if (isCommon(file) && !this.layout.hasTerraform(folderOf(file.path))) {
        commonByReach.set(reachOf(file), [...(commonByReach.get(reachOf(file)) ?? []), file]);
      }
    }

    const used = new Set<VarFile>();
    for (const [root, certainty] of byRoot) {
      const own = [...certainty.keys()];
      const above = new Set(own.flatMap(({ path }) => [...foldersUp(folderOf(path))]));
      const common = [...above]
        .flatMap((folder) => commonByReach.get(folder) ?? [])
        .filter((file) => pairer.declares(root, file));
      const stacks = stackLayers(root, own, common);
      for (const file of stacks.flat()) used.add(file);
      const { revision } = this.layout;
      // Where the real values are auto-loaded, a sample beside them is no environment.
      const hasRealValues = revision.filesIn(root, 'variables').some(isAutoLoaded);
      const real = stacks.filter((stack) => !hasRealValues || !stack.every(({ path }) => isSample(path, root)));
      this.#found.set(root, real.map(describer(revision, root, certainty)));
    }
    this.unpaired.push(...files.filter((file) => !used.has(file)));
  }
}

/** Says of each stack of a root's var files how far it can be trusted. */
function describer(revision: Revision, root: string, certainty: ReadonlyMap<VarFile, boolean>) {
  const files = [...certainty.keys()];
  const paths = files.map(({ path }) => path);
  const defaults = paths.filter((path) => stemOf(path) === 'default');
  const autoLoaded = revision
    .filesIn(root, 'variables')
    .filter(isAutoLoaded)
    .map((path) => varFileAt(revision, path));
  const setSomewhere = new Set(files.flatMap(({ names }) => [...names]));
  const required = revision
    .outlinesIn(root)
    .flatMap(({ variables }) => variables)
    .filter(
      ({ name, isRequired }) =>
        isRequired && setSomewhere.has(name) && !autoLoaded.some(({ names }) => names.has(name)),
    );

  return (stack: readonly VarFile[]): Environment => {
    const top = stack.at(-1);
    let doubt: string | undefined;
    if (top && isSample(top.path, root)) doubt = `${code(top.path)} looks like a sample`;
    else if (top && !certainty.get(top)) doubt = `${code(top.path)} may not be meant for this root`;
    // An environment that leaves a required variable to another file is evidently only a part of the whole.
    const isPartial = required.some(({ name }) => !stack.some(({ names }) => names.has(name)));
    return { varFiles: stack.map(({ path }) => path), doubt, possibleLayers: isPartial ? paths : defaults };
  };
}

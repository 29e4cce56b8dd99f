import { code } from '../../prose.js';
import { folderOf, foldersUp } from '../files/paths.js';
import { isAutoLoaded } from '../files/relevance.js';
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
      const environments = stacks.map((stack) => this.#environment(root, stack, certainty));
      // Where the real values are auto-loaded, a sample beside them is no environment.
      this.#found.set(
        root,
        own.every(({ path }) => isSample(path)) ? this.#besideSamples(root, environments) : environments,
      );
    }
    this.unpaired.push(...files.filter((file) => !used.has(file)));
  }

  #besideSamples(root: string, samples: Environment[]): Environment[] {
    return this.layout.revision.filesIn(root, 'variables').some(isAutoLoaded) ? [AS_IT_IS] : samples;
  }

  #environment(root: string, stack: readonly VarFile[], certainty: ReadonlyMap<VarFile, boolean>): Environment {
    const top = stack.at(-1);
    let doubt: string | undefined;
    if (top && isSample(top.path)) doubt = `${code(top.path)} looks like a sample`;
    else if (top && !certainty.get(top)) doubt = `${code(top.path)} may not be meant for this root`;

    // An environment that leaves a required variable to another file is evidently only a part of the whole.
    const { revision } = this.layout;
    const loaded = [
      ...revision
        .filesIn(root, 'variables')
        .filter(isAutoLoaded)
        .map((path) => varFileAt(revision, path)),
      ...stack,
    ];
    const unset = revision
      .outlinesIn(root)
      .flatMap(({ variables }) => variables)
      .filter(({ name, isRequired }) => isRequired && !loaded.some(({ names }) => names.has(name)));
    const possibleLayers = [...certainty.keys()]
      .filter(
        (file) =>
          !stack.includes(file) && (stemOf(file.path) === 'default' || unset.some(({ name }) => file.names.has(name))),
      )
      .map(({ path }) => path);
    return { varFiles: stack.map(({ path }) => path), doubt, possibleLayers };
  }
}

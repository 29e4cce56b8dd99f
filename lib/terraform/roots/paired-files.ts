import { groupBy } from '../../grouping.js';
import { once, onceForEach } from '../../lazy.js';
import { folderOf, foldersUp } from '../files/paths.js';
import { isAutoLoaded } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import type { Environment } from './environment.js';
import { passesForEnvironment, stackLayers } from './layers.js';
import type { Layout } from './layout.js';
import { Pairer } from './pairing.js';
import { environmentsOf, withoutStrays } from './trust.js';
import { isBackendConfig, reachOf, varFileAt, type VarFile } from './var-file.js';

/** What the config and Atlantis leave to pairing. */
export interface Claims {
  /** The var files that they name. */
  readonly claimed: ReadonlySet<string>;
  readonly mayPair: (root: string, file: VarFile) => boolean;
}

/** The var files of a revision, each with the roots that it seems to be for. All is worked out on first need. */
export class PairedFiles {
  readonly #pairer = once(() => new Pairer(this.revision, this.layout, this.#paths(), this.#fileAt));

  constructor(
    private readonly revision: Revision,
    private readonly layout: Layout,
    private readonly claims: Claims,
  ) {}

  environmentsOf(root: string): readonly Environment[] {
    return this.#stackedFor(root)?.environments() ?? [];
  }

  /** The var files that go to no root. */
  readonly unpaired = once((): readonly VarFile[] => this.#files().filter((file) => this.#isUnpaired(file)));

  /** The last unpaired file that sets a variable. */
  readonly unpairedSetterOf = onceForEach((variable: string) => {
    const setters = this.#paths().length > 0 ? this.#pairer().settersOf(variable) : [];
    return setters.findLast((file) => this.#isUnpaired(file))?.path;
  });

  likeliestRootOf(unpaired: VarFile): string | undefined {
    return this.#pairer().likeliestRootOf(unpaired);
  }

  /** Those that neither Terraform nor Terragrunt loads by itself. */
  readonly #paths = once((): string[] => {
    const { revision, layout } = this;
    const { units } = layout;
    const aboveUnits = new Set([...units.keys()].flatMap((unit) => [...foldersUp(unit)]));
    const isTerragrunts = (folder: string) =>
      units.has(folder) || (aboveUnits.has(folder) && !layout.hasTerraform(folder));
    return [...revision.folders.keys()]
      .filter((folder) => !isTerragrunts(folder))
      .sort()
      .flatMap((folder) =>
        revision.filesIn(folder, 'variables').filter((path) => !(isAutoLoaded(path) && layout.hasTerraform(folder))),
      );
  });

  readonly #fileAt = onceForEach((path: string): VarFile | undefined => {
    const file = varFileAt(this.revision, path);
    return isBackendConfig(file) ? undefined : file;
  });

  readonly #files = once(() => this.#paths().flatMap((path) => this.#fileAt(path) ?? []));

  #pairingsOf(file: VarFile) {
    return this.#pairer()
      .pairingsOf(file)
      .filter(({ root }) => this.claims.mayPair(root, file));
  }

  /** A common file serves every root under it that takes any of its values, whichever it was paired with. */
  #isForAll({ isCommon, reach, folder }: VarFile): boolean {
    return (isCommon || reach !== folder) && !this.layout.hasTerraform(folder);
  }

  readonly #pathsByReach = once(() => groupBy(this.#paths(), (path) => reachOf(folderOf(path))));

  readonly #forAllIn = onceForEach((reach: string) =>
    (this.#pathsByReach().get(reach) ?? [])
      .flatMap((path) => this.#fileAt(path) ?? [])
      .filter((file) => this.#isForAll(file)),
  );

  readonly #stackedFor = onceForEach((root: string) => {
    const paired = new Map<VarFile, boolean>();
    for (const file of this.#paths().length > 0 ? this.#pairer().filesOf(root) : []) {
      const pairing = this.#pairingsOf(file).find((one) => one.root === root);
      if (pairing) paired.set(file, pairing.isCertain);
    }
    if (paired.size === 0) return undefined;
    const own = [...paired.keys()];
    const above = new Set(own.flatMap(({ folder }) => [...foldersUp(folder)]));
    const common = [...above]
      .flatMap((folder) => this.#forAllIn(folder))
      .filter((file) => this.claims.mayPair(root, file) && this.#pairer().declaresAny(root, file));
    const plain = own.filter(({ isCommon }) => !isCommon);
    const offered = [...new Set([...own, ...common])].filter(
      (file) => !file.isCommon || !passesForEnvironment(file, plain),
    );
    const stacks = withoutStrays(this.revision, root, stackLayers(root, own, offered), paired);
    return {
      files: new Set(stacks.flatMap(({ top, under }) => [top, ...under])),
      environments: once(() => environmentsOf(this.revision, root, stacks, paired)),
    };
  });

  readonly #allStacked = once(() => {
    const roots = new Set(this.#files().flatMap((file) => this.#pairingsOf(file).map(({ root }) => root)));
    return new Set([...roots].flatMap((root) => [...(this.#stackedFor(root)?.files ?? [])]));
  });

  #isUnpaired(file: VarFile): boolean {
    if (this.claims.claimed.has(file.path)) return false;
    if (this.#isForAll(file)) return !this.#allStacked().has(file);
    return !this.#pairingsOf(file).some(({ root }) => this.#stackedFor(root)?.files.has(file));
  }
}

import { groupBy } from '../../grouping.js';
import { once } from '../../lazy.js';
import { foldersUp } from '../files/paths.js';
import { isAutoLoaded } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import type { Environment } from './environment.js';
import { passesForEnvironment, stackLayers } from './layers.js';
import type { Layout } from './layout.js';
import { Pairer } from './pairing.js';
import { environmentsOf, withoutStrays } from './trust.js';
import { isBackendConfig, varFileAt, type VarFile } from './var-file.js';

/** What the config and Atlantis leave to pairing. */
export interface Claims {
  /** The var files that they name. */
  readonly claimed: ReadonlySet<string>;
  readonly mayPair: (root: string, file: VarFile) => boolean;
}

/** The var files of a revision, each with the roots that it seems to be for. All is worked out on first need. */
export class PairedFiles {
  readonly #pairer = once(() => new Pairer(this.revision, this.layout));

  constructor(
    private readonly revision: Revision,
    private readonly layout: Layout,
    private readonly claims: Claims,
  ) {}

  environmentsOf(root: string): readonly Environment[] {
    return this.#byRoot().get(root)?.environments() ?? [];
  }

  /** The var files that go to no root. */
  readonly unpaired = once((): readonly VarFile[] => {
    const stacks = [...this.#byRoot().values()].flatMap(({ stacks }) => stacks);
    const used = new Set(stacks.flatMap(({ top, under }) => [top, ...under]));
    return this.#files().filter((file) => !this.claims.claimed.has(file.path) && !used.has(file));
  });

  /** By variable, the last unpaired file that sets it. */
  readonly unpairedSetters = once(
    () => new Map(this.unpaired().flatMap(({ path, names }) => [...names].map((name) => [name, path] as const))),
  );

  likeliestRootOf(unpaired: VarFile): string | undefined {
    return this.#pairer().likeliestRootOf(unpaired);
  }

  /** Those that neither Terraform nor Terragrunt loads by itself. */
  readonly #files = once((): VarFile[] => {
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
      )
      .map((path) => varFileAt(revision, path))
      .filter((file) => !isBackendConfig(file));
  });

  readonly #byRoot = once(() => {
    const { revision, layout } = this;
    const { mayPair } = this.claims;
    const files = this.#files();
    const pairings = files.length > 0 ? this.#pairer().pairAll(files) : [];
    // A common file serves every root under it that takes any of its values, whichever it was paired with.
    const isForAll = ({ isCommon, reach, folder }: VarFile) =>
      (isCommon || reach !== folder) && !layout.hasTerraform(folder);
    const forAll = groupBy(files.filter(isForAll), ({ reach }) => reach);

    const stacked = (root: string, paired: ReadonlyMap<VarFile, boolean>) => {
      const own = [...paired.keys()];
      const above = new Set(own.flatMap(({ folder }) => [...foldersUp(folder)]));
      const common = [...above]
        .flatMap((folder) => forAll.get(folder) ?? [])
        .filter((file) => mayPair(root, file) && this.#pairer().declaresAny(root, file));
      const plain = own.filter(({ isCommon }) => !isCommon);
      const offered = [...new Set([...own, ...common])].filter(
        (file) => !file.isCommon || !passesForEnvironment(file, plain),
      );
      const stacks = withoutStrays(revision, root, stackLayers(root, own, offered), paired);
      return { stacks, environments: once(() => environmentsOf(revision, root, stacks, paired)) };
    };
    const byRoot = groupBy(
      pairings.filter(({ root, file }) => mayPair(root, file)),
      ({ root }) => root,
    );
    return new Map(
      [...byRoot].map(([root, own]) => [root, stacked(root, new Map(own.map((one) => [one.file, one.isCertain])))]),
    );
  });
}

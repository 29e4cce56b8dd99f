import { indexBy } from '../../grouping.js';
import { once, onceForEach } from '../../lazy.js';
import { folderOf, isUnder } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { best, FitIndex, type Fit } from './fit.js';
import type { Layout } from './layout.js';
import { Leads, seriesOf, terraformAbove } from './leads.js';
import { areOfOtherStages, shareVariables, type VarFile } from './var-file.js';

interface Pairing {
  readonly root: string;
  readonly isCertain: boolean;
}

/** More roots than this that fit equally well say nothing about which is meant. */
const MAX_TIES = 8;

/** How much of a file's variables a root must declare. */
const SHARE = {
  /** When the file's path names the root, or lies under it. */
  withPath: 0.5,
  alone: 0.6,
  aloneAndCertain: 0.9,
};

function pairings(fits: readonly Fit[], isStrong: boolean): Pairing[] | undefined {
  if (fits.length === 0) return undefined;
  return fits.length > MAX_TIES
    ? []
    : fits.map(({ folder }) => ({ root: folder, isCertain: isStrong && fits.length === 1 }));
}

const areAlike = (a: VarFile, b: VarFile): boolean => areOfOtherStages(a, b) && shareVariables(a, b);

/** Pairs var files with roots. Each `by…` method is one kind of evidence, and gives nothing where it has none. */
export class Pairer {
  readonly #roots: FitIndex;
  readonly #modules: () => FitIndex;
  readonly #leads: Leads;

  /** `fileAt` gives the same object each time, or nothing for a path that is no var file after all. */
  constructor(
    revision: Revision,
    private readonly layout: Layout,
    paths: readonly string[],
    private readonly fileAt: (path: string) => VarFile | undefined,
  ) {
    const { roots, units } = layout;
    const isModule = (folder: string) => layout.isCalled(folder) && !layout.isRoot(folder);
    this.#roots = new FitIndex(
      revision,
      roots.filter((root) => !units.has(root)),
    );
    this.#modules = once(() => new FitIndex(revision, [...revision.folders.keys()].filter(isModule)));
    this.#leads = new Leads(revision, layout, this.#roots, paths);
  }

  declaresAny(root: string, { names }: VarFile): boolean {
    return [...names].some((name) => this.#roots.declares(root, name));
  }

  /** For a file that fits none well enough. */
  likeliestRootOf(file: VarFile): string | undefined {
    const fits = this.#roots.candidates(file).filter(({ share }) => share > 0);
    const takers = fits.filter(({ folder }) => file.poolNames.some((name) => this.#roots.declares(folder, name)));
    return best(takers.length > 0 ? takers : fits, 'share', 'naming', 'nearness')[0]?.folder;
  }

  readonly pairingsOf = onceForEach((file: VarFile): readonly Pairing[] => {
    if (this.#certainRootOf(file)) return this.#alone(file);
    const siblings = seriesOf(file.path).flatMap(this.#placedIn);
    const roots = siblings.filter((other) => areAlike(file, other)).flatMap((one) => this.#certainRootOf(one) ?? []);
    return this.#bySiblings(file, [...new Set(roots)]) ?? this.#alone(file);
  });

  /** In the order of `paths`. Only those with a lead to the root are parsed, so one root of many costs little. */
  filesOf(root: string): VarFile[] {
    const leads = this.#leads;
    const among = (paths: readonly string[]) => this.#byRootAmong(paths).get(root) ?? [];
    const direct = new Set(leads.to(root).flatMap(among));
    const series = new Set([...direct].flatMap(({ path }) => seriesOf(path)));
    const siblings = [...series].flatMap((one) => among(leads.inSeries(one)));
    return [...new Set([...direct, ...siblings])].sort((a, b) => leads.positionOf(a.path) - leads.positionOf(b.path));
  }

  /** In the order of `paths`. */
  settersOf(variable: string): VarFile[] {
    return this.#filesAt(this.#leads.perhapsSetting(variable)).filter(({ names }) => names.has(variable));
  }

  readonly #alone = onceForEach((file: VarFile) => this.#pair(this.#withoutLeftover(file)));

  /** Of one list of leads, which many roots ask for. */
  readonly #byRootAmong = onceForEach((paths: readonly string[]) =>
    indexBy(this.#filesAt(paths), (file) => this.pairingsOf(file).map(({ root }) => root)),
  );

  readonly #placedIn = onceForEach((series: string) =>
    this.#filesAt(this.#leads.inSeries(series)).filter((file) => this.#certainRootOf(file)),
  );

  #filesAt(paths: readonly string[]): VarFile[] {
    return paths.flatMap((path) => this.fileAt(path) ?? []);
  }

  #certainRootOf(file: VarFile): string | undefined {
    return this.#alone(file).find(({ isCertain }) => isCertain)?.root;
  }

  /** Terraform only warns of a variable that is not declared, so one that nothing declares any more often stays. */
  #withoutLeftover(file: VarFile): VarFile {
    const leftover = [...file.names].find(
      (name) => !this.#roots.anyDeclares(name) && !this.#modules().anyDeclares(name),
    );
    // Too little would be left to go by, unless the path says that this is an environment.
    if (leftover === undefined || (file.names.size < 3 && file.stage === '')) return file;
    return { ...file, names: new Set([...file.names].filter((name) => name !== leftover)) };
  }

  /** `vars/prod.tfvars` is for the root that `vars/dev.tfvars` is certainly for, unless another fits it better. */
  #bySiblings(file: VarFile, roots: readonly string[]): Pairing[] | undefined {
    const [fit, ...others] = roots.map((root) => this.#roots.fit(root, file));
    if (!fit || others.length > 0 || fit.share < SHARE.withPath) return undefined;
    const isOutdone = this.#roots
      .candidates(file)
      .some(({ share, naming }) => share > fit.share || naming > fit.naming);
    return isOutdone ? undefined : pairings([fit], true);
  }

  #pair(file: VarFile): Pairing[] {
    const above = terraformAbove(this.layout, file.folder);
    const home = above !== undefined && this.#roots.has(above) ? this.#roots.fit(above, file) : undefined;
    const placed = home && byPlace(file, home);
    if (placed) return placed;
    const isBesideModule = above === file.folder && !home;
    if (isBesideModule || file.names.size === 0) return [];

    const fits = this.#roots.candidates(file);
    return byName(fits, home) ?? byHome(home) ?? this.#byVariables(file, fits, home) ?? this.#byPools(file, fits) ?? [];
  }

  #byVariables(file: VarFile, fits: readonly Fit[], home: Fit | undefined): Pairing[] | undefined {
    const fitting = best(
      fits.filter(({ share }) => share >= SHARE.alone),
      'share',
      'nearness',
    );
    const [{ share } = { share: 0 }] = fitting;
    if (fitting.length > MAX_TIES) return [];
    // A file that is named after a module, as its test's values are, is not for a root that does without that module.
    const modules = this.#modules()
      .candidates(file)
      .filter((module) => module.isNamedInFull && module.share >= share);
    const callsOne = ({ folder }: Fit) => {
      const under = new Set(this.layout.foldersUnder(folder));
      return modules.some((module) => under.has(module.folder));
    };
    // A file that was copied into another root's folder still has the variables of the root that it came from.
    const liesElsewhere = home && home.share > 0 && !fitting.every(({ folder }) => isUnder(folder, home.folder));
    const isStrong = share >= SHARE.aloneAndCertain && !liesElsewhere;
    return pairings(modules.length > 0 ? fitting.filter(callsOne) : fitting, isStrong);
  }

  /** One file for each environment may feed all components, each of which declares only its own part of it. */
  #byPools({ poolNames, isCommon }: VarFile, fits: readonly Fit[]): Pairing[] | undefined {
    const takers = fits.filter(({ folder }) => poolNames.some((name) => this.#roots.declares(folder, name)));
    return isCommon ? undefined : pairings(best(takers, 'naming', 'isNamedInFull', 'nearness'), false);
  }
}

/** `home` is the nearest root above the file. Every file lies under the top folder, so that says less. */
function byPlace({ folder, names }: VarFile, home: Fit): Pairing[] | undefined {
  const isBeside = folder === home.folder;
  // A file that sets nothing has only its place to go by.
  const belongs =
    names.size === 0
      ? isBeside || folderOf(folder) === home.folder
      : (isBeside && home.share > 0) || (home.share === 1 && home.folder !== '.');
  return belongs ? pairings([home], true) : undefined;
}

function byName(fits: readonly Fit[], home: Fit | undefined): Pairing[] | undefined {
  const named = fits.filter(({ naming, share }) => naming > 0 && share >= SHARE.withPath);
  const leading = best(named, 'naming', 'isNamedInFull', 'share', 'nearness');
  return pairings(
    leading.filter(({ share }) => share >= (home?.share ?? 0)),
    true,
  );
}

const byHome = (home: Fit | undefined): Pairing[] | undefined =>
  home && home.share >= SHARE.withPath ? pairings([home], true) : undefined;

import { folderOf, foldersUp, nameOf } from '../files/paths.js';
import type { Layout } from './layout.js';
import { isCommonName, stemOf, wordsOf, type VarFile } from './var-file.js';

export interface Pairing {
  readonly root: string;
  readonly isCertain: boolean;
}

interface Fit {
  readonly root: string;
  /** How much of what the file sets the root declares. */
  readonly share: number;
  /** How many words of the root's path, past what the two have in common, the file's path has too. */
  readonly naming: number;
  /** How many folders the two paths have in common. */
  readonly nearness: number;
}

/** More roots than this that fit equally well say nothing about which is meant. */
const MAX_TIES = 8;
/** Found in the paths of all kinds of roots and var files. */
const GENERIC_WORD = /^(terraform|tf|tfvars|auto|json|infra(structure)?|env(ironment)?s?|vars?|config|src|main)$/;

const tellingWords = (path: string) => wordsOf(path).filter((word) => !GENERIC_WORD.test(word));

function index(entries: Iterable<[string, Iterable<string>]>): Map<string, string[]> {
  const roots = new Map<string, string[]>();
  for (const [root, keys] of entries) {
    for (const key of new Set(keys)) {
      if (!roots.get(key)?.push(root)) roots.set(key, [root]);
    }
  }
  return roots;
}

/** Pairs var files with roots by their place and by the variables that they set. */
export class Pairer {
  readonly #variables = new Map<string, ReadonlySet<string>>();
  readonly #byVariable: Map<string, string[]>;
  readonly #byWord: Map<string, string[]>;

  constructor(private readonly layout: Layout) {
    for (const root of layout.roots.filter((folder) => !layout.units.has(folder))) {
      const declared = layout.revision.outlinesIn(root).flatMap(({ variables }) => variables);
      this.#variables.set(root, new Set(declared.map(({ name }) => name)));
    }
    this.#byVariable = index(this.#variables);
    this.#byWord = index([...this.#variables.keys()].map((root) => [root, tellingWords(root)]));
  }

  declares(root: string, file: VarFile): boolean {
    return this.#fit(root, file).share > 0;
  }

  pair(file: VarFile): Pairing[] {
    const folder = folderOf(file.path);
    const above = [...foldersUp(folder)].find((candidate) => this.layout.hasTerraform(candidate));
    const home = above !== undefined && this.#variables.has(above) ? this.#fit(above, file) : undefined;

    if (home && (above === folder ? home.share > 0 : home.share === 1 && above !== '.'))
      return [{ root: home.root, isCertain: true }];
    // A file that sets nothing has only its place to go by.
    if (file.names.size === 0)
      return home && [folder, folderOf(folder)].includes(home.root) ? [{ root: home.root, isCertain: true }] : [];
    if (above === folder && !home) return [];

    const fits = this.#candidates(file).map((root) => this.#fit(root, file));
    const named = best(
      fits.filter(({ naming, share }) => naming > 0 && share >= 0.5),
      ['naming', 'share', 'nearness'],
    );
    if (named[0] && named[0].share >= (home?.share ?? 0)) return paired(named, true);
    if (home && home.share >= 0.5) return [{ root: home.root, isCertain: true }];

    const fitting = best(
      fits.filter(({ share }) => share >= 0.6),
      ['share', 'nearness'],
    );
    if (fitting[0]) return paired(fitting, fitting[0].share >= 0.9);
    // One file for each environment that feeds all components: each root declares only its own part of it.
    const wanted = (root: string) => file.poolNames.some((name) => this.#variables.get(root)?.has(name));
    return isCommonName(stemOf(file.path))
      ? []
      : paired(
          best(
            fits.filter(({ root }) => wanted(root)),
            ['naming', 'nearness'],
          ),
          false,
        );
  }

  /** The roots that share the rarest word or variables with the file, which keeps a large repository linear. */
  #candidates({ path, names, poolNames }: VarFile): string[] {
    const rarest = (table: Map<string, string[]>, keys: Iterable<string>, count: number) =>
      [...keys]
        .flatMap((key) => (table.has(key) ? [table.get(key) ?? []] : []))
        .sort((a, b) => a.length - b.length)
        .slice(0, count);
    const lists = [
      ...rarest(this.#byWord, tellingWords(path), 2),
      ...rarest(this.#byVariable, names, 3),
      ...rarest(this.#byVariable, poolNames, 1),
    ];
    const telling = lists.filter(({ length }) => length <= MAX_TIES * MAX_TIES);
    return [...new Set((telling.length > 0 ? telling : lists).flat())];
  }

  #fit(root: string, { path, names }: VarFile): Fit {
    const [rootNames, fileNames] = [root.split('/'), path.split('/')];
    const parting = rootNames.findIndex((name, at) => name !== fileNames[at]);
    const nearness = parting < 0 ? rootNames.length : parting;
    const fileWords = new Set(tellingWords(fileNames.slice(nearness).join('/')));
    const rootWords = tellingWords(rootNames.slice(nearness).join('/'));
    const matching = rootWords.filter((word) => fileWords.has(word)).length;
    // `aks` fits `aks/prod.tfvars` better than `aks-network` does.
    const naming =
      matching === 0 ? 0 : matching + (tellingWords(nameOf(root)).every((word) => fileWords.has(word)) ? 0.5 : 0);
    const declared = [...names].filter((name) => this.#variables.get(root)?.has(name)).length;
    return { root, share: declared / Math.max(names.size, 1), naming, nearness };
  }
}

/** Those that lead by the first measure, then among them by the next. */
function best(fits: readonly Fit[], measures: readonly Exclude<keyof Fit, 'root'>[]): readonly Fit[] {
  return measures.reduce((left, measure) => {
    const top = left.reduce((highest, fit) => Math.max(highest, fit[measure]), 0);
    return left.filter((fit) => fit[measure] === top);
  }, fits);
}

const paired = (fits: readonly Fit[], isStrong: boolean): Pairing[] =>
  fits.length > MAX_TIES ? [] : fits.map(({ root }) => ({ root, isCertain: isStrong && fits.length === 1 }));

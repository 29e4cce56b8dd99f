import { indexBy } from '../../grouping.js';
import { onceForEach } from '../../lazy.js';
import { fileNameOf } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { tellingWords } from './names.js';
import type { VarFile } from './var-file.js';

/** How well a var file suits a folder of Terraform. */
export interface Fit {
  readonly folder: string;
  /** How much of what the file sets the folder declares, from 0 to 1. */
  readonly share: number;
  /** How many words of the folder's path, past what the two have in common, the file's path has too. */
  readonly naming: number;
  /** The file's path has every word of the folder's own name, as `aks/prod.tfvars` has of `aks` but not of `aks-dns`. */
  readonly isNamedInFull: boolean;
  /** How many folders the two paths have in common. */
  readonly nearness: number;
}

/** A word or variable that more folders than this have tells nothing. */
const MAX_HOLDERS = 64;

/** Finds the folders that a var file may be meant for without trying each, which keeps a large repository linear. */
export class FitIndex {
  readonly #variables = new Map<string, ReadonlySet<string>>();
  readonly #byVariable: ReadonlyMap<string, readonly string[]>;
  readonly #byWord: ReadonlyMap<string, readonly string[]>;
  /** The same few names make up all paths. */
  readonly #wordsOf = onceForEach(tellingWords);

  constructor(revision: Revision, folders: readonly string[]) {
    for (const folder of folders) {
      this.#variables.set(folder, new Set(revision.skimsIn(folder).flatMap(({ variableNames }) => variableNames)));
    }
    this.#byVariable = indexBy(folders, (folder) => this.#variables.get(folder) ?? []);
    this.#byWord = indexBy(folders, (folder) => this.#wordsIn(folder.split('/')));
  }

  has(folder: string): boolean {
    return this.#variables.has(folder);
  }

  anyDeclares(variable: string): boolean {
    return this.#byVariable.has(variable);
  }

  declares(folder: string, variable: string): boolean {
    return this.#variables.get(folder)?.has(variable) === true;
  }

  /** The candidates for a file that its path alone gives. */
  namedBy(path: string): string[] {
    return rarest(this.#byWord, this.#wordsIn(path.split('/')), 2);
  }

  /** The variables that can make a folder a candidate for a file that sets them. */
  tellingVariablesOf(folder: string): string[] {
    const variables = [...(this.#variables.get(folder) ?? [])];
    return variables.filter((name) => (this.#byVariable.get(name)?.length ?? 0) <= MAX_HOLDERS);
  }

  /** The fits of the folders that share the rarest words or variables with the file. */
  candidates(file: VarFile): Fit[] {
    const folders = new Set([
      ...this.namedBy(file.path),
      ...rarest(this.#byVariable, file.names, 3),
      ...rarest(this.#byVariable, file.poolNames, 1),
    ]);
    return [...folders].map((folder) => this.fit(folder, file));
  }

  fit(folder: string, { path, names }: VarFile): Fit {
    const [folderNames, fileNames] = [folder.split('/'), path.split('/')];
    const parting = folderNames.findIndex((name, at) => name !== fileNames[at]);
    const nearness = parting < 0 ? folderNames.length : parting;

    const fileWords = new Set(this.#wordsIn(fileNames.slice(nearness)));
    const matching = this.#wordsIn(folderNames.slice(nearness)).filter((word) => fileWords.has(word)).length;
    const isNamedInFull = matching > 0 && this.#wordsOf(fileNameOf(folder)).every((word) => fileWords.has(word));

    const declared = [...names].filter((name) => this.declares(folder, name)).length;
    return { folder, share: declared / Math.max(names.size, 1), naming: matching, isNamedInFull, nearness };
  }

  #wordsIn(names: readonly string[]): string[] {
    const words: string[] = [];
    for (const name of names) words.push(...this.#wordsOf(name));
    return words;
  }
}

/** The holders of the `count` keys that have the fewest. */
function rarest(holders: ReadonlyMap<string, readonly string[]>, keys: Iterable<string>, count: number): string[] {
  return [...keys]
    .map((key) => holders.get(key) ?? [])
    .filter(({ length }) => length > 0 && length <= MAX_HOLDERS)
    .sort((a, b) => a.length - b.length)
    .slice(0, count)
    .flat();
}

/** Those that lead by the first measure, then among them by the next. */
export function best(fits: readonly Fit[], ...measures: Exclude<keyof Fit, 'folder'>[]): readonly Fit[] {
  return measures.reduce((left, measure) => {
    const top = Math.max(...left.map((fit) => Number(fit[measure])));
    return left.filter((fit) => Number(fit[measure]) === top);
  }, fits);
}

// What could tie a var file to a root, as far as that shows without parsing the file.
import { indexBy } from '../../grouping.js';
import { once } from '../../lazy.js';
import { folderOf, foldersUp } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import type { FitIndex } from './fit.js';
import type { Layout } from './layout.js';
import { stemOf } from './names.js';

type Paths = readonly string[];

const NONE: Paths = [];

/** The environments of one root lie in one folder, or have one name in neighbouring folders. */
export const seriesOf = (path: string): string[] => [folderOf(path), `${folderOf(folderOf(path))}/*/${stemOf(path)}`];

export const terraformAbove = (layout: Layout, folder: string): string | undefined =>
  [...foldersUp(folder)].find((above) => layout.hasTerraform(above));

/** Each list is in the order of `paths`, and is the same object each time. A new kind of evidence needs a lead here. */
export class Leads {
  readonly #positions = once(() => new Map(this.paths.map((path, position) => [path, position])));
  readonly #bySeries = once(() => indexBy(this.paths, seriesOf));
  readonly #byVariable = once(() => indexBy(this.paths, (path) => this.revision.namesPerhapsSetIn(path)));
  readonly #byRoot = once(() =>
    indexBy(this.paths, (path) => [terraformAbove(this.layout, folderOf(path)), ...this.roots.namedBy(path)]),
  );

  constructor(
    private readonly revision: Revision,
    private readonly layout: Layout,
    private readonly roots: FitIndex,
    private readonly paths: Paths,
  ) {}

  /** The files that lie under it or name it, and those that may set each of its telling variables. */
  to(root: string): Paths[] {
    const setters = this.roots.tellingVariablesOf(root).map((name) => this.perhapsSetting(name));
    return [this.#byRoot().get(root) ?? NONE, ...setters];
  }

  perhapsSetting(variable: string): Paths {
    return this.#byVariable().get(variable) ?? NONE;
  }

  inSeries(series: string): Paths {
    return this.#bySeries().get(series) ?? NONE;
  }

  positionOf(path: string): number {
    return this.#positions().get(path) ?? 0;
  }
}

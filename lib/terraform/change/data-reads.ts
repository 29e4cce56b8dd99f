// Whether a root may read a changed file through `file()` and its siblings. In doubt, it does.
import { Source } from '../../hcl/source.js';
import { follow, isUnder } from '../files/paths.js';
import { mayReadFiles, type FileRead } from '../files/reads.js';
import { kindOf } from '../files/relevance.js';
import { Memo } from '../modules/memo.js';
import type { Repository } from '../roots/repository.js';

/** With more templates than this behind one call, one of them is taken to read files. */
const MAX_TEMPLATES = 50;

/** What a remote module may be handed the path of, and make pools from. */
const STRUCTURED_DATA = /\.(ya?ml|json|csv)$/;

const USES_VAR_FILE = /decode_tfvars|tfvarsdecode|\.tfvars"/;

const isMatch = (path: string, start: string, suffix: string): boolean =>
  (start === '.' || path.startsWith(start)) && path.endsWith(suffix);

export class DataReads {
  readonly #plain: readonly string[];
  readonly #varFiles: readonly string[];
  /** A changed submodule, or a link into one, stands for every file under it. */
  readonly #submodules: readonly string[];
  readonly #renderings = new Memo<boolean>();

  constructor(
    private readonly repository: Repository,
    private readonly changed: ReadonlySet<string>,
  ) {
    const { revision } = repository;
    this.#plain = [...changed].filter((path) => !kindOf(path));
    this.#varFiles = [...changed].filter((path) => kindOf(path) === 'variables');
    this.#submodules = this.#plain.filter((path) => revision.submoduleOf(revision.resolve(path) ?? path) !== undefined);
  }

  reach(root: string): boolean {
    const { layout, revision } = this.repository;
    const unit = layout.units.get(root);
    // Terragrunt runs in a copy of the module, with the unit's files on top.
    const working = [...new Set([root, unit?.localFolder ?? root])];
    const folders = layout.foldersUnder(root);
    const reads = folders.flatMap((folder) =>
      revision
        .skimsIn(folder)
        .flatMap((skim) => skim.reads)
        .flatMap((read) => (read.from === 'root' ? working : [folder]).map((from) => ({ read, from }))),
    );
    const isComputed = reads.some(({ read }) => read.suffix !== undefined);
    const data = [...this.#plain, ...(isComputed ? this.#varFilesFor(root, folders) : [])];

    if (reads.some(({ read, from }) => this.#isRead(read, from, data))) return true;
    if (isComputed && this.#namesAny(root, folders, data)) return true;
    if (this.#isHandedToRemote(root, folders)) return true;
    return (
      this.#plain.length + this.#varFiles.length > 0 &&
      reads.some(({ read, from }) => read.isTemplate && this.#rendersReads(read, from))
    );
  }

  #isRead({ from, prefix, suffix }: FileRead, folder: string, data: readonly string[]): boolean {
    const start = from === 'anywhere' ? '.' : follow(folder, prefix);
    if (start === undefined) return false;
    if (this.#submodules.some((path) => isUnder(start, path))) return true;
    if (suffix === undefined) return this.changed.has(start);
    const named = suffix.includes('.tf') ? [...this.changed] : data;
    return (
      named.some((path) => isMatch(path, start, suffix)) || this.#submodules.some((path) => isMatch(path, start, ''))
    );
  }

  /** Nearly every root has a computed path, and few can make anything of a var file in HCL. */
  #varFilesFor(root: string, folders: readonly string[]): readonly string[] {
    const { revision } = this.repository;
    const mayDecode = () =>
      folders.some((folder) => revision.mentions(folder, USES_VAR_FILE)) ||
      this.#givenTo(root).some((path) => {
        const source = revision.source(path);
        return source instanceof Source && USES_VAR_FILE.test(source.text);
      });
    return this.#varFiles.length === 0 || mayDecode()
      ? this.#varFiles
      : this.#varFiles.filter((path) => path.endsWith('.json'));
  }

  /** The files outside its folders that give a root its values. */
  #givenTo(root: string): string[] {
    const { environments, layout } = this.repository;
    const varFiles = environments.indexed(root).flatMap((environment) => environment.varFiles);
    return [...new Set(varFiles), ...(layout.units.get(root)?.includedPaths ?? [])];
  }

  /** The computed part of a path may be one that leaves the folder, and that is written somewhere else. */
  #namesAny(root: string, folders: readonly string[], data: readonly string[]): boolean {
    if (data.length === 0) return false;
    const { revision } = this.repository;
    const own = folders.flatMap((folder) => revision.folders.get(folder) ?? []).map(({ path }) => path);
    return [...own, ...this.#givenTo(root)]
      .filter((path) => kindOf(path) !== 'atlantis')
      .flatMap((path) => revision.outline(path).outsidePaths)
      .some(
        ({ afterClimb, suffix }) =>
          data.some((path) => `/${path}`.includes(`/${afterClimb}`) && path.endsWith(suffix)) ||
          this.#submodules.some((path) => `/${path}/`.includes(`/${afterClimb.split('/')[0] ?? ''}/`)),
      );
  }

  /** What a remote module reads is not in the index. */
  #isHandedToRemote(root: string, folders: readonly string[]): boolean {
    const { layout, revision } = this.repository;
    const data = this.#plain.filter((path) => STRUCTURED_DATA.test(path));
    if (data.length === 0) return false;
    const callsRemote = (folder: string) =>
      revision.submoduleOf(folder) !== undefined ||
      revision.skimsIn(folder).some(({ calls }) => calls.some(({ source }) => !source?.startsWith('.')));
    const callers = folders.filter(callsRemote);
    const unit = layout.units.get(root);
    const isRemoteUnit = unit?.source?.kind === 'string' && unit.localFolder === undefined;
    if (callers.length === 0 && !isRemoteUnit) return false;
    const isNear = (path: string) => [root, ...callers].some((folder) => isUnder(path, folder));
    return data.some(isNear) || this.#namesAny(root, folders, data);
  }

  /** Whether a template that a call may render reads files of its own. */
  #rendersReads({ from, prefix, suffix }: FileRead, folder: string): boolean {
    const { revision } = this.repository;
    const written = from === 'anywhere' ? '.' : follow(folder, prefix);
    const start = written === undefined ? undefined : revision.resolve(written);
    if (start === undefined) return false;
    return this.#renderings.get(JSON.stringify([start, suffix]), () => {
      const templates =
        suffix === undefined ? [start] : [...revision.tree.keys()].filter((path) => isMatch(path, start, suffix));
      const reads = (path: string) => {
        const source = kindOf(path) ? undefined : revision.source(path);
        return source instanceof Source && mayReadFiles(source);
      };
      return templates.length > MAX_TEMPLATES || templates.filter(reads).length > 0;
    });
  }
}

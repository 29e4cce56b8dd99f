import type * as Diff from 'diff';
import { groupBy } from '../../grouping.js';
import { Source } from '../../hcl/source.js';
import { lazyPackage, once, oncePer } from '../../lazy.js';
import { folderOf, fileNameOf } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import type { Tree } from '../files/snapshot.js';

const diff = lazyPackage<typeof Diff>('diff');

/** Past this many edits in one file, all of it counts as touched. */
const MAX_EDITS = 2000;

/** Which files and lines differ between the base and the head. */
export class Difference {
  /** Added, altered and removed. */
  readonly paths = new Set<string>();
  readonly base: Revision;
  readonly #touched = new Map<string, ReadonlySet<number> | 'all'>();

  constructor(
    base: Tree,
    readonly head: Revision,
  ) {
    let kept = 0;
    head.tree.forEach((entry, path) => {
      const old = base.get(path);
      if (old) kept++;
      if (old !== entry && (old?.id !== entry.id || old.kind !== entry.kind)) this.paths.add(path);
    });
    if (kept < base.size) for (const path of base.keys()) if (!head.tree.has(path)) this.paths.add(path);
    this.base = head.changedTo(base, this.paths);
  }

  /** The path that a file of the head had in the base, also when it was renamed. */
  formerPath(path: string): string | undefined {
    return this.base.tree.has(path) ? path : this.#renames().get(path);
  }

  /** Whether a source is the head's text of its path: a rule that compares the two sides holds values of both. */
  readonly isOfHead = oncePer(({ path, text }: Source): boolean => {
    const now = this.paths.has(path) ? this.head.source(path) : undefined;
    return !now || (now instanceof Source && now.text === text);
  });

  touches(path: string, line: number, endLine = line): boolean {
    if (!this.paths.has(path)) return false;
    const touched = this.#touched.get(path) ?? this.#touchedLines(path);
    this.#touched.set(path, touched);
    if (touched === 'all') return true;
    for (let at = line; at <= endLine; at++) if (touched.has(at)) return true;
    return false;
  }

  /** An added file is a removed one that has its content; else the only one with its name, or its folder and type. */
  readonly #renames = once(() => {
    const renames = new Map<string, string>();
    const removed = new Set([...this.paths].filter((path) => !this.head.tree.has(path)));
    const added = new Set([...this.paths].filter((path) => !this.base.tree.has(path)));
    const idOf = (path: string) => (this.head.tree.get(path) ?? this.base.tree.get(path))?.id ?? '';
    const likenesses = [
      (path: string) => `${idOf(path)} ${fileNameOf(path)}`,
      idOf,
      fileNameOf,
      (path: string) => `${folderOf(path)} ${path.slice(path.lastIndexOf('.'))}`,
    ];
    for (const [index, likeness] of likenesses.entries()) {
      const candidates = groupBy(removed, likeness);
      for (const path of added) {
        const alike: string[] = candidates.get(likeness(path)) ?? [];
        const former = index < 2 || alike.length === 1 ? alike.shift() : undefined;
        if (former === undefined) continue;
        renames.set(path, former);
        added.delete(path);
        removed.delete(former);
      }
    }
    return renames;
  });

  #touchedLines(path: string): ReadonlySet<number> | 'all' {
    const former = this.formerPath(path);
    const [old, now] = [former === undefined ? undefined : this.base.source(former), this.head.source(path)];
    if (!(old instanceof Source) || !(now instanceof Source)) return 'all';
    // Without spaces, so that `terraform fmt` realigning a block touches none of its other lines.
    const linesOf = ({ text }: Source) => text.replace(/[ \t]+/g, '').split('\n');
    const stretches = diff().diffArrays(linesOf(old), linesOf(now), { maxEditLength: MAX_EDITS });
    if (!stretches) return 'all';

    const touched = new Set<number>();
    let line = 1;
    for (const { added, removed, count } of stretches) {
      if (added) for (let offset = 0; offset < count; offset++) touched.add(line + offset);
      if (!removed) line += count;
    }
    return touched;
  }
}

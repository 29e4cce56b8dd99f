import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { Content, Files, ModuleAnswer, Tree } from './snapshot.js';

/** File contents by path from the top of the repository. */
export type FileContents = Readonly<Record<string, string | Uint8Array>>;

/** Files that are already in memory, and optionally those of the base. Remote modules are left unread. */
export function filesFromText(head: FileContents, base?: FileContents): Files {
  const contents = new Map<string, Content>();
  const modules = new Map<string, ModuleAnswer>();
  const treeOf = (files: FileContents): Tree =>
    new Map(
      Object.entries(files).map(([path, content]) => {
        const id = createHash('sha256').update(content).digest('hex');
        contents.set(id, content);
        return [posix.normalize(path), { id, kind: 'file' }];
      }),
    );
  return {
    snapshot: { head: treeOf(head), base: base && treeOf(base), contents, modules },
    fetch(needs) {
      for (const { key } of needs.modules) modules.set(key, { unavailable: 'it is not in the repository' });
      return Promise.resolve();
    },
  };
}

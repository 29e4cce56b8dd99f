// Files on disk. An entry's id is its absolute path, so that its content can be read on demand and none is kept.
import {
  closeSync,
  constants,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Dirent,
} from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { isSkippedFolder, LIMITS, TOO_LARGE, type Content, type TreeEntry } from '../../../lib/engine.js';

const REASONS = new Map([
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['ENOENT', 'it does not exist'],
  ['ENOTDIR', 'it does not exist'],
  ['EISDIR', 'it is a folder'],
  ['ELOOP', 'its symlinks form a loop'],
  ['ENAMETOOLONG', 'its path is too long'],
]);

/** Completes "it was not read because …", without the absolute path that Node's message holds. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error && 'code' in error && typeof error.code === 'string')) throw error;
  return REASONS.get(error.code) ?? `reading it failed with ${error.code}`;
}

/** The path of `target` from `folder`, with `/`. */
export const pathFrom = (folder: string, target: string): string =>
  relative(folder, target).replaceAll(sep, '/') || '.';

export function isInside(folder: string, target: string): boolean {
  const path = pathFrom(folder, target);
  return path !== '..' && !path.startsWith('../') && !isAbsolute(path);
}

/** The path with its symlinks resolved, if it exists. */
export function realPath(path: string): string | undefined {
  try {
    // Most of those that are asked for are not there, and an error costs far more than a look.
    return existsSync(path) ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}

/** A path that exists and, with its symlinks resolved, stays in the repository and out of `.git`. */
export function contained(top: string, path: string): string | undefined {
  const real = realPath(path);
  return real !== undefined && isInside(top, real) && !pathFrom(top, real).split('/').includes('.git')
    ? real
    : undefined;
}

interface Listing {
  readonly tree: Map<string, TreeEntry>;
  /** The reason for each folder that could not be listed. */
  readonly unreadable: Map<string, string>;
}

/** Every file and symlink under `top`. It asks for no sizes: a `stat` for each file would be most of the cost. */
export function listFolder(top: string): Listing {
  const listing: Listing = { tree: new Map(), unreadable: new Map() };
  const waiting = [''];
  for (const prefix of waiting) {
    const folder = `${top}/${prefix}`;
    let entries: Dirent[];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      listing.unreadable.set(prefix.slice(0, -1) || '.', reasonOf(error));
      continue;
    }
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isFile()) listing.tree.set(prefix + name, { id: folder + name, kind: 'file' });
      else if (entry.isSymbolicLink()) listing.tree.set(prefix + name, { id: folder + name, kind: 'symlink' });
      else if (entry.isDirectory() && !isSkippedFolder(name)) waiting.push(`${prefix}${name}/`);
    }
  }
  return listing;
}

/** A file's bytes, or a symlink's target. */
export function readEntry(path: string): Content {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path).replaceAll(sep, '/');
    if (!stats.isFile()) return { unreadable: 'it is not a regular file' };
    if (stats.size > LIMITS.fileBytes) return TOO_LARGE;
    return readFileSync(path);
  } catch (error) {
    return { unreadable: reasonOf(error) };
  }
}

/** Nearly every file fits, and is then read without asking for its kind and size, which would cost as much again. */
const small = Buffer.allocUnsafeSlow(2 ** 16);

/** `readEntry` for what a listing has shown to be a file. */
export function readListedFile(path: string): Content {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const length = readSync(descriptor, small, 0, small.length, 0);
    if (length === small.length) return readEntry(path);
    const bytes = Buffer.allocUnsafe(length);
    small.copy(bytes);
    return bytes;
  } catch {
    return readEntry(path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

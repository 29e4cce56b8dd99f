// `--base REF`: a commit against the working tree. What is the same on both sides is read from disk, once.
import { lstatSync } from 'node:fs';
import { groupBy, isSkippedFolder, type Content, type TreeEntry } from '../../../lib/engine.js';
import { blobHashes } from './blob-hash.js';
import { readEntry } from './disk.js';
import { readBlobs } from './git-history.js';
import { fieldsOf, kindOfMode, type Git, type GitOutput } from './git.js';
import type { Revisions } from './revisions.js';
import { Submodules } from './submodules.js';

const ABSENT = '000000';
const OBJECT_NAME = /^[0-9a-f]+$/;
const SHA1_LENGTH = 40;

/** The index's files, and the untracked ones that git does not ignore. */
function readListing(top: string, listing: GitOutput) {
  const tracked = new Map<string, TreeEntry>();
  const untracked = new Map<string, TreeEntry>();
  for (const line of fieldsOf(listing)) {
    if (line.startsWith('?')) {
      const path = line.slice(2);
      // A repository inside this one is listed as a folder.
      if (path.endsWith('/') || path.split('/').slice(0, -1).some(isSkippedFolder)) continue;
      const id = `${top}/${path}`;
      untracked.set(path, {
        id,
        kind: lstatSync(id, { throwIfNoEntry: false })?.isSymbolicLink() ? 'symlink' : 'file',
      });
    } else {
      // `TAG MODE HASH STAGE<tab>PATH`. A sparse checkout leaves the files tagged S off the disk.
      const path = line.slice(line.indexOf('\t') + 1);
      const kind = kindOfMode(line.slice(2, 8));
      const isStored = line.startsWith('S') || kind === 'submodule';
      tracked.set(path, { id: isStored ? line.slice(9, line.indexOf(' ', 9)) : `${top}/${path}`, kind });
    }
  }
  return { tracked, untracked };
}

/** Git lists a file here as soon as its timestamp differs from the index's, even if its content is the same. */
function* readDifferences(differences: GitOutput) {
  const fields = fieldsOf(differences);
  for (let at = 0; at < fields.length; at += 2) {
    const [baseMode = '', headMode = '', baseHash = ''] = (fields[at] ?? '').slice(1).split(' ');
    yield { path: fields[at + 1] ?? '', baseMode, headMode, baseHash };
  }
}

/** Git warns of a folder that it cannot list, and goes on. */
const unreadableFolders = ({ stderr }: GitOutput): Map<string, string> =>
  new Map(
    [...stderr.matchAll(/could not open directory '(.*)\/': (.*)/g)].map(([, path = '', cause = '']) => [
      path,
      `git could not open it (${cause})`,
    ]),
  );

/** A file that was only touched, renamed or checked out with CRLF holds a blob of the base: the two get one id. */
function shareIds(
  head: Map<string, TreeEntry>,
  base: Map<string, TreeEntry>,
  paths: Set<string>,
  commit: string,
): void {
  const algorithm = commit.length === SHA1_LENGTH ? 'sha1' : 'sha256';
  const blobs = new Set([...paths].flatMap((path) => base.get(path)?.id ?? []));
  if (blobs.size === 0) return;
  const idOfBlob = new Map<string, string>();
  for (const path of paths) {
    const entry = head.get(path);
    if (!entry || OBJECT_NAME.test(entry.id)) continue;
    const blob = blobHashes(readEntry(entry.id), algorithm).find((hash) => blobs.has(hash));
    if (blob === undefined) continue;
    const id = idOfBlob.get(blob) ?? entry.id;
    idOfBlob.set(blob, id);
    head.set(path, { ...entry, id });
  }
  for (const path of paths) {
    const entry = base.get(path);
    if (entry) base.set(path, { ...entry, id: idOfBlob.get(entry.id) ?? entry.id });
  }
}

export async function compareWithCommit(git: Git, top: string, commit: string): Promise<Revisions> {
  const [listing, differences] = await Promise.all([
    git.run(['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard']),
    git.run(['diff-index', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=dirty', commit, '--']),
  ]);
  const { tracked: head, untracked } = readListing(top, listing);
  const base = new Map(head);
  const submodules = new Submodules(top);
  const touched = new Set(untracked.keys());

  for (const { path, baseMode, headMode, baseHash } of readDifferences(differences)) {
    touched.add(path);
    if (baseMode === ABSENT) base.delete(path);
    else base.set(path, { id: baseHash, kind: kindOfMode(baseMode) });
    const entry = head.get(path);
    if (!entry || headMode === ABSENT) head.delete(path);
    else if (entry.kind === 'submodule')
      head.set(path, { ...entry, id: (await submodules.checkedOut(path)) ?? entry.id });
    else head.set(path, { ...entry, kind: kindOfMode(headMode) });
  }
  for (const [path, entry] of untracked) head.set(path, entry);
  shareIds(head, base, touched, commit);

  return { head, base, unreadable: unreadableFolders(listing), stored: blobStore(git, submodules) };
}

/** Reads contents by their hashes, from the repository or from one of its submodules. */
export function blobStore(git: Git, submodules: Submodules): NonNullable<Revisions['stored']> {
  const read = async (ids: readonly string[]): Promise<Map<string, Content>> => {
    const byHolder = groupBy(ids, (id) => submodules.holderOf(id) ?? git);
    const batches = await Promise.all([...byHolder].map(([holder, hashes]) => readBlobs(holder, hashes)));
    return new Map(batches.flatMap((blobs) => [...blobs]));
  };
  return { has: (id) => OBJECT_NAME.test(id), read, submodules };
}

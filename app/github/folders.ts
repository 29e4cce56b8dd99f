// Git's folders, each with what lies directly in it, and the two ways to ask GitHub for them.
import { createHash } from 'node:crypto';
import { hasStatus } from './errors.js';
import type { QueryPolicy } from './query-policy.js';
import { fullName, queryRepository, type GithubRepository } from './repository.js';

export const FILE_MODES = { folder: 0o40000, symlink: 0o120000, submodule: 0o160000 };
const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';

export type FolderEntry = readonly [name: string, mode: number, id: string, size: number];

export interface Folder {
  readonly id: string;
  readonly entries: readonly FolderEntry[];
}

interface TreeNode {
  readonly oid?: string;
  readonly entries?: readonly { name: string; mode: number; oid: string; size: number }[] | null;
}

interface Listing {
  readonly sha: string;
  readonly truncated: boolean;
  readonly tree: readonly { path: string; mode: string; sha: string; size?: number }[];
}

/** A folder's id is the hash of its entries, so it tells whether GitHub left any out. */
function isWhole({ id, entries }: Folder): boolean {
  const sortKey = ([name, mode]: FolderEntry) => (mode === FILE_MODES.folder ? `${name}/` : name);
  const bytes = Buffer.concat(
    entries
      .toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))
      .flatMap(([name, mode, entryId]) => [Buffer.from(`${mode.toString(8)} ${name}\0`), Buffer.from(entryId, 'hex')]),
  );
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`tree ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

/** In one request, a commit's top folder and all below it. Past GitHub's limit, only those that came whole. */
export async function listCommit(
  repository: GithubRepository,
  sha: string,
): Promise<{ top: Folder | undefined; below: Folder[] }> {
  const listing = await list(repository, sha, true);
  const { top, below } = foldersIn(listing);
  return listing.truncated ? { top: undefined, below: below.filter(isWhole) } : { top, below };
}

/** In one query, the folders that these ids or `COMMIT:PATH` name. Undefined for what is no folder. */
export async function queryFolders(
  repository: GithubRepository,
  expressions: readonly string[],
  policy: QueryPolicy['options'],
): Promise<(Folder | undefined)[]> {
  const fields = expressions.map(
    (each, index) =>
      `f${index}: object(expression: ${JSON.stringify(each)}) { ... on Tree { oid entries { name mode oid size } } }`,
  );
  const nodes = await queryRepository<Record<string, TreeNode | null>>(repository, fields.join('\n'), {}, policy);
  return Promise.all(
    expressions.map(async (_, index) => {
      const { oid: id, entries } = nodes[`f${index}`] ?? {};
      if (id === undefined) return undefined;
      const folder = {
        id,
        entries: (entries ?? []).map(({ name, mode, oid, size }) => [name, mode, oid, size] as const),
      };
      return isWhole(folder) ? folder : fetchFolder(repository, id);
    }),
  );
}

/** One folder, by its own id or its commit's. */
export async function fetchFolder(repository: GithubRepository, id: string): Promise<Folder> {
  const listing = await list(repository, id, false);
  if (listing.truncated) throw new Error(`A folder of ${fullName(repository)} has more entries than GitHub can list.`);
  return foldersIn(listing).top;
}

async function list({ octokit, owner, repo }: GithubRepository, sha: string, isRecursive: boolean): Promise<Listing> {
  try {
    return (await octokit.rest.git.getTree({ owner, repo, tree_sha: sha, ...(isRecursive && { recursive: '1' }) }))
      .data;
  } catch (error) {
    // GitHub does not find the tree of a commit without files, which many repositories start with.
    if (!hasStatus(error, 404)) throw error;
    const id =
      sha === EMPTY_TREE ? sha : (await octokit.rest.git.getCommit({ owner, repo, commit_sha: sha })).data.tree.sha;
    if (id !== EMPTY_TREE) throw error;
    return { sha: id, truncated: false, tree: [] };
  }
}

function foldersIn({ sha, tree }: Listing): { top: Folder; below: Folder[] } {
  const top = { id: sha, entries: new Array<FolderEntry>() };
  const folders = tree.filter(({ mode }) => Number.parseInt(mode, 8) === FILE_MODES.folder);
  const below = new Map(folders.map(({ path, sha: id }) => [path, { id, entries: new Array<FolderEntry>() }]));
  for (const { path, mode, sha: id, size = 0 } of tree) {
    const slash = path.lastIndexOf('/');
    const folder = slash < 0 ? top : below.get(path.slice(0, slash));
    folder?.entries.push([path.slice(slash + 1), Number.parseInt(mode, 8), id, size]);
  }
  return { top, below: [...below.values()] };
}

import { createHash } from 'node:crypto';
import { LIMITS, type Content, type TreeEntry } from '../../lib/engine.js';
import type { CacheById } from './cache.js';
import { inParts, type QueryPolicy } from './query-policy.js';
import { queryRepository, type GithubRepository } from './repository.js';

/** GraphQL cuts a text here. */
const MAX_TEXT_BYTES = 512_000;
/** A query must end within GitHub's 10 s. */
const BATCH = { blobs: 200, bytes: 2_000_000 };

type BlobEntry = Pick<TreeEntry, 'id' | 'size'>;

/** The content of each blob by its id: from the cache, else in batches, else one by one. */
export async function fetchBlobs(
  repository: GithubRepository,
  entries: readonly BlobEntry[],
  cache: CacheById<Content>,
): Promise<Map<string, Content>> {
  const contents = new Map<string, Content>();
  const small: BlobEntry[] = [];
  const large: BlobEntry[] = [];
  for (const entry of entries) {
    const cached = cache.get(entry.id);
    if (cached !== undefined) contents.set(entry.id, cached);
    else ((entry.size ?? 0) > MAX_TEXT_BYTES ? large : small).push(entry);
  }

  const keep = async (entry: BlobEntry, text?: string | null): Promise<void> => {
    const content = await exactContent(repository, entry, text);
    cache.set(entry.id, content);
    contents.set(entry.id, content);
  };
  const readBatch = async (batch: readonly BlobEntry[], policy: QueryPolicy['options']): Promise<void> => {
    const fields = batch.map(({ id }, index) => `b${index}: object(oid: "${id}") { ... on Blob { text } }`);
    const blobs = await queryRepository<Record<string, { text?: string | null } | null>>(
      repository,
      fields.join('\n'),
      {},
      policy,
    );
    await Promise.all(batch.map((entry, index) => keep(entry, blobs[`b${index}`]?.text)));
  };
  await Promise.all([
    ...batches(small).map((batch) => inParts(batch, readBatch)),
    ...large.map((entry) => keep(entry)),
  ]);
  return contents;
}

/** GraphQL's `text` may be cut, missing or converted from another encoding. Unless it has the blob's id, REST is asked. */
export async function exactContent(
  { octokit, owner, repo }: GithubRepository,
  { id, size = 0 }: BlobEntry,
  text: string | null | undefined,
): Promise<Content> {
  if (typeof text === 'string' && hasBlobId(text, id)) return text;
  if (size > LIMITS.fileBytes) return { unreadable: `it is larger than ${LIMITS.fileBytes / 1024 / 1024} MB` };
  const { data } = await octokit.rest.git.getBlob({ owner, repo, file_sha: id });
  // A copy, since a small Buffer would take its whole pool along to a worker thread.
  return new Uint8Array(Buffer.from(data.content, 'base64'));
}

function hasBlobId(text: string, id: string): boolean {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
  return (
    hash
      .update(`blob ${Buffer.byteLength(text)}\0`)
      .update(text)
      .digest('hex') === id
  );
}

function batches(entries: readonly BlobEntry[]): BlobEntry[][] {
  const all: BlobEntry[][] = [];
  let bytes = 0;
  for (const entry of entries) {
    const last = all.at(-1);
    bytes += entry.size ?? 0;
    if (last && last.length < BATCH.blobs && bytes <= BATCH.bytes) {
      last.push(entry);
    } else {
      all.push([entry]);
      bytes = entry.size ?? 0;
    }
  }
  return all;
}

import { GitHubError, TooHeavy } from './errors.js';
import { queryRepository, type OwnRepository, type GithubRepository } from './repository.js';

export interface Pull {
  readonly number: number;
  readonly isOpen: boolean;
  readonly headSha: string;
  readonly baseRef: string;
  /** The base branch's tip. */
  readonly baseSha: string;
}

/** One of this app's own reviews or inline comments. */
export interface Post {
  readonly id: number;
  readonly body: string;
}

export interface InlinePost extends Post {
  /** The lines of the head that it is on. Undefined once a push has changed them. */
  readonly lines: { readonly file: string; readonly line: number; readonly endLine: number } | undefined;
}

/** What this app has said on a pull request, oldest first. Replies and other people's posts are left out. */
export interface Conversation {
  readonly reviews: readonly Post[];
  readonly comments: readonly InlinePost[];
}

export interface PullState {
  readonly pull: Pull;
  readonly conversation: Conversation;
  /** The open pull requests that were updated last. */
  readonly recent: readonly Pull[];
}

interface PullNode {
  readonly number: number;
  readonly state: string;
  readonly headRefOid: string;
  readonly baseRefName: string;
  readonly baseRefOid: string;
  readonly baseRef: { readonly target: { readonly oid: string } | null } | null;
}

interface PostNode {
  readonly fullDatabaseId: string;
  readonly body: string;
  readonly viewerDidAuthor: boolean;
  readonly author: { readonly __typename: string; readonly login: string } | null;
}

interface ThreadNode {
  readonly path: string;
  readonly line: number | null;
  readonly startLine: number | null;
  readonly isOutdated: boolean;
  readonly comments: { readonly nodes: readonly (PostNode | null)[] };
}

interface Page<T> {
  readonly nodes: readonly (T | null)[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

interface RecentPulls {
  readonly pullRequests: { readonly nodes: readonly (PullNode | null)[] };
}

export interface StateNode extends RecentPulls {
  readonly pullRequest:
    (PullNode & { readonly reviews: Page<PostNode>; readonly reviewThreads: Page<ThreadNode> }) | null;
}

/** Posts in one query: as many as GitHub allows, or few where it finds that too heavy. */
const PAGE_SIZES = { full: 100, light: 10 };

const PULL = 'number state headRefOid baseRefName baseRefOid baseRef { target { oid } }';
const RECENT = `pullRequests(states: OPEN, first: 100, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { ${PULL} } }`;
const POST = 'fullDatabaseId body viewerDidAuthor author { __typename login }';
const LISTS = {
  reviews: POST,
  reviewThreads: `path line startLine isOutdated comments(first: 1) { nodes { ${POST} } }`,
};

const page = (list: keyof typeof LISTS, size: number, after = 'null'): string =>
  `${list}(first: ${size}, after: ${after}) { nodes { ${LISTS[list]} } pageInfo { hasNextPage endCursor } }`;

const present = <T>(nodes: readonly (T | null)[]): T[] => nodes.filter((node) => node !== null);

const toPull = (node: PullNode): Pull => ({
  number: node.number,
  isOpen: node.state === 'OPEN',
  headSha: node.headRefOid,
  baseRef: node.baseRefName,
  baseSha: node.baseRef?.target?.oid ?? node.baseRefOid,
});

/** Of a repository, in a query with the variable `$number`. */
export const stateFields = (size = PAGE_SIZES.full): string =>
  `pullRequest(number: $number) { ${PULL} ${page('reviews', size)} ${page('reviewThreads', size)} } ${RECENT}`;

/** One request, unless the conversation has more than a hundred threads or reviews. */
export async function readPullState(repository: OwnRepository, number: number): Promise<PullState> {
  const read = async (size: number) => {
    const node = await queryRepository<StateNode>(
      repository,
      stateFields(size),
      { number: ['Int!', number] },
      policyFor(size),
    );
    return stateIn(repository, number, node, size);
  };
  return read(PAGE_SIZES.full).catch((error: unknown) => {
    if (!(error instanceof TooHeavy)) throw error;
    return read(PAGE_SIZES.light);
  });
}

const policyFor = (size: number) => (size === PAGE_SIZES.full ? ({ fallsBack: 'when-too-heavy' } as const) : {});

/** The state in an answer to `stateFields`, with the further pages of its conversation. */
export async function stateIn(
  repository: OwnRepository,
  number: number,
  { pullRequest, pullRequests }: StateNode,
  size = PAGE_SIZES.full,
): Promise<PullState> {
  if (!pullRequest) throw new GitHubError(`GitHub has no pull request ${number}.`, 404);

  const whole = async <T>(list: keyof typeof LISTS, first: Page<T>): Promise<T[]> => {
    const nodes = present(first.nodes);
    for (let { pageInfo } = first; pageInfo.hasNextPage;) {
      const next = await queryRepository<{ pullRequest: { list: Page<T> } }>(
        repository,
        `pullRequest(number: ${number}) { list: ${page(list, size, '$after')} }`,
        { after: ['String', pageInfo.endCursor] },
        policyFor(size),
      );
      nodes.push(...present(next.pullRequest.list.nodes));
      pageInfo = next.pullRequest.list.pageInfo;
    }
    return nodes;
  };
  const [reviews, threads] = await Promise.all([
    whole('reviews', pullRequest.reviews),
    whole('reviewThreads', pullRequest.reviewThreads),
  ]);

  const ownPosts = await ownPostFinder(repository, [
    ...reviews,
    ...threads.flatMap(({ comments }) => present(comments.nodes)),
  ]);
  const ownComments = (thread: ThreadNode): InlinePost[] =>
    ownPosts(present(thread.comments.nodes)).map((post) => ({ ...post, lines: linesOf(thread) }));

  return {
    pull: toPull(pullRequest),
    conversation: { reviews: ownPosts(reviews), comments: threads.flatMap(ownComments) },
    recent: present(pullRequests.nodes).map(toPull),
  };
}

/**
 * Anybody can copy a marker, so only GitHub's word on the author counts. It does not promise that an app is the
 * viewer of its own posts, so the login is asked for when a bot's post says otherwise.
 */
async function ownPostFinder({ appSlug }: OwnRepository, all: readonly PostNode[]) {
  const isByBot = ({ author }: PostNode) => author?.__typename === 'Bot';
  const slug = all.some((node) => isByBot(node) && !node.viewerDidAuthor) ? await appSlug() : undefined;
  return (nodes: readonly PostNode[]): Post[] =>
    nodes
      .filter((node) => node.viewerDidAuthor || (isByBot(node) && node.author?.login === slug))
      .map(({ fullDatabaseId, body }) => ({ id: Number(fullDatabaseId), body }));
}

const linesOf = ({ path, line, startLine, isOutdated }: ThreadNode): InlinePost['lines'] =>
  isOutdated || line === null ? undefined : { file: path, line: startLine ?? line, endLine: line };

export async function readRecentPulls(repository: GithubRepository): Promise<Pull[]> {
  const { pullRequests } = await queryRepository<RecentPulls>(repository, RECENT);
  return present(pullRequests.nodes).map(toPull);
}

export async function readPulls(repository: GithubRepository, numbers: readonly number[]): Promise<Pull[]> {
  if (numbers.length === 0) return [];
  const fields = numbers.map((number) => `p${number}: pullRequest(number: ${number}) { ${PULL} }`);
  const nodes = await queryRepository<Record<string, PullNode | null>>(repository, fields.join('\n'));
  return present(Object.values(nodes)).map(toPull);
}

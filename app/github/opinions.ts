// People's reviews of a pull request. Only GraphQL tells who has edited one.
import { GitHubError } from './errors.js';
import { queryRepository, type GithubRepository } from './repository.js';

export interface Opinion {
  readonly id: number;
  readonly login: string;
  readonly state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED';
  readonly body: string;
  /** Undefined once GitHub no longer has the commit. */
  readonly sha: string | undefined;
  /** In epoch ms. */
  readonly submittedAt: number;
  readonly isByAuthor: boolean;
  /** Anyone with write access can edit a review, which keeps its reviewer's name. */
  readonly isEditedByOther: boolean;
}

type Actor = { readonly __typename: string; readonly login: string } | null;

interface ReviewNode {
  readonly fullDatabaseId: string;
  readonly state: Opinion['state'];
  readonly body: string;
  readonly submittedAt: string;
  readonly author: Actor;
  readonly commit: { readonly oid: string } | null;
  readonly lastEditedAt: string | null;
  readonly editor: Actor;
  readonly userContentEdits: {
    readonly nodes: readonly ({ readonly editor: Actor } | null)[];
    readonly pageInfo: { readonly hasNextPage: boolean };
  } | null;
}

interface PullNode {
  readonly author: Actor;
  readonly reviews: {
    readonly nodes: readonly (ReviewNode | null)[];
    readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
  };
}

const ACTOR = '{ __typename login }';
const FIELDS = `pullRequest(number: $number) {
  author ${ACTOR}
  reviews(first: 100, after: $after, states: [APPROVED, CHANGES_REQUESTED, COMMENTED, DISMISSED]) {
    nodes {
      fullDatabaseId state body submittedAt author ${ACTOR} commit { oid } lastEditedAt editor ${ACTOR}
      userContentEdits(first: 20) { nodes { editor ${ACTOR} } pageInfo { hasNextPage } }
    }
    pageInfo { hasNextPage endCursor }
  }
}`;

/** An app can have the same login as a person. */
const personIn = (actor: Actor | undefined): string | undefined =>
  actor?.__typename === 'User' ? actor.login : undefined;

/** Oldest first, without those of apps and of deleted accounts. */
export async function readOpinions(repository: GithubRepository, number: number): Promise<Opinion[]> {
  const opinions: Opinion[] = [];
  for (let after: string | null = null; ;) {
    const { author, reviews }: PullNode = await readPage(repository, number, after);
    opinions.push(...reviews.nodes.flatMap((node) => (node && opinionIn(node, personIn(author))) ?? []));
    if (!reviews.pageInfo.hasNextPage) return opinions;
    after = reviews.pageInfo.endCursor;
  }
}

async function readPage(repository: GithubRepository, number: number, after: string | null): Promise<PullNode> {
  const variables = { number: ['Int!', number], after: ['String', after] } as const;
  const { pullRequest } = await queryRepository<{ pullRequest: PullNode | null }>(repository, FIELDS, variables);
  if (!pullRequest) throw new GitHubError(`GitHub has no pull request ${number}.`, 404);
  return pullRequest;
}

function opinionIn(node: ReviewNode, pullAuthor: string | undefined): Opinion | undefined {
  const { state, body, lastEditedAt, editor, userContentEdits: edits } = node;
  const login = personIn(node.author);
  if (login === undefined) return undefined;
  const editors = [...(lastEditedAt ? [editor] : []), ...(edits?.nodes.map((edit) => edit?.editor) ?? [])];
  return {
    id: Number(node.fullDatabaseId),
    login,
    state,
    body,
    sha: node.commit?.oid,
    submittedAt: Date.parse(node.submittedAt),
    isByAuthor: login === pullAuthor,
    isEditedByOther: edits?.pageInfo.hasNextPage === true || editors.some((each) => personIn(each) !== login),
  };
}

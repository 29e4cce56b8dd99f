// Queries run against GitHub's published schema, so a field that does not exist there fails here too.
import { readFileSync } from 'node:fs';
import { buildSchema, execute, parse, validate, type GraphQLSchema } from 'graphql';
import type { Call } from './http.js';
import type { Comment, Pull, Repository, Review } from './model.js';

const SCHEMA_FILE = new URL('../../../node_modules/@octokit/graphql-schema/schema.graphql', import.meta.url);
const MAX_TEXT_BYTES = 512_000;

let schema: GraphQLSchema | undefined;

/** It takes a second, which must not count against a request's time. */
export const loadSchema = () => (schema ??= buildSchema(readFileSync(SCHEMA_FILE, 'utf8'), { assumeValid: true }));

/** Validating takes most of an answer's time, and the bot has few queries. */
const validQueries = new Set<string>();

async function run(query: string, variableValues: Record<string, unknown>, rootValue: object) {
  const [schema, document] = [loadSchema(), parse(query)];
  const errors = validQueries.has(query) ? [] : validate(schema, document);
  if (errors.length > 0) return { data: undefined, errors };
  validQueries.add(query);
  return execute({ schema, document, variableValues, rootValue });
}

class NotFound extends Error {}

function existing<T>(value: T | undefined): T {
  if (value === undefined) throw new NotFound('Could not resolve it.');
  return value;
}

const connection =
  <T>(items: T[], toNode: (item: T) => object) =>
  ({ first, after }: { first: number; after?: string }) => {
    const start = Number(after ?? 0);
    const end = start + first;
    return {
      nodes: items.slice(start, end).map(toNode),
      pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
    };
  };

const postNode = ({ id, body, isOurs }: Review) => ({ fullDatabaseId: String(id), body, viewerDidAuthor: isOurs });

function threadNode(pull: Pull, comment: Comment) {
  const line = pull.follow(comment, comment.line);
  const startLine = comment.startLine === undefined ? null : pull.follow(comment, comment.startLine);
  const replies = comment.replies.map((body) => ({ id: 0, body, isOurs: false }));
  return {
    path: comment.path,
    line,
    startLine,
    isOutdated: line === null,
    comments: connection([comment, ...replies], postNode),
  };
}

const pullNode = (pull: Pull) => ({
  number: pull.number,
  state: pull.isOpen ? 'OPEN' : 'CLOSED',
  updatedAt: pull.updatedAt.toISOString(),
  headRefOid: pull.head.sha,
  baseRefName: pull.baseRef,
  baseRefOid: pull.base.sha,
  baseRef: { target: { __typename: 'Commit', oid: pull.base.sha } },
  reviews: connection(pull.reviews, postNode),
  reviewThreads: connection(pull.comments, (comment) => threadNode(pull, comment)),
});

function objectNode(repository: Repository, expression: string) {
  const [ref, path] = expression.split(':');
  const commit = repository.resolve(ref);
  if (commit && path === undefined) {
    const target = { __typename: 'Commit', oid: commit.sha };
    return repository.tags.has(ref.replace('refs/tags/', ''))
      ? { __typename: 'Tag', oid: '7'.repeat(40), target }
      : target;
  }
  const oid = commit?.files.get(path)?.sha ?? expression;
  const data = repository.blobs.get(oid);
  if (!data) return null;
  const text = data.includes(0) ? null : data.subarray(0, MAX_TEXT_BYTES).toString();
  return { __typename: 'Blob', oid, byteSize: data.length, text };
}

function repositoryNode(repository: Repository) {
  const open = repository.pulls.filter(({ isOpen }) => isOpen).reverse();
  return {
    __typename: 'Repository',
    isPrivate: repository.isPrivate,
    object: ({ expression, oid }) => objectNode(repository, expression ?? oid),
    pullRequest: ({ number }) => pullNode(existing(repository.pulls[number - 1])),
    pullRequests: connection(
      open.sort((a, b) => Number(b.updatedAt) - Number(a.updatedAt)),
      pullNode,
    ),
  };
}

/** `visible` are the repositories that the caller's token reaches. */
export async function answerQuery({ query, body }: Call, visible: Repository[]) {
  const rootValue = {
    repository: ({ owner, name }) =>
      repositoryNode(
        existing(visible.find((each) => each.owner === owner.toLowerCase() && each.name === name.toLowerCase())),
      ),
    nodes: ({ ids }) =>
      ids.map(async (id: string) => repositoryNode(existing(visible.find((each) => `R_${each.id}` === id)))),
  };
  const { data, errors } = await run(query, body.variables, rootValue);
  const typeOf = ({ originalError }: { originalError?: Error }) =>
    originalError instanceof NotFound ? 'NOT_FOUND' : 'INVALID';
  return { data, errors: errors?.map((error) => ({ type: typeOf(error), message: error.message })) };
}

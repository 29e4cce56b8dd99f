import type { Installation } from './model.js';

/** A request as the fake sees it. */
export interface Call {
  method: string;
  /** Without the base path or the query. */
  path: string;
  url: URL;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each route checks its own
  body: any;
  /** Undefined when the app itself asks. */
  installation?: Installation;
  isWrite: boolean;
  /** The text of a GraphQL request, else empty. */
  query: string;
  at: number;
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, 'Not Found');
  return value;
}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Refusal(422, message);
}

export const json = (body: unknown, status = 200, headers = {}) => Response.json(body, { status, headers });

/** One page of `items`, with a link to the next. */
export function paged<T>({ url }: Call, items: T[], wrap = (page: T[]): unknown => page) {
  const size = Number(url.searchParams.get('per_page') ?? 30);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return json(wrap(items.slice((page - 1) * size, page * size)), 200, headers);
}

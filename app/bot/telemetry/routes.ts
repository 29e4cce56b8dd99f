import type { IncomingMessage, ServerResponse } from 'node:http';
import type { JobQueue } from '../queue/queue.js';
import type { Metrics } from './metrics.js';

/** Resolves to whether it answered the request. */
export type Routes = (request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

/** Readiness does not depend on GitHub: during its outage, deliveries should still be taken. */
export function statusRoutes(queue: Pick<JobQueue, 'isReachable'>, metrics: Metrics): Routes {
  return async ({ method, url = '' }, response) => {
    const answer = (status: number, text: string, contentType = 'text/plain') => {
      response.writeHead(status, { 'content-type': contentType, 'cache-control': 'no-store' }).end(text);
      return true;
    };
    if (method !== 'GET' && method !== 'HEAD') return false;

    switch (url.split('?')[0]) {
      case '/healthz':
        return answer(200, 'ok\n');
      case '/readyz':
        return (await queue.isReachable()) ? answer(200, 'ok\n') : answer(503, 'The queue is not reachable.\n');
      case '/metrics': {
        const { text, contentType } = await metrics.render();
        return answer(200, text, contentType);
      }
      default:
        return false;
    }
  };
}

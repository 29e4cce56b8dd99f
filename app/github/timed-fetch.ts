/**
 * A fetch that has the whole body within the time, or fails. Octokit would take a body that breaks off
 * for an empty one.
 */
export function timedFetch(send: typeof fetch, timeoutMs: number): typeof fetch {
  return async (url, init = {}) => {
    const controller = new AbortController();
    const abort = (): void => {
      controller.abort(init.signal?.reason);
    };
    const timer = setTimeout(() => {
      controller.abort(new Error(`It took more than ${timeoutMs / 1000} s`));
    }, timeoutMs);
    init.signal?.addEventListener('abort', abort);

    try {
      init.signal?.throwIfAborted();
      const response = await send(url, { ...init, signal: controller.signal });
      const body = await response.arrayBuffer();
      const { status, statusText, headers } = response;
      const whole = new Response(body.byteLength > 0 ? body : null, { status, statusText, headers });
      // Octokit's pagination parses it.
      return Object.defineProperty(whole, 'url', { value: response.url || new Request(url).url });
    } finally {
      clearTimeout(timer);
      init.signal?.removeEventListener('abort', abort);
    }
  };
}

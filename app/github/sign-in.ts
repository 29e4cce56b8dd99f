import { createAppAuth } from '@octokit/auth-app';
import type { Octokit } from '@octokit/rest';

interface AppKey {
  readonly appId: number;
  readonly privateKey: string;
}

/** Makes the tokens that requests carry. */
export class SignIn {
  /** How far GitHub's clock is ahead of ours. It refuses the app's token if they differ by half a minute. */
  #skewSeconds = 0;

  constructor(private readonly key: AppKey) {}

  /** A fetch that takes GitHub's time from each refusal, so that the next token is dated by it. */
  watchingClock(send: typeof fetch): typeof fetch {
    return async (url, init) => {
      const response = await send(url, init);
      const theirs = Date.parse(response.headers.get('date') ?? '');
      if (response.status === 401 && theirs) this.#skewSeconds = Math.round((theirs - Date.now()) / 1000);
      return response;
    };
  }

  readonly appToken = async (): Promise<string> => {
    const auth = createAppAuth({ ...this.key, timeDifference: this.#skewSeconds });
    return (await auth({ type: 'app' })).token;
  };

  /** One installation's token, asked for with `app` and kept until it expires or `refresh` is set. */
  installationToken(installationId: number, app: Octokit): (refresh: boolean) => Promise<string> {
    const auth = createAppAuth({ ...this.key, request: app.request });
    return async (refresh) => (await auth({ type: 'installation', installationId, refresh })).token;
  }
}

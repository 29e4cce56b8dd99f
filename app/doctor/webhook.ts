// Where GitHub sends webhooks, and how they were answered.
import { code, counted, distinct } from '../../lib/engine.js';
import type { BotOptions } from '../bot/options/options.js';
import type { GitHub } from '../github/client.js';
import { hasStatus } from '../github/errors.js';
import { failed, note, ok, type Diagnosis } from './diagnosis.js';

const SET_ADDRESS = `In the App's settings, make the webhook active and set its URL to the bot's public address, ending in WEBHOOK_PATH (/api/github/webhooks by default).`;

export async function examineWebhook({ app }: GitHub, options: BotOptions): Promise<Diagnosis[]> {
  const url = await app.request('GET /app/hook/config').then(
    ({ data }) => data.url ?? '',
    (error: unknown) => {
      if (hasStatus(error, 404)) return '';
      throw error;
    },
  );
  if (!URL.canParse(url)) return [failed('The App has no webhook.', SET_ADDRESS)];
  // The rest of an address can be a secret, as a relay's channel is.
  const { origin, hostname, pathname } = new URL(url);
  if (hostname.endsWith('.invalid')) return [failed(`Its address is still the placeholder ${origin}.`, SET_ADDRESS)];
  if (pathname === options.webhookPath || url === options.webhookRelay) return [ok(`GitHub sends to ${origin}.`)];
  return [
    note(
      `GitHub sends to ${origin}, but not to the path ${code(options.webhookPath)}.`,
      "Unless a proxy rewrites the path, correct the URL in the App's settings, or WEBHOOK_PATH.",
    ),
  ];
}

function adviceFor(status: number): string {
  if (status === 400) return "Give the running bot the WEBHOOK_SECRET that is in the App's settings.";
  if (status === 401 || status === 403) return 'Let GitHub through whatever stands in front of the bot.';
  if (status >= 300 && status < 500) return "Make the webhook's URL lead straight to the bot's WEBHOOK_PATH.";
  if (status === 503) return "See the bot's /readyz and its log: it may be stopped, without Redis, or its queue full.";
  if (status === 500) return "See the bot's log at that time.";
  return "Check that the bot runs, and that GitHub can reach the webhook's URL with a valid certificate within 10 s.";
}

/** The newest delivery tells how things stand. Earlier failures are a note. */
export async function examineDeliveries({ app }: GitHub): Promise<Diagnosis[]> {
  const { data } = await app.request('GET /app/hook/deliveries', { per_page: 100 });
  // Newest first, so a redelivery stands for the attempts before it.
  const deliveries = distinct(data, ({ guid }) => guid);
  const [newest] = deliveries;
  if (!newest)
    return [note('GitHub lists none.', 'Push to a pull request where the App is installed, and look again.')];

  const failures = deliveries.filter(({ status_code }) => status_code < 200 || status_code >= 300);
  const [last] = failures;
  if (!last)
    return [
      ok(`${counted(deliveries.length, 'recent attempt')}, none failed. The newest was at ${newest.delivered_at}.`),
    ];
  const answer = last.status_code === 0 ? 'no answer' : `status ${last.status_code}`;
  const text = `${failures.length} of the last ${deliveries.length} failed, the latest at ${last.delivered_at} with ${answer}.`;
  const advice = adviceFor(last.status_code);
  return last === newest
    ? [failed(text, `${advice} Then redeliver it, under "Advanced" in the App's settings.`)]
    : [note(`${text} The newest arrived.`, `Only if it goes on: ${advice}`)];
}

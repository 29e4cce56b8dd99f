import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { LevelWithSilent } from 'pino';
import { type Credentials, hasCredentials, readCredentials } from './credentials.js';
import { type EnvVars, EnvReader } from './env-reader.js';

export interface LogOptions {
  readonly level: LevelWithSilent;
  readonly format: 'json' | 'pretty';
  readonly hasLevelNames: boolean;
  readonly messageKey: string;
}

export interface ProxyOptions {
  readonly httpProxy: string;
  readonly httpsProxy: string;
  readonly noProxy: string;
}

interface CommonOptions {
  readonly host: string;
  readonly port: number;
  readonly webhookPath: string;
  /** A smee channel to take deliveries from. */
  readonly webhookRelay: string | undefined;
  readonly apiUrl: string;
  readonly proxy: ProxyOptions | undefined;
  readonly log: LogOptions;
  /** About settings that are valid, but will not do what whoever set them expects. */
  readonly warnings: readonly string[];
}

/** There is no App yet: serve the page that registers one. */
export interface SetupOptions extends CommonOptions {
  readonly mode: 'setup';
  readonly publicWebhookUrl: string | undefined;
  readonly createsRelay: boolean;
}

export interface BotOptions extends CommonOptions, Credentials {
  readonly mode: 'bot';
  readonly role: 'all' | 'receiver' | 'worker';
  readonly redisUrl: string | undefined;
  readonly redisPrefix: string;
  readonly failureConclusion: 'failure' | 'neutral';
  readonly concurrency: number;
  readonly installationConcurrency: number;
  readonly queueLimit: number;
  readonly leaseMs: number;
  readonly threads: number;
  readonly checkTimeMs: number;
  readonly checkMemoryMb: number;
  readonly cacheBytes: number;
  /** 0 turns the sweep off. */
  readonly sweepIntervalMs: number;
  readonly shutdownMs: number;
}

const LOOPBACK = ['localhost', '127.0.0.1', '::1'];
const WEB = ['https', 'http'];

/** Throws a `SettingsError` that lists every setting that is missing or malformed. */
export function readOptions(env: EnvVars): SetupOptions | BotOptions {
  const variables = new EnvReader(env);
  const isProduction = variables.text('NODE_ENV') === 'production';
  const common = readCommon(variables, isProduction);
  if (!isProduction && !hasCredentials(variables)) {
    const setup = readSetup(variables, common);
    variables.throwProblems();
    return setup;
  }

  const credentials = readCredentials(variables);
  const tuning = readTuning(variables);
  variables.throwProblems();
  if (!credentials) throw new Error('The credentials were refused without a complaint.');
  return { mode: 'bot', ...common, ...credentials, ...tuning };
}

function readCommon(variables: EnvReader, isProduction: boolean): CommonOptions {
  variables.valid('NODE_EXTRA_CA_CERTS', 'the path of a readable file of PEM certificates', holdsCertificate);
  const isPath = (text: string) => /^\/[^\s?#]*$/.test(text);
  return {
    host: variables.valid('HOST', 'a host name or address', (text) => /^[\w.:-]+$/.test(text)) ?? 'localhost',
    port: variables.integer('PORT', 1, 65_535) ?? 3000,
    webhookPath: variables.valid('WEBHOOK_PATH', 'a path that starts with /', isPath) ?? '/api/github/webhooks',
    webhookRelay: variables.url('WEBHOOK_PROXY_URL', WEB),
    apiUrl: readApiUrl(variables),
    proxy: readProxy(variables),
    log: {
      level: variables.oneOf('LOG_LEVEL', ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']) ?? 'info',
      format: variables.oneOf('LOG_FORMAT', ['json', 'pretty']) ?? (isProduction ? 'json' : 'pretty'),
      hasLevelNames: variables.flag('LOG_LEVEL_IN_STRING'),
      messageKey: variables.valid('LOG_MESSAGE_KEY', 'a plain name', (text) => /^[\w.@-]+$/.test(text)) ?? 'msg',
    },
    warnings: readWarnings(variables, isProduction),
  };
}

function readWarnings(variables: EnvReader, isProduction: boolean): string[] {
  const warnings = [];
  if (variables.text('SENTRY_DSN')) warnings.push('SENTRY_DSN has no effect: errors go to the log alone.');
  if (isProduction && variables.text('WEBHOOK_PROXY_URL')) {
    warnings.push('WEBHOOK_PROXY_URL is set in production: anyone who knows that channel can read the deliveries.');
  }
  return warnings;
}

function holdsCertificate(path: string): boolean {
  try {
    new X509Certificate(readFileSync(path, 'utf8'));
    return true;
  } catch {
    return false;
  }
}

export function readApiUrl(variables: EnvReader): string {
  const isHost = (text: string) => !/[/@?#\s]/.test(text) && URL.canParse(`https://${text}`);
  const host = variables.valid('GHE_HOST', 'a host name, with or without a port, and no https:// or path', isHost);
  const protocol = variables.oneOf('GHE_PROTOCOL', WEB);
  if (protocol && !variables.text('GHE_HOST')) variables.complain('GHE_PROTOCOL is set, but GHE_HOST is not.');
  // github.com and Enterprise Cloud with data residency have their API on a host of its own.
  if (!host || /^github\.com$|\.ghe\.com$/i.test(host)) return `https://api.${host ?? 'github.com'}`;
  return `${protocol ?? 'https'}://${host}/api/v3`;
}

export function readProxy(variables: EnvReader): ProxyOptions | undefined {
  const spelling = (name: string) => (variables.text(name.toLowerCase()) ? name.toLowerCase() : name);
  const httpProxy = variables.url(spelling('HTTP_PROXY'), WEB) ?? '';
  const httpsProxy = variables.url(spelling('HTTPS_PROXY'), WEB) ?? '';
  if (!httpProxy && !httpsProxy) return undefined;
  return { httpProxy, httpsProxy, noProxy: variables.text(spelling('NO_PROXY')) ?? '' };
}

function readSetup(variables: EnvReader, common: CommonOptions): SetupOptions {
  if (!LOOPBACK.includes(common.host)) {
    variables.complain(
      'HOST must be localhost, 127.0.0.1 or ::1 until APP_ID, PRIVATE_KEY and WEBHOOK_SECRET are set: ' +
        'the page that registers the App asks for no password.',
    );
  }
  const publicWebhookUrl = variables.url('POOLGUARD_WEBHOOK_URL', WEB);
  const createsRelay = variables.flag('POOLGUARD_SMEE');
  if (publicWebhookUrl && (createsRelay || common.webhookRelay)) {
    variables.complain('POOLGUARD_WEBHOOK_URL cannot be combined with POOLGUARD_SMEE or WEBHOOK_PROXY_URL.');
  }
  return { mode: 'setup', ...common, publicWebhookUrl, createsRelay };
}

function readTuning(variables: EnvReader) {
  const role = variables.oneOf('POOLGUARD_ROLE', ['all', 'receiver', 'worker']) ?? 'all';
  if (role !== 'all' && !variables.text('REDIS_URL')) variables.complain(`POOLGUARD_ROLE=${role} needs REDIS_URL.`);
  const isPrefix = (text: string) => /^[\w.:{}-]+$/.test(text);
  return {
    role,
    redisUrl: variables.url('REDIS_URL', ['redis', 'rediss']),
    redisPrefix: variables.valid('POOLGUARD_REDIS_PREFIX', 'letters, digits and . _ - : { }', isPrefix) ?? 'poolguard',
    failureConclusion: variables.oneOf('POOLGUARD_FAILURE_CONCLUSION', ['failure', 'neutral']) ?? 'failure',
    concurrency: variables.integer('POOLGUARD_CONCURRENCY', 1, 1000) ?? 200,
    installationConcurrency: variables.integer('POOLGUARD_INSTALLATION_CONCURRENCY', 1, 100) ?? 10,
    queueLimit: variables.integer('POOLGUARD_QUEUE_LIMIT', 2, 1_000_000) ?? 10_000,
    leaseMs: (variables.integer('POOLGUARD_LEASE_SECONDS', 1, 600) ?? 10) * 1000,
    threads: variables.integer('POOLGUARD_THREADS', 1, 64) ?? 2,
    checkTimeMs: (variables.integer('POOLGUARD_CHECK_SECONDS', 1, 3600) ?? 60) * 1000,
    checkMemoryMb: variables.integer('POOLGUARD_CHECK_MEMORY_MB', 64, 65_536) ?? 512,
    cacheBytes: (variables.integer('POOLGUARD_CACHE_MB', 1, 65_536) ?? 64) * 1024 * 1024,
    sweepIntervalMs: (variables.integer('POOLGUARD_SWEEP_SECONDS', 0, 86_400) ?? 300) * 1000,
    shutdownMs: (variables.integer('POOLGUARD_SHUTDOWN_SECONDS', 1, 3600) ?? 8) * 1000,
  };
}

import type { ProxySettings } from './settings/settings.js';

/** Node's `fetch` ignores the proxy variables by itself. */
export async function useProxy(proxy: ProxySettings): Promise<void> {
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import('undici');
  setGlobalDispatcher(new EnvHttpProxyAgent(proxy));
}

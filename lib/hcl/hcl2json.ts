// Hosts @cdktf/hcl2json, which is Go compiled to WebAssembly. Left alone it keeps globals of its own,
// prints panics, never answers the call that panicked, and cannot start again.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type * as Hcl2json from '@cdktf/hcl2json';

export interface Hcl2jsonInstance {
  /** Rejects with hcl2json's message, or with another error if the instance has crashed. */
  parse(fileName: string, text: string): Promise<unknown>;
}

/** The part of Go's JavaScript runtime that reaches outside. */
interface GoRuntime {
  exit: () => void;
  readonly importObject: { readonly go: Record<string, unknown> };
}

declare const WebAssembly: { Memory: new (pages: { initial: number }) => object };

const PACKAGE = '@cdktf/hcl2json';
const GLOBALS_THAT_IT_SETS = ['require', 'fs', 'TextEncoder', 'TextDecoder', 'Go', '__parse_terraform_config_wasm__'];

/** Starts a new instance. Only one may be starting at a time. */
export async function startHcl2json(): Promise<Hcl2jsonInstance> {
  // Where this throws, the package would fail with a rejection that nobody can handle.
  new WebAssembly.Memory({ initial: 1 });

  const saved = GLOBALS_THAT_IT_SETS.map((name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const);
  try {
    const instance = load();
    await instance.parse('', '');
    return instance;
  } finally {
    for (const [name, descriptor] of saved) {
      if (descriptor) Object.defineProperty(globalThis, name, descriptor);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}

function load(): Hcl2jsonInstance {
  const requireAfresh = createRequire(import.meta.url);
  const folder = dirname(requireAfresh.resolve(`${PACKAGE}/package.json`));
  for (const path of Object.keys(requireAfresh.cache)) {
    if (path.startsWith(folder)) Reflect.deleteProperty(requireAfresh.cache, path);
  }

  let abort: ((error: Error) => void) | undefined;
  requireAfresh(`${PACKAGE}/wasm/bridge_wasm_exec.js`);
  confineGo(() => abort?.(new Error('hcl2json has crashed')));
  const { parse } = requireAfresh(PACKAGE) as typeof Hcl2json;
  return {
    parse: (fileName, text) =>
      new Promise((resolve, reject) => {
        abort = reject;
        parse(fileName, text).then(resolve, reject);
      }),
  };
}

/** Makes the runtime that the package is about to create silent, and free of timers, which only tidy Go's memory. */
function confineGo(onExit: () => void): void {
  const Go = Reflect.get(globalThis, 'Go') as new () => GoRuntime;
  const ignore = () => undefined;
  class ConfinedGo extends Go {
    constructor() {
      super();
      this.exit = onExit;
      this.importObject.go['runtime.wasmWrite'] = ignore;
      this.importObject.go['runtime.scheduleTimeoutEvent'] = ignore;
    }
  }
  Reflect.set(globalThis, 'Go', ConfinedGo);
}

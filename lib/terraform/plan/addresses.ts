// The addresses of a plan, taken apart.
import type { Plan, PlannedModule, PlannedObject } from './plan.js';

/** One instance of a module call. */
export interface CallStep {
  readonly name: string;
  readonly key: string | number | undefined;
  /** Of the module that makes the call. */
  readonly prefix: string;
  readonly address: string;
}

const CALL = /module\.([^.[]+)(?:\[(\d+|"(?:[^"\\]|\\.)*")\])?\./gy;

/** The calls that lead to the module instance with this prefix, from the root down. */
export const callsIn = (prefix: string): CallStep[] =>
  [...prefix.matchAll(CALL)].map(({ 0: step, 1: name = '', 2: key, index }) => ({
    name,
    key:
      key === undefined ? undefined : key.startsWith('"') ? key.slice(1, -1).replace(/\\(["\\])/g, '$1') : Number(key),
    prefix: prefix.slice(0, index),
    address: prefix.slice(0, index + step.length - 1),
  }));

export const blockAddressOf = ({ prefix, type, name }: PlannedObject): string => `${prefix}${type}.${name}`;

export const plannedModuleAt = ({ configuration }: Plan, prefix: string): PlannedModule | undefined =>
  callsIn(prefix).reduce<PlannedModule | undefined>(
    (module, { name }) => module?.calls.get(name)?.module,
    configuration,
  );

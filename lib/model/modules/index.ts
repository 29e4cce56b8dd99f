// What rules use of a module's contract.
export { failedValidationsOf, guardedIn, type UnmetCondition } from './conditions.js';
export { ignoredKeysByCall, ignoredKeysOf, type IgnoredKey } from './ignored-keys.js';
export { pathText } from './places.js';
export { keysForNoPoolOf } from './pool-keyed.js';
export { lackedInputsOf, wrongTypesOf, type LackedInput } from './refusals.js';
export { moduleUsesIn, type ModuleUse } from './uses.js';

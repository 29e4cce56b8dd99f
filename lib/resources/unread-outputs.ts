// Modules that were not read and make no pools, but whose outputs a pool is given, such as the ids of its subnets.
import { sourceText } from '../hcl/source.js';
import { Instance } from '../terraform/modules/instance.js';
import { parseSource } from '../terraform/modules/source.js';
import { firstStepOf, type Origin } from '../terraform/values/origin.js';
import { Versions } from '../terraform/versions.js';
import { writtenResource } from './make-resource.js';
import { folderCalled } from './module-calls.js';
import type { ModuleCall, ModuleMapping, Resource, Resources } from './resource.js';
import type { Located } from './setting.js';

interface Output {
  readonly call: Resource;
  /** The output, then each key or position that is taken from it. */
  readonly path: readonly string[];
}

/** These two pick as an index does, but keep no note of their key. */
const PICKING_CALL = /^(?:element|lookup)\([\w.-]+,\s*"?([\w./-]+)"?\s*\)$/;

function keyTaken({ name, span }: Origin): string | undefined {
  if (name !== undefined) return name;
  const text = sourceText(span);
  return /(\s\d+|")\s*\)$/.test(text) ? PICKING_CALL.exec(text)?.[1] : undefined;
}

/** The part of a module's output that a value certainly is. */
export function outputBehind({ origin }: Located, root: Resources): Output | undefined {
  const last = firstStepOf(origin);
  if (last?.target instanceof Instance) {
    const isOutput = last.target.type === 'module' && last.name !== undefined;
    return isOutput ? { call: writtenResource(last.target, root), path: [last.name] } : undefined;
  }
  const key = last?.role === 'expression' ? keyTaken(last) : undefined;
  if (key === undefined) return undefined;
  const whole = outputBehind({ origin: last?.inputs?.[0] }, root);
  return whole && { ...whole, path: [...whole.path, key] };
}

/** A call as one of a mapping that is not in the catalogue. Where its release cannot be told, it may be any. */
export function callOfUnread(owner: Resource, mapping: ModuleMapping): ModuleCall | undefined {
  const { fields: inputs } = owner;
  const [written, constraint] = [inputs.string('source'), inputs.string('version').or('')];
  const folder = folderCalled(mapping, written.peek ?? '');
  if (folder === undefined || !mapping.isRelevant(folder)) return undefined;
  const source = parseSource(written.peek ?? '');
  const tag = source.kind === 'git' ? /^v?\d+\.\d+\.\d+$/.exec(source.ref ?? '')?.[0] : constraint.peek;
  const { origin } = source.kind === 'git' ? written : constraint;
  const release = tag === undefined ? undefined : Versions.allowedForModule(tag, origin)?.newest(mapping.newestMajor);
  return { mapping, owner, folder, version: release ?? Versions.any, inputs };
}

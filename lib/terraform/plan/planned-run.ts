import type { Span } from '../../hcl/source.js';
import { oncePer } from '../../lazy.js';
import type { Deployment } from '../deployment.js';
import { Instance } from '../modules/instance.js';
import type { ModuleInstance } from '../modules/module-instance.js';
import type { Run } from '../modules/run.js';
import type { Environment } from '../roots/environment.js';
import type { Root } from '../roots/root.js';
import type { Addressable, Origin } from '../values/origin.js';
import { isMapping, type UnknownValue, type Value } from '../values/value.js';
import { callsIn, plannedModuleAt } from './addresses.js';
import { callsByBlock, objectsByBlock, showsCall } from './contents.js';
import { asCall, memberOf, type Plan, type PlannedObject } from './plan.js';
import { References } from './references.js';
import { SuppliedInstance, type Anchor } from './supplied.js';
import { suppliedArguments } from './supplied-arguments.js';
import { agree, attributeAt, mapChildren, placedAt, plannedValue } from './values.js';

export interface RunOptions {
  /** `before` is what is live. Both sides evaluate alike, and differ in their resources. */
  readonly side: 'before' | 'after';
  /** Where findings about a resource of the root land that is written nowhere. */
  readonly start: Span;
  /** The base of the change, which may still have the block of what the plan destroys. */
  readonly former?: Deployment | undefined;
}

/** Where an address leads in the files. */
interface Trail {
  /** The deepest module on the way that was read. */
  readonly module: ModuleInstance;
  /** The call in it at which the way ends, if it is written. */
  readonly call: Instance | undefined;
}

const unitPlanOf = oncePer((plan: Plan) => asCall(plan, 'unit'));

/** What the files give keeps its place wherever the plan has the same. */
function reconciled(written: Value | undefined, planned: Value): Value {
  if (written && agree(written, planned)) return written;
  if (!written || !isMapping(written) || !isMapping(planned)) return planned;
  return mapChildren(planned, (entry, name) => reconciled(written.entries.get(String(name)), entry));
}

/** A root in one environment, evaluated with what its plan knows. */
export class PlannedRun implements Run {
  readonly plan: Plan;
  readonly deployment: Deployment;

  constructor(
    plan: Plan,
    private readonly root: Root,
    environment: Environment,
    readonly options: RunOptions,
  ) {
    this.plan = root.unit && root.mainModule.kind !== 'folder' ? unitPlanOf(plan) : plan;
    this.deployment = root.deploy(environment, this);
  }

  /** The run that a module instance belongs to, if there is a plan. */
  static of({ evaluation: { run } }: ModuleInstance): PlannedRun | undefined {
    return run instanceof PlannedRun ? run : undefined;
  }

  variable(name: string, fromFiles: Value, convert: (given: Value) => Value): Value {
    const { variables, configuration } = this.plan;
    const sensitive = configuration?.sensitiveVariables.has(name);
    if (!variables.has(name)) return fromFiles;
    const origin = fromFiles.origin && { role: 'expression' as const, span: fromFiles.origin.span };
    const planned = convert(placedAt(plannedValue({ values: variables.get(name), sensitive }), origin));
    const value = planned.kind === 'unknown' ? fromFiles : reconciled(fromFiles, planned);
    return sensitive ? { ...value, sensitive } : value;
  }

  keysOf(blockAddress: string): (string | number)[] | undefined {
    if (this.plan.isComplete === false) return undefined;
    const instances = objectsByBlock(this.plan).get(blockAddress) ?? callsByBlock(this.plan).get(blockAddress);
    return instances?.flatMap(({ key }) => key ?? []);
  }

  shows(call: string): boolean {
    return showsCall(this.plan, call);
  }

  attribute(of: Addressable, path: string, unknown: UnknownValue): Value {
    if (of instanceof Instance && of.type === 'module') return this.#output(of, path, unknown);
    const after = this.plan.objects.get(of.address)?.after;
    const value = after && attributeAt(this.#valueOf(after), path);
    return value && value.kind !== 'unknown' ? placedAt(value, unknown.origin) : unknown;
  }

  readonly #valueOf = oncePer(plannedValue);

  /** A plan has no values for a module's outputs, but shows what they refer to. */
  #output(call: Instance, name: string, unknown: UnknownValue): Value {
    if (!unknown.origin || call.module.resolve(call.block).kind !== 'unread') return unknown;
    const prefix = `${call.address}.`;
    const output = memberOf(plannedModuleAt(this.plan, prefix)?.outputs, name);
    const target = new References(this.plan, call.address).targetOf(output, prefix);
    if (!target || !('object' in target)) return unknown;
    return { ...unknown, origin: { ...unknown.origin, from: this.#referenceTo(target.object, target.attribute) } };
  }

  #referenceTo(object: PlannedObject, name: string | undefined): Origin {
    const { module, call } = this.trailOf(object);
    const block = call ? undefined : module.module.resources.get(`${object.type}.${object.name}`);
    const written = block && module.expand(block).instances.find(({ address }) => address === object.address);
    const isMapped = call && module.resolve(call.block).kind === 'adapted' && !this.#isPassedOver(call);
    const target = written ?? (isMapped ? call : this.supplied(object));
    return { role: 'reference', span: target.origin.span, name, target };
  }

  #isPassedOver(call: Instance): boolean {
    return this.deployment.unreadCalls().some(({ instance }) => instance === call);
  }

  trailOf({ prefix }: PlannedObject, deployment = this.deployment): Trail {
    let module = deployment.root;
    if (this.root.mainModule.kind !== 'folder') return { module, call: deployment.unitCall?.instance };
    for (const { name, address } of callsIn(prefix)) {
      const block = module.module.calls.get(name);
      const call = block && module.expand(block).instances.find((instance) => instance.address === address);
      const child = call && module.child(call);
      if (!child) return { module, call };
      module = child;
    }
    return { module, call: undefined };
  }

  /** Its own block, else the nearest call around it. */
  #anchorIn(deployment: Deployment, object: PlannedObject): Anchor | undefined {
    const { module, call } = this.trailOf(object, deployment);
    const [next] = callsIn(object.prefix.slice(module.prefix.length));
    const own = next
      ? module.module.calls.get(next.name)
      : module.module.resources.get(`${object.type}.${object.name}`);
    const block = call?.block ?? own ?? module.call?.block;
    return block && { module, block };
  }

  /** The object as an instance, made of the plan alone. It is the same one each time. */
  readonly supplied = oncePer((object: PlannedObject): Instance => {
    const { start, former } = this.options;
    const top = { ...start, headerEnd: start.end, type: '', labels: [], body: { attributes: [], blocks: [] } };
    const { module, call } = this.trailOf(object);
    const anchor =
      (former && !object.after ? this.#anchorIn(former, object) : undefined) ?? this.#anchorIn(this.deployment, object);
    const instance = new SuppliedInstance(object, { module, block: anchor?.block ?? top }, () =>
      suppliedArguments(object, {
        plan: this.plan,
        origin: instance.origin,
        call,
        referenceTo: (other, name) => this.#referenceTo(other, name),
      }),
    ) as Instance;
    return instance;
  });
}

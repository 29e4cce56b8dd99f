// The ways in which a resource comes about: written, made by a mapped module, or a part or another view of one.
import { onceForEach, oncePer } from '../lazy.js';
import { indexStep } from '../terraform/files/syntax.js';
import type { Instance } from '../terraform/modules/instance.js';
import { Fields, type Mapped } from './fields.js';
import { computed, mapped } from './mapping.js';
import { plannedTraits } from './from-plan.js';
import type { ModuleCall, Resource, Resources, Subject } from './resource.js';

type Traits = Omit<Resource, 'provider' | 'owner' | 'ignores' | 'spell'>;

const overlap = (a: string, b: string) => `${a}.`.startsWith(`${b}.`) || b.startsWith(`${a}.`);

const BEHAVIOUR: Pick<Resource, 'provider' | 'ignores' | 'spell'> & ThisType<Resource> = {
  get provider() {
    return this.root.provider(this.providerName);
  },
  ignores(...asked) {
    // A module or another provider's resource may list the argument under its own name.
    const paths = asked.flatMap((path) => [path, this.spell(path)]);
    return this.ignoredPaths.some((ignored) => ignored === 'all' || paths.some((one) => overlap(one, ignored)));
  },
  spell(path) {
    return this.fields.spell(path) ?? path;
  },
};

const make = (traits: Traits, changed?: Partial<Traits>, owner?: Resource): Resource => {
  const resource = Object.create(BEHAVIOUR) as Resource;
  return Object.assign(resource, traits, changed, { owner: owner ?? resource });
};

/** `google-beta` is a provider of its own, with the same resource types. */
const providerOf = (type: string, localName = ''): string =>
  type.replace(/^data\./, '').replace(/_.*/, '') + (/^[^.]*beta/.test(localName) ? '-beta' : '');

const writtenIn = oncePer((root: Resources) =>
  onceForEach((instance: Instance): Resource => {
    const { address, type, label, key, isCertain, createsBeforeDestroy, hasReplaceTriggers, ignoredPaths } = instance;
    const fields = Fields.ofBlock(instance.arguments);
    return make({
      fields,
      ...{ instance, address, type, label, key, isCertain, createsBeforeDestroy, hasReplaceTriggers, ignoredPaths },
      origin: fields.declaration,
      providerName: providerOf(type, type.startsWith('google_') ? instance.providerName : undefined),
      parent: undefined,
      madeBy: undefined,
      root,
      ...plannedTraits(instance, address, fields),
    });
  }),
);

/** A block of the configuration. It is the same object each time. */
export const writtenResource = (instance: Instance, root: Resources): Resource => writtenIn(root)(instance);

/** The same resource, with some traits changed: other fields, or the type of the resource that it is equal to. */
export const viewOf = (resource: Resource, changed: Partial<Traits>): Resource =>
  make(resource, changed, resource.owner);

/** The same resource, with some settings in the place of its arguments. */
export function withArguments(resource: Resource, settings: Readonly<Record<string, () => Mapped>>): Resource {
  const own = Object.entries(settings).map(([name, get]) => [name, computed(resource.spell(name), get)] as const);
  return viewOf(resource, { fields: mapped(resource.fields, Object.fromEntries(own), resource.fields) });
}

/** What a mapping says of one resource of a call. */
interface Made extends Partial<
  Pick<Resource, 'formerAddresses' | 'isCertain' | 'providerName' | 'createsBeforeDestroy' | 'ignoredPaths'>
> {
  readonly type: string;
  /** Inside the module, as are `formerAddresses`. */
  readonly address: string;
  readonly fields: Fields;
  /** The input with many entries that it is made from, and its own. */
  readonly input?: string | undefined;
  readonly keys?: Fields;
}

export function resourceIn(call: ModuleCall, { input, keys = call.inputs, ...made }: Made): Resource {
  const { owner } = call;
  const inFull = (address: string) => `${owner.address}.${address}`;
  return viewOf(owner, {
    providerName: providerOf(made.type),
    ...made,
    address: inFull(made.address),
    formerAddresses: made.formerAddresses?.map(inFull),
    origin: keys === call.inputs ? owner.origin : keys.declaration,
    isCertain: owner.isCertain && (made.isCertain ?? true),
    madeBy: { call, input, keys },
    ...plannedTraits(owner.instance, inFull(made.address), made.fields),
  });
}

/** `["name"]` or `[0]`, or `[*]` for a key that is not known. */
export const keyStep = (key: string | number | undefined): string => (key === undefined ? '[*]' : indexStep(key));

/** The block at a dotted path of a resource, as a resource. `step` tells it from others of its type. */
export function partOf(parent: Resource, path: string, fields = parent.fields.block(path), step = ''): Resource {
  const prefixes = [path, parent.spell(path)];
  const within = (ignored: string) =>
    prefixes.flatMap((prefix) => {
      if (ignored.startsWith(`${prefix}.`)) return ignored.slice(prefix.length + 1);
      return ignored === 'all' || overlap(ignored, prefix) ? 'all' : [];
    });
  const name = path.slice(path.lastIndexOf('.') + 1);
  return viewOf(parent, {
    type: `${parent.type}.${path}`,
    address: `${parent.address}.${name}${step}`,
    formerAddresses: parent.formerAddresses?.map((address) => `${address}.${name}${step}`),
    origin: fields.presence.peek ? fields.declaration : parent.origin,
    isCertain: parent.isCertain && fields.isCertain,
    ignoredPaths: parent.ignoredPaths.flatMap(within),
    fields,
    parent,
  });
}

/** What a rule's own kind of subject takes from the resource that it stands for. */
export const subjectOf = ({ address, origin, instance, formerAddresses }: Subject): Subject => ({
  address,
  origin,
  instance,
  formerAddresses,
});

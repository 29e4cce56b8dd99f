// What a module reads of a value, and how that is followed through its expressions.

/** What a module does with an input, or with a part of one. */
export class Usage {
  /** It goes on as a whole, so that anything in it may matter. */
  isWhole = false;
  /** The keys that are looked up by name. */
  readonly keys = new Map<string, Usage>();
  /** Its elements, when they are looped over or picked by a computed key. */
  elements: Usage | undefined;

  at(key: string): Usage {
    const inner = this.keys.get(key) ?? new Usage();
    this.keys.set(key, inner);
    return inner;
  }

  each(): Usage {
    return (this.elements ??= new Usage());
  }
}

/** One thing that an expression may give. A string is that literal, and `OTHER` is whatever holds no input. */
export type Flow =
  | Usage
  | string
  | { readonly kind: 'other' }
  | { readonly kind: 'collection' | 'keys'; readonly of: Flows }
  | { readonly kind: 'record'; readonly entries: ReadonlyMap<string, Flows> };

export type Flows = readonly Flow[];

export const OTHER: Flows = [{ kind: 'other' }];

/** More alternatives than this are not told apart, which keeps the work in proportion to the module. */
const MAX_FLOWS = 256;

export const collectionOf = (of: Flows): Flows => [{ kind: 'collection', of }];

export function union(all: readonly Flows[]): Flows {
  const distinct = new Set<Flow>();
  for (const flows of all) for (const flow of flows) distinct.add(flow);
  return distinct.size > MAX_FLOWS ? useWhole([...distinct]) : [...distinct];
}

export function elementsIn(flows: Flows): Flows {
  return union(
    flows.map((flow) => {
      if (flow instanceof Usage) return [flow.each()];
      if (typeof flow === 'string' || flow.kind === 'other') return OTHER;
      if (flow.kind === 'record') return [...flow.entries.values()].flat();
      return flow.kind === 'keys' ? useWhole([flow]) : flow.of;
    }),
  );
}

export function memberIn(flows: Flows, key: string): Flows {
  return union(
    flows.map((flow) => {
      if (flow instanceof Usage) return [flow.at(key)];
      return typeof flow !== 'string' && flow.kind === 'record' ? (flow.entries.get(key) ?? []) : elementsIn([flow]);
    }),
  );
}

/** What a key picks, be that one of several literals or computed. */
export function pickedFrom(flows: Flows, key: Flows): Flows {
  if (key.every((one) => typeof one === 'string')) return union(key.map((name) => memberIn(flows, name)));
  useWhole(key);
  return elementsIn(flows);
}

const usedWhole = new WeakSet<object>();

/** Notes that the values go where we do not follow. */
export function useWhole(flows: Flows): Flows {
  for (const flow of flows) {
    if (typeof flow === 'string' || usedWhole.has(flow)) continue;
    usedWhole.add(flow);
    if (flow instanceof Usage) flow.isWhole = true;
    else if (flow.kind === 'record') useWhole([...flow.entries.values()].flat());
    else if (flow.kind === 'keys') elementsIn(flow.of);
    else if (flow.kind === 'collection') useWhole(flow.of);
  }
  return OTHER;
}

/** The elements of `flatten`. A part of an input may be a list or not, so both count. */
function flattened(flows: Flows): Flows {
  const found = new Set(elementsIn(flows));
  const leaves: Flow[] = [];
  for (const flow of found) {
    if (flow instanceof Usage) leaves.push(flow, flow.each(), flow.each().each());
    else if (typeof flow !== 'string' && flow.kind === 'collection') for (const inner of flow.of) found.add(inner);
    else leaves.push(flow);
  }
  return union([leaves]);
}

/** Asking whether `keys(x)` holds a name reads that key of `x`, and no other. */
function askedAbout(list: Flows, names: Flows): Flows {
  for (const flow of list) {
    if (typeof flow === 'object' && 'kind' in flow && flow.kind === 'keys') pickedFrom(flow.of, names);
    else useWhole([flow, ...names]);
  }
  return OTHER;
}

const PASS_ON = /^(try|coalesce|coalescelist|merge|concat|tomap|tolist|toset|distinct|reverse|(non)?sensitive)$/;

/** What a function gives. One that is not named here may read anything of its arguments. */
export function resultOf(name: string, args: readonly Flows[]): Flows {
  const [first = [], second = [], third = []] = args;
  if (PASS_ON.test(name)) return union(args);
  switch (name) {
    case 'lookup':
      return union([pickedFrom(first, second), third]);
    case 'element':
    case 'one':
      useWhole(second);
      return elementsIn(first);
    case 'values':
      return collectionOf(elementsIn(first));
    case 'zipmap':
      useWhole(first);
      return collectionOf(elementsIn(second));
    case 'flatten':
      return collectionOf(flattened(first));
    case 'keys':
      return [{ kind: 'keys', of: first }];
    case 'contains':
      return askedAbout(first, second);
    case 'setintersection':
      return args.length === 2 ? askedAbout(first, elementsIn(second)) : useWhole(args.flat());
    case 'length':
    case 'can':
      return OTHER;
    default:
      return useWhole(args.flat());
  }
}

// The modules that lead to a site's pools, each with its contract and what it is given.
import { releaseCalled, type ModuleRelease } from '../../knowledge/modules/releases.js';
import { oncePer } from '../../lazy.js';
import { code } from '../../prose.js';
import type { ModuleCall, Subject } from '../../resources/index.js';
import { contractOf, META_ARGUMENTS, type Contract } from '../../terraform/contracts/contract.js';
import { variablesBehind } from '../../terraform/contracts/variables-behind.js';
import type { Instance } from '../../terraform/modules/instance.js';
import type { ModuleInstance } from '../../terraform/modules/module-instance.js';
import { limitBehind } from '../../terraform/past-limit.js';
import type { Value } from '../../terraform/values/value.js';
import type { Site } from '../model.js';

/** One instance of a module call, or one variable of the root that feeds pools. */
export interface ModuleUse extends Subject {
  /** For the middle of a sentence: "module `eks`", or "the root module". */
  readonly title: string;
  readonly site: Site;
  readonly isCertain: boolean;
  readonly contract: Contract;
  /** The inputs that it is given, declared or not. */
  readonly names: readonly string[];
  /** Before it is converted to the input's type. */
  given(name: string): Value | undefined;
  /** For a module whose source was read. */
  readonly evaluated?: ModuleInstance | undefined;
  readonly mapped?: { readonly call: ModuleCall; readonly release: ModuleRelease } | undefined;
}

const POOL_TYPE =
  /^(aws_eks|azurerm_kubernetes|google_container|rancher2|rke)_(\w+_)?(cluster|node_(pool|group))(_v2)?$/;

/** For what is evaluated only to hold it to a contract: a limit met there is no reason to give up on the pools. */
export function unlessPastLimit<T>(evaluate: () => T): T | undefined {
  try {
    return evaluate();
  } catch (error) {
    limitBehind(error);
    return undefined;
  }
}

const instancesIn = ({ clusters, pools, resources }: Site): Instance[] =>
  [...clusters, ...pools, ...resources.mappedCalls().map(({ owner }) => owner)].map(({ instance }) => instance);

/** Those that were read. One that makes no pool counts too, since a wrong input may be why. */
export const modulesLeadingToPools = oncePer((site: Site): readonly ModuleInstance[] => {
  const { deployment } = site;
  const types = [...deployment.tree.resourceTypes].filter((type) => POOL_TYPE.test(type));
  const found = new Set([
    ...types.flatMap((type) => deployment.modulesToward(type)),
    ...instancesIn(site).map(({ module }) => module),
  ]);
  // A Set also iterates over what is added meanwhile, which leads up to the root.
  for (const { call } of found) if (call) found.add(call.module);
  return [...found];
});

function useByCall(site: Site, instance: Instance) {
  const { address, origin, isCertain, label, block } = instance;
  return {
    title: `module ${code(label)}`,
    ...{ site, instance, address, origin, isCertain },
    names: block.body.attributes.map(({ name }) => name).filter((name) => !META_ARGUMENTS.has(name)),
    given: (name: string) => unlessPastLimit(() => instance.arguments.value(name)),
  };
}

function useOfMapped(site: Site, call: ModuleCall): ModuleUse[] {
  const release = releaseCalled(call);
  if (!release) return [];
  const use = { contract: release.contract, mapped: { call, release }, ...useByCall(site, call.owner.instance) };
  if (use.instance.block.body.attributes.length > 0) return [use];
  const given = (name: string) => call.inputs.value([name]).raw;
  return [{ ...use, title: "the unit's module", names: call.inputs.names ?? [], given }];
}

function usesOfRoot(site: Site, root: ModuleInstance): ModuleUse[] {
  const calls = modulesLeadingToPools(site).flatMap(({ call }) => call ?? []);
  const instances = [...instancesIn(site), ...calls].filter(({ module }) => module === root);
  const [instance] = instances;
  if (!instance || root.inputs.isEmpty) return [];
  const contract = contractOf(root.module, root.scope);
  return [...variablesBehind(root.module, new Set(instances.map(({ block }) => block)))].flatMap((name) => {
    const value = contract.inputs.has(name) ? unlessPastLimit(() => root.inputs.value(name)) : undefined;
    if (!value) return [];
    const subject = { instance, address: `var.${name}`, origin: value.origin, title: 'the root module' };
    return { site, isCertain: true, contract, names: [name], given: () => value, evaluated: root, ...subject };
  });
}

export const moduleUsesIn = oncePer((site: Site): readonly ModuleUse[] => [
  ...modulesLeadingToPools(site).flatMap((evaluated) => {
    const { call, module, scope } = evaluated;
    return call
      ? { contract: contractOf(module, scope), evaluated, ...useByCall(site, call) }
      : usesOfRoot(site, evaluated);
  }),
  ...site.resources.mappedCalls().flatMap((call) => useOfMapped(site, call)),
]);

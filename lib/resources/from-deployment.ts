import { once, onceForEach } from '../lazy.js';
import type { Deployment } from '../terraform/deployment.js';
import type { Instance } from '../terraform/modules/instance.js';
import { Memo } from '../terraform/modules/memo.js';
import { Moves } from '../terraform/modules/moves.js';
import { PlannedRun } from '../terraform/plan/planned-run.js';
import { Versions } from '../terraform/versions.js';
import { keptByPlan, suppliedByPlan } from './from-plan.js';
import { writtenResource } from './make-resource.js';
import { callResource, mappedCalls } from './module-calls.js';
import { provisionerTexts } from './provisioners.js';
import type { ModuleCall, ModuleMapping, Resource, Resources } from './resource.js';

/** The resources of evaluated HCL, with those that the mappings say its module calls make, and those of its plan. */
export function resourcesOf(
  deployment: Deployment,
  mappings: readonly ModuleMapping[],
  supposedVersion?: string,
): Resources {
  const byType = new Memo<readonly Resource[]>();
  const providers = new Memo<Versions>();
  const partlyKnown = new Set<Resource>();
  const callsOf = onceForEach((mapping: ModuleMapping) => mappedCalls(mapping, deployment, root));
  const allCalls = once(() => mappings.flatMap(callsOf));
  // Only the root module can have `import` blocks.
  const topMoves = once(() => new Moves([deployment.root]));

  const run = PlannedRun.of(deployment.root);
  const isHidden = (call: Instance) =>
    partlyKnown.has(writtenResource(call, root)) || root.unreadCalls().some(({ instance }) => instance === call);

  // The rules of every platform ask, and a root has few of their types. A plan may supply any.
  const mayHave = (type: string): boolean =>
    run !== undefined ||
    deployment.tree.resourceTypes.has(type) ||
    allCalls().some(({ mapping }) => mapping.resources[type]);

  const ofType = (type: string) =>
    byType.get(type, () => {
      const known = [
        ...deployment.resources(type).map((instance) => writtenResource(instance, root)),
        ...allCalls().flatMap((call) => call.mapping.resources[type]?.(call) ?? []),
      ];
      if (!run) return known;
      const supplied = suppliedByPlan(run, type, known, isHidden);
      return [...keptByPlan(run, known), ...supplied.map((instance) => writtenResource(instance, root))];
    });

  const root: Resources = {
    ofType: (...types) => types.filter(mayHave).flatMap(ofType),
    callsOf,
    supposedVersion,
    mappedCalls: allCalls,
    unreadCalls: once(() => {
      // Only reading the mapped calls tells which of them are at an unknown release.
      allCalls();
      return deployment.unreadCalls().map((call) => callResource(call, root));
    }),
    provider: (name) =>
      providers.get(name, () =>
        allCalls().reduce((allowed, call) => narrowed(allowed, call, name), deployment.provider(name)),
      ),
    isWhole: deployment.isWhole,
    mentions: (pattern) => deployment.mentions(pattern),
    provisionerTexts: () => provisionerTexts(deployment),
    imports: ({ address }) => topMoves().imports(address),
    moves: deployment.moves,
    notChecked({ origin }, reason) {
      deployment.notChecked(origin, reason);
    },
    notePartlyKnown({ owner, instance }, name, gap) {
      if (gap) partlyKnown.add(owner);
      deployment.notePartlyKnown(instance, name, gap);
    },
    isPartlyKnown: ({ owner }) => partlyKnown.has(owner),
  };
  return root;
}

/** `terraform init` refuses a lock file that a module's constraint excludes, so then the constraint counts. */
function narrowed(allowed: Versions, call: ModuleCall, provider: string): Versions {
  const constraint = call.mapping.requires?.(call)[provider];
  const needed = constraint === undefined ? undefined : Versions.allowedBy(constraint, call.version.origin);
  return needed ? (allowed.and(needed) ?? needed) : allowed;
}

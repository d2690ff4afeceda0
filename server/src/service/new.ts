import type { Scope } from '../api/type-markers.js';
import type { Steps } from '../base/steps.js';
import { PlanRefusal } from '../edit/refusal.js';
import { checkedNewKind } from '../features/new-kind.js';
import { nameLocation } from '../go/package.js';
import { layerStatusOf } from '../layers/layer-status.js';
import { ruleCodeOf } from '../layers/layer.js';
import type { Registry } from '../layers/registry.js';
import { addressOf, surveyedKind } from '../refactor/scaffold/fill.js';
import { homeIn, type HomeRequest } from '../refactor/scaffold/home.js';
import { checkedRequest, type NewKindRequest } from '../refactor/scaffold/index.js';
import { headlineOf, summaryOf } from '../refactor/scaffold/summary.js';
import { inWords } from '../rules/rule.js';
import type { Gofmt } from '../syntax/go/gofmt.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Workspace } from '../workspace/workspace.js';
import { checkWritable } from '../workspace/write.js';
import { withGeneratedFiles } from './generate.js';
import type { Refactoring } from './refactoring.js';

export const SCOPES: readonly Scope[] = ['Cluster', 'Namespaced'];

export interface NewKindChoices {
  /** Those of the repository's usual scope come first. */
  readonly shapes: readonly { readonly label: string; readonly scope: Scope; readonly status: boolean }[];
  readonly optionalLayers: readonly { readonly name: string; readonly gives: string }[];
}

export function* newKind(workspace: Workspace, request: NewKindRequest, gofmt: Gofmt): Steps<Refactoring> {
  const { snapshot } = workspace;
  const planned = yield* checkedNewKind(workspace, request, gofmt);
  const { kind, commands } = planned;
  const written = {
    title: `New Kind ${request.name}`,
    changes: planned.plan,
    files: snapshot.files,
    summary: summaryOf(planned),
    declaration: nameLocation(kind.type),
  };
  function* isLacking(after: Snapshot): Steps<boolean> {
    const found = yield* surveyedKind(after, addressOf(kind));
    const generated = found?.registry.layers.filter((layer) => ruleCodeOf(layer) === 'stale-generated') ?? [];
    return !!found && generated.some((layer) => layerStatusOf(found.registry, layer, found.kind).gap);
  }
  const complete = yield* withGeneratedFiles(snapshot, written, {
    commands,
    isLacking,
    next: (needed) =>
      `Next, give ${kind.name}Spec its fields in ${kind.type.file.path}, and run ${inWords(['calico-lsp generate --write', ...needed].map((each) => `\`${each}\``))}.` +
      (needed.length > 0 ? ' It may not compile until then.' : ''),
  });
  checkWritable(workspace, complete.changes);
  const headline = headlineOf({ ...planned, plan: complete.changes });
  return { ...complete, summary: { ...complete.summary, headline } };
}

export function newKindChoices(snapshot: Snapshot, request: HomeRequest): NewKindChoices {
  const registry = registryFor(snapshot, request);
  const scopes = new Set(registry ? [registry.conventions.usualScope ?? 'Namespaced', ...SCOPES] : SCOPES);
  return {
    shapes: [...scopes].flatMap((scope) => [
      { label: scope, scope, status: false },
      { label: `${scope}, with status`, scope, status: true },
    ]),
    optionalLayers: (registry?.layers ?? []).flatMap((layer) =>
      layer.offer && registry?.has(layer) ? { name: layer.offer.name, gives: layer.offer.gives } : [],
    ),
  };
}

/** Why a new Kind cannot have these names. Quick enough for every key. */
export function problemWithNames(snapshot: Snapshot, request: NewKindRequest): string | undefined {
  try {
    checkedRequest(snapshot, request);
    return undefined;
  } catch (error) {
    if (error instanceof PlanRefusal) return error.message;
    throw error;
  }
}

/** The group may be open still, since the Kind's name can give it. If it does not, `newKind` refuses. */
function registryFor(snapshot: Snapshot, request: HomeRequest): Registry | undefined {
  try {
    return homeIn(snapshot, request).registry;
  } catch (error) {
    if (error instanceof PlanRefusal) return undefined;
    throw error;
  }
}

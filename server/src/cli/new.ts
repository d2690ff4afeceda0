import { relative, sep } from 'node:path';
import { finishedLater } from '../base/steps.js';
import { newKind, type NewKindRequest } from '../service/index.js';
import type { Installation } from '../workspace/installation.js';
import { realPathOf } from '../workspace/roots.js';
import { openWorkspace, rootOf } from './open.js';
import { carryOut, type WriteOption } from './refactoring.js';

export interface NewOptions extends WriteOption {
  readonly group?: string;
  readonly version?: string;
  readonly scope?: NewKindRequest['scope'];
  readonly status?: boolean;
  readonly plural?: string;
  readonly shortName?: readonly string[];
  readonly with?: readonly string[];
}

export async function addKind(installation: Installation, name: string, options: NewOptions): Promise<number> {
  const root = rootOf(options);
  const workspace = await openWorkspace(installation, root);
  const near = relative(root, realPathOf(process.cwd())).replaceAll(sep, '/');
  const { group, version, scope, status = false, plural, shortName: shortNames, with: optional } = options;
  const steps = newKind(
    workspace,
    { name, group, version, near, scope, status, plural, shortNames, optional },
    installation.gofmt,
  );
  return carryOut(workspace, await finishedLater(steps), options);
}

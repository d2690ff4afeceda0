import { relative, sep } from 'node:path';
import { diffOf } from '../edit/diff.js';
import { checkedNewKind } from '../features/new-kind.js';
import type { Scope } from '../model/type-markers.js';
import { summaryOf } from '../refactor/scaffold/summary.js';
import type { Installation } from '../workspace/installation.js';
import { realPathOf } from '../workspace/roots.js';
import { writeChanges } from '../workspace/write.js';
import { openWorkspace, rootOf, type RootOption } from './open.js';
import { notice } from './terminal.js';

export interface NewOptions extends RootOption {
  readonly group?: string;
  readonly version?: string;
  readonly scope?: Scope;
  readonly status?: boolean;
  readonly plural?: string;
  readonly shortName?: readonly string[];
  readonly with?: readonly string[];
  readonly write?: boolean;
}

export async function newKind(installation: Installation, name: string, options: NewOptions): Promise<number> {
  const root = rootOf(options);
  const workspace = await openWorkspace(installation, root);
  const near = relative(root, realPathOf(process.cwd())).replaceAll(sep, '/');
  const { group, version, scope, status = false, plural, shortName: shortNames, with: optional } = options;
  const result = checkedNewKind(
    workspace,
    { name, group, version, near, scope, status, plural, shortNames, optional },
    installation.gofmt,
  );
  const { plan } = result;
  if (options.write) writeChanges(workspace, plan);
  else process.stdout.write(diffOf(plan, workspace.snapshot.files));
  for (const line of summaryOf(result)) notice(line);
  notice(options.write ? 'The files have been changed.' : 'Nothing has been changed: --write applies this diff.');
  return 0;
}

import { findFunction } from '../../api/cel/functions.js';
import { OPTIONALS_SINCE, TWO_VARIABLES_SINCE } from '../../api/cel/library.js';
import type { Typing } from '../../api/cel/typing.js';
import type { Span } from '../../base/span.js';
import { nodesOf, type Expression } from '../../syntax/cel/ast.js';
import type { Rule } from '../rule.js';
import { onMarkers, type CelFault, type TypedExpression } from './check.js';

interface Feature {
  readonly span: Span;
  readonly name: string;
  readonly since: number;
}

export const celTooNew: Rule = {
  code: 'cel-too-new',
  summary: 'A CEL expression uses what the Kubernetes release of the project does not have yet.',
  check: onMarkers(tooNew),
};

/** Only the newest, since that decides which clusters take the rule. */
export function tooNew({ typing, release }: TypedExpression): CelFault[] {
  if (!release) return [];
  const features = nodesOf(typing.root).flatMap((node) => featureOf(node, typing) ?? []);
  const [newest] = features.filter(({ since }) => since > release.minor).sort((a, b) => b.since - a.since);
  if (!newest) return [];
  const message =
    `${newest.name} needs Kubernetes 1.${newest.since}, so the API server of 1.${release.minor}, the release in ${release.source}, will refuse the CRD. ` +
    'Avoid it, or set "kubernetes" in .calico-lsp.yaml to the version of your oldest cluster.';
  return [{ span: newest.span, severity: 'warning', message }];
}

function featureOf(node: Expression, typing: Typing): Feature | undefined {
  if (node.kind === 'comprehension' && node.variables.length === 2)
    return { span: node.name, name: `${node.name.text}() with two variables`, since: TWO_VARIABLES_SINCE };
  if (node.kind === 'call' || node.kind === 'comprehension') {
    const called = node.kind === 'call' ? typing.functionOf(node) : findFunction(node.name.text, true);
    return called && { span: node.name, name: `${called.name}()`, since: called.since };
  }
  const isOptional =
    node.kind === 'selection'
      ? node.optional
      : node.kind === 'operation'
        ? node.operator === '[?]'
        : 'optionals' in node && node.optionals.size > 0;
  return isOptional ? { span: node, name: 'The ? of an optional', since: OPTIONALS_SINCE } : undefined;
}

// A check of CEL sees a schema and an expression, and no marker, so that it serves a hand-written CRD too.
import { releaseFor, type Release } from '../../api/cel/release.js';
import type { CelType } from '../../api/cel/types.js';
import type { Typing } from '../../api/cel/typing.js';
import { subjectsOf } from '../../api/cel/validations.js';
import type { Span } from '../../base/span.js';
import type { Remark } from '../../layers/layer.js';
import { spanInFile } from '../../syntax/cel/embedding.js';
import { nearestTo } from '../markers/nearest.js';
import type { Check, Finding, Severity } from '../rule.js';
import { forEachValidation } from './validations.js';

export const REFUSED = 'so the API server will refuse the CRD';

/** An expression that parses, at one place in a schema. */
export interface TypedExpression {
  readonly name: 'rule' | 'messageExpression';
  readonly text: string;
  readonly typing: Typing;
  readonly self: CelType;
  /** The lists and maps that it is inside, outermost first. */
  readonly collections: readonly CelType[];
  readonly release: Release | undefined;
}

export interface CelFault {
  /** Counted from the start of the expression. */
  readonly span: Span;
  readonly severity: Severity;
  readonly message: string;
  readonly related?: readonly Remark[];
  /** What was certainly meant. */
  readonly replacement?: string;
}

export type CelCheck = (expression: TypedExpression) => Iterable<CelFault>;

/** Runs a check on each XValidation marker. A fault is reported once, however many values its rule applies to. */
export function onMarkers(check: CelCheck): Check {
  return forEachValidation(function* (validation, { project }) {
    const { file } = validation;
    const release = releaseFor(project, file);
    for (const expression of validation.expressions) {
      const { name, written } = expression;
      const seen = new Set<number>();
      for (const subject of subjectsOf(project, validation)) {
        const typing = subject.typingOf(expression);
        for (const fault of typing ? check({ ...subject, name, text: written.value, typing, release }) : []) {
          if (!seen.has(fault.span.start))
            yield placed(fault, { file, span: spanInFile(written, fault.span), kind: subject.kind?.name });
          seen.add(fault.span.start);
        }
      }
    }
  });
}

export function placed({ replacement, ...fault }: CelFault, where: Pick<Finding, 'file' | 'span' | 'kind'>): Finding {
  const { file, span } = where;
  const fix = replacement
    ? { title: `Change to ${replacement}`, edits: [{ file, span, newText: replacement }] }
    : undefined;
  return { ...fault, ...where, fix };
}

/** "Did you mean …?", if one of the names is near. */
export function suggestion(written: string, names: readonly string[]): string | undefined {
  const nearest = nearestTo(written, names);
  return nearest && nearest.distance <= written.length / 3 ? `Did you mean ${nearest.word}?` : undefined;
}

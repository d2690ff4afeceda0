import { nameOf, type Node } from '../../syntax/go/ast.js';
import { contains, lineAround } from '../../base/span.js';
import type { Steps } from '../../base/steps.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { Verdict } from './decisions.js';
import { isLabel, isPathStep } from './go-strings.js';
import { nodesAround } from './members.js';
import { textAt } from './regions.js';
import type { Renaming } from './renaming.js';

/** Calls whose strings are log keys, messages, test titles or the names of fields. */
const DESCRIBING_CALL =
  /^(Info|Error|Debug|Warn|Fatal|Panic|Print|Log|Wrap|With(Values|Name|Field)?$|Named$|[FPX]?(Describe|Context|When|It|Entry)$|By$|Label$|Run$|(Field|Method)ByName$|HaveField$)/;

interface Occurrence extends Location {
  readonly newText: string;
}

/**
 * Equal Go strings may have to stay equal: one makes a key that another looks up. So a string that says nothing about
 * its owner follows an equal one that changes.
 */
export class Agreement {
  private readonly changed: Location[] = [];
  private readonly undecided: Occurrence[] = [];

  constructor(private readonly renaming: Renaming) {}

  /** For the name or plural at the start of a Go string. Those without a verdict are decided by `settle`. */
  decide(at: Location, newText: string, verdict: Verdict): void {
    if (verdict === 'unsure') return void this.undecided.push({ ...at, newText });
    if (verdict !== 'foreign' && !at.file.isGenerated) this.changed.push(at);
    this.renaming.decisions.decide(at.file, at.span, newText, verdict);
  }

  *settle(sources: readonly SourceFile[]): Steps {
    const { oldKind, decisions } = this.renaming;
    // Where a field or a value of an enumeration has the Kind's name, a distant string may mean that.
    const field = new RegExp(`^\\t+${oldKind.name} +[\\w*[]`, 'm');
    const hasHomonym =
      this.undecided.length > 0 &&
      (this.undecided.some(isEnumValue) || sources.some((file) => !file.isTest && field.test(file.text)));
    for (const at of this.undecided) {
      const token = textAt(at);
      const isNear = ({ file }: Location): boolean =>
        file === at.file ||
        (token === oldKind.name && !hasHomonym) ||
        (token === oldKind.plural && oldKind.declaresTypesIn(at.file.directory));
      const follows = this.changed.some((other) => isNear(other) && textAt(other) === token) && isPlainValue(at);
      yield decisions.decide(at.file, at.span, at.newText, follows ? 'likely' : 'unsure');
    }
  }
}

function isPlainValue(at: Location): boolean {
  const { text } = at.file;
  const nodes = nodesAround(at);
  const owner = nodes.findLast((node) => node.kind === 'call' || node.kind === 'composite');
  const isDescription = (node: Node | undefined): boolean =>
    node?.kind === 'call'
      ? DESCRIBING_CALL.test(nameOf(node.callee) ?? '') && node.args.some(({ start }) => start === at.span.start - 1)
      : node?.kind === 'composite' && nameOf(node.type) === 'Fields';
  const before = text.slice(lineAround(text, at.span.start).start, at.span.start - 1);
  return (
    !isDescription(owner) &&
    !isEnumValue(at) &&
    !isPathStep(at) &&
    !isLabel(before) &&
    !/\b(name|desc\w*|title): *$/i.test(before)
  );
}

/** `A T = "x"` and `A = T("x")` are values of an API or a protocol of their own. */
function isEnumValue({ file, span }: Location): boolean {
  const section = file.go.sectionAt(span.start);
  return (section?.keyword === 'const' ? section.parsed.declarations : []).some(
    (each) =>
      each.kind === 'const' &&
      each.value !== undefined &&
      contains(each.value, span) &&
      (each.value.kind === 'call' || (each.type !== undefined && nameOf(each.type) !== 'string')),
  );
}

import { clientPlural } from '../../catalog/plurals.js';
import { PlanRefusal } from '../../edit/refusal.js';
import { memberOf, type Member } from '../../go/members.js';
import type { Type, UnknownType } from '../../go/resolved.js';
import { nameOf, type Composite, type Name, type Node, type Signature } from '../../syntax/go/ast.js';
import type { Section } from '../../syntax/go/file.js';
import { contains } from '../../base/span.js';
import type { Steps } from '../../base/steps.js';
import { placeAt } from '../../workspace/place.js';
import type { Location } from '../../workspace/source-file.js';
import type { Verdict } from './decisions.js';
import { textAt } from './regions.js';
import type { Renaming } from './renaming.js';

/**
 * The methods and fields that change with the Kind: the accessors that hand out its clients, in any package, and the
 * fields that embed a renamed type. No other field does.
 */
export class Members {
  readonly accessorNames: readonly string[];
  readonly accessors: Location[] = [];
  /** New names, by the node that declares the member. */
  private readonly renamed = new Map<Name, string>();
  private readonly embedded = new Set<string>();
  private readonly arities = new Set<number>();
  /** The names of accessors that other methods have too. */
  private readonly shared = new Set<string>();
  private readonly selectors: Location[] = [];
  private readonly keys: Location[] = [];

  constructor(private readonly renaming: Renaming) {
    const { name } = renaming.oldKind;
    this.accessorNames = [name, clientPlural(name)];
  }

  noteSelector(at: Location): void {
    this.selectors.push(at);
  }

  noteKey(at: Location): void {
    this.keys.push(at);
  }

  /** True if a method or a named field is declared there. */
  noteDeclaration(at: Location, section: Section): boolean {
    const { file, span } = at;
    const isHere = ({ name }: { name: Name }): boolean => name.start === span.start;
    const [declaration] = section.parsed.declarations;
    if (declaration?.kind === 'func' && declaration.receiver && isHere(declaration)) {
      this.noteMethod(at, declaration, { ...declaration.name, name: declaration.receiver });
      return true;
    }
    for (const node of section.parsed.nodes) {
      if (node.kind === 'struct' && node.fields.some((field) => !field.embedded && isHere(field))) return true;
      const method = node.kind === 'interface' ? node.methods.find(isHere) : undefined;
      if (!method) continue;
      this.noteMethod({ file, span }, method, node);
      return true;
    }
    return false;
  }

  noteEmbedding(at: Location, newName: string): void {
    for (const struct of nodesAround(at).filter((node) => node.kind === 'struct')) {
      const field = struct.fields.find(({ embedded, name }) => embedded && name.end === at.span.end);
      if (!field) continue;
      this.rename(at, field.name, struct, newName);
      this.embedded.add(field.name.name);
    }
  }

  /** To be called once every declaration has been noted. */
  *renameUses(): Steps {
    const { types, decisions } = this.renaming;
    const newNames = new Map([...this.renamed].map(([{ name }, newName]) => [name, newName]));
    const decide = (at: Location, find: () => Member | UnknownType | undefined, guess: () => Verdict): void => {
      const newName = newNames.get(textAt(at));
      if (newName === undefined) return;
      const member = find();
      if (!member || (member.kind === 'unknown' && !member.external))
        decisions.decide(at.file, at.span, newName, guess());
      else if (member.kind !== 'unknown' && this.renamed.has(member.declaration.name))
        decisions.edit(at.file, at.span, newName);
    };
    for (const at of this.selectors) {
      const find = (): Member | UnknownType | undefined => {
        const node = selectorAt(at);
        return node && types.selected(at.file, node);
      };
      yield decide(at, find, () => this.guess(at, selectorAt(at)));
    }
    for (const at of this.keys.filter((key) => this.embedded.has(textAt(key)))) {
      const literal = literalKeyedAt(at);
      if (literal)
        yield decide(
          at,
          () => memberOf(types.typeOf(at.file, literal), textAt(at)),
          () => 'unsure',
        );
    }
  }

  private noteMethod(at: Location, signature: Signature, owner: Node): void {
    const { spelling, decisions } = this.renaming;
    const { name, parameters, results } = signature;
    if (!this.accessorNames.includes(name.name)) return;
    const [result] = results;
    const isAccessor = result && results.length === 1 && this.isClient(this.renaming.types.resolve(at.file, result));
    const newName = isAccessor ? spelling.respell(name.name, 'go') : undefined;
    if (newName === undefined) {
      this.shared.add(name.name);
      return;
    }
    this.rename(at, name, owner, newName);
    this.accessors.push({ file: at.file, span: name });
    this.arities.add(parameters.length);
    decisions.edit(at.file, name, newName);
  }

  /** Whether a type is renamed without being part of the API, or is an alias of such a type. */
  private isClient(type: Type): boolean {
    if (type.kind !== 'named') return false;
    const { declarations, oldKind } = this.renaming;
    return [type, ...(type.declaration.alias ? [type.definition] : [])].some(
      (each) =>
        each.kind === 'named' &&
        declarations.in(each.file.directory, each.name) !== undefined &&
        !oldKind.declaresTypesIn(each.file.directory),
    );
  }

  private rename(at: Location, name: Name, owner: Node, newName: string): void {
    const other = memberOf(this.renaming.types.resolve(at.file, owner), newName);
    if (other && other.kind !== 'unknown' && !this.accessorNames.includes(newName)) {
      const place = placeAt({ file: other.file, span: other.declaration.name });
      throw new PlanRefusal(
        `${name.name} at ${placeAt(at)} cannot become ${newName}: ${place} gives its type that member.`,
      );
    }
    this.renamed.set(name, newName);
  }

  /** The verdict on a selector whose operand has a type that could not be worked out. */
  private guess(at: Location, selector: Name | undefined): Verdict {
    const call = nodesAround(at).find((node) => node.kind === 'call' && node.callee === selector);
    const isAccessor = this.accessors.some((accessor) => textAt(accessor) === textAt(at));
    if (call?.kind !== 'call' || !isAccessor || !this.arities.has(call.args.length)) return 'unsure';
    // In `x.GroupV1().Things()`, the step before says whose clientset it is.
    const step = selector?.operand?.kind === 'call' ? nameOf(selector.operand.callee) : undefined;
    if (step !== undefined && /V\d/.test(step)) return this.isOurStep(step) ? 'ours' : 'likely';
    if (this.shared.has(textAt(at))) this.renaming.decisions.decide(at.file, at.span, '', 'unsure');
    return 'ours';
  }

  private isOurStep(step: string): boolean {
    return this.renaming.oldKind.versions.some(
      ({ kind }) =>
        step.toLowerCase() === kind.version || step.toLowerCase() === `${kind.group.split('.')[0]}${kind.version}`,
    );
  }
}

/** Outermost first. */
export function nodesAround({ file, span }: Location): Node[] {
  const section = file.go.sectionAt(span.start);
  return section?.locals ? section.parsed.nodes.filter((node) => contains(node, span)) : [];
}

/** The selector that ends with the word. */
export function selectorAt(at: Location): Name | undefined {
  return nodesAround(at).findLast((node): node is Name => node.kind === 'name' && node.end === at.span.end);
}

export function literalKeyedAt(at: Location): Composite | undefined {
  return nodesAround(at)
    .filter((node) => node.kind === 'composite')
    .find(({ elements }) => elements.some(({ key }) => key?.start === at.span.start));
}

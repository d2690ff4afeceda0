// All that stops controller-gen on its way through a Kind's types.
import type { Span } from '../../base/span.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { tagValue } from '../../syntax/go/struct-tag.js';
import type { Location } from '../../workspace/source-file.js';
import { isInDependency } from '../dependencies.js';
import type { KindType } from '../kind-types.js';
import { jsonTagOf } from '../schema/presence.js';
import type { DeclaredField, Members, Schema } from '../schema/schema.js';
import { deriverOf } from '../schema/schemas.js';
import type { CrdOptions } from './invocations.js';
import { markerFailuresOn } from './marker-failures.js';
import type { Fault } from './nodes.js';

/** The field by which a type is reached. */
interface Use extends Location {
  readonly name: string;
}

const MAX_DEPTH = 150;

/** A failure in a dependency is placed on the workspace's field that leads to it. */
export function failuresOf(project: Project, kind: KindType, options: CrdOptions): Fault[] {
  const walk = new Walk(project, options);
  walk.schema(deriverOf(project).ofType(kind), { file: kind.file, span: kind.declaration.name, name: kind.name });
  return walk.failures;
}

class Walk {
  readonly failures: Fault[] = [];
  private readonly seen = new Set<object>();
  private readonly enclosing = new Set<Schema>();
  /** The workspace's field that the walk went through last. */
  private entry?: Use;

  constructor(
    private readonly project: Project,
    private readonly options: CrdOptions,
  ) {}

  schema(schema: Schema, use: Use): void {
    if (this.enclosing.has(schema) || this.enclosing.size > MAX_DEPTH) return;
    const { declared, unsupported, base } = schema;
    const isTyped = schema.own.some(({ keyword }) => keyword === 'type');
    if (unsupported && !(unsupported.isFloat && !this.options.refusesFloats) && !(unsupported.unlessTyped && isTyped))
      return this.add({ ...use, problem: `${use.name} holds ${unsupported.what}`, remedy: unsupported.remedy }, true);
    this.enclosing.add(schema);
    if (declared) this.type(declared, schema);
    const conflict = conflictIn(schema);
    if (conflict) this.add({ ...use, problem: `${use.name} holds ${conflict}`, remedy: CONFLICT_REMEDY }, true);
    const parts = base ? [base] : [schema.items, schema.values];
    for (const part of parts) if (part) this.schema(part, use);
    if (!base && schema.members) this.members(schema.members);
    this.enclosing.delete(schema);
  }

  private type({ file, declaration }: DeclaredType, schema: Schema): void {
    if (this.isNew(declaration))
      for (const failure of markerFailuresOn(this.project, file, declaration, schema)) this.add(failure);
  }

  private members({ fields = [] }: Members): void {
    if (this.isNew(fields)) for (const declared of fields) this.field(declared);
  }

  private field(declared: DeclaredField): void {
    const { file, field } = declared;
    const { name } = field.name;
    const at = (span: Span): Location => ({ file, span });
    if (this.options.ignoresUnexportedFields && !field.embedded && !/^\p{Lu}/u.test(name)) return;
    if (tagValue(field, 'json') === undefined)
      return this.add({ ...at(field.name), problem: `${name} has no json tag`, remedy: 'Add one, or json:"-".' }, true);
    const tag = jsonTagOf(field);
    if (!tag) return;
    const [schema, use, outer] = [
      deriverOf(this.project).ofField(declared),
      { file, span: field.type, name },
      this.entry,
    ];
    if (!isInDependency(file)) this.entry = use;
    for (const failure of markerFailuresOn(this.project, file, field, schema)) this.add(failure);
    if (tag.inline && schema.type && schema.type !== 'object')
      this.add(
        { ...use, problem: `${name} is inline, but is not an object in JSON`, remedy: 'Give it a JSON name.' },
        true,
      );
    this.schema(schema, use);
    this.entry = outer;
  }

  private isNew(part: object): boolean {
    return !this.seen.has(part) && !!this.seen.add(part);
  }

  private add({ file, span, problem, remedy }: Fault, isOfType = false): void {
    const { entry } = this;
    if (!isInDependency(file) || !entry) this.failures.push({ file, span, problem, remedy, isOfType });
    else
      this.failures.push({
        file: entry.file,
        span: entry.span,
        problem: `${entry.name} holds a type of another module, in which ${problem}`,
        remedy: 'Use a type of your own, or mark the field +kubebuilder:validation:Schemaless.',
        isOfType: true,
      });
  }
}

const CONFLICT_REMEDY = 'Use []byte or a string, or state the JSON type here with +kubebuilder:validation:Type.';

/** The generator notes a type beside a reference, going by the Go type, and fails if the name stands for another. */
function conflictIn({ base, own, visibleType }: Schema): string | undefined {
  const isStated = own.some(({ keyword }) => keyword === 'type');
  if (!base?.type || !visibleType || visibleType === base.type || isStated) return undefined;
  return `a named type that controller-gen takes for both ${visibleType} and ${base.type}`;
}

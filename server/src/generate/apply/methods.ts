// The setters and getters of an apply configuration, with those that it has from embedded structs.
import { MAX_CHAIN, unalias, underlying, type StructField } from '../../go/resolved.js';
import { SUFFIX, type Committed, type Func } from './committed.js';
import type { Member, Members } from './members.js';
import { isMeta, type Selection } from './selection.js';
import { bareName, ensureCall, ensureMethod, setter } from './setters.js';
import { Uncertain } from './tree.js';

const ENSURE_CALL = /^\tb\.(ensure\w+)\(\)\n/m;
const OF_TYPE_META = /^(With|Get)(Kind|APIVersion)$/;

export class Methods {
  private readonly setters: string[] = [];
  private readonly getters: string[] = [];
  private readonly names = new Set<string>();

  constructor(
    private readonly selection: Selection,
    private readonly members: Members,
    private readonly owner: string,
    private readonly committed: Committed | undefined,
  ) {}

  of(fields: readonly StructField[]): string[] {
    this.add(fields, undefined, 0);
    return [...this.setters, ...this.getters];
  }

  private add(fields: readonly StructField[], embedding: Member | undefined, depth: number): void {
    for (const field of fields) {
      const member = this.members.of(field);
      if (!member) continue;
      if (field.embedded) this.addEmbedded(member, depth);
      else if (this.isFirst(`With${field.name}`)) this.addSetter(member, embedding);
    }
  }

  private isFirst(name: string): boolean {
    return !this.names.has(name) && !!this.names.add(name);
  }

  private addEmbedded(member: Member, depth: number): void {
    const { field, type, operand, isConfiguration } = member;
    const isPointer = type.startsWith('*');
    if (depth > MAX_CHAIN || (isPointer && !isConfiguration))
      throw new Uncertain(`the generator cannot embed ${field.name} with that tag`);
    if (isMeta(field, 'TypeMeta') || isMeta(field, 'ObjectMeta')) this.copyMeta(member);
    else {
      const fields = this.selection.fieldsOf(field.type);
      if (fields) this.add(fields, member, depth + 1);
      else this.copyForeign(member);
    }
    if (isPointer) this.setters.push(ensureMethod(this.owner, operand, bareName(operand), operand));
  }

  private addSetter(member: Member, embedding: Member | undefined): void {
    const { field, shape, operand, holdsPointers } = member;
    const holder = embedding && this.selection.tree.namesEmbedded() ? `${bareName(embedding.operand)}.` : '';
    const preparation = embedding?.type.startsWith('*') ? [ensureCall(embedding.operand)] : [];
    const hasHelper = shape === 'slicePointer';
    const isRepeated = hasHelper && !this.isFirst(`ensure${bareName(operand)}Exists`);
    // What the generator writes in these two cases does not compile, so a repository patches it.
    const patched =
      !embedding && (isRepeated || holdsPointers) ? this.committedSetterOf(member, isRepeated) : undefined;
    if (patched) return void this.setters.push(...patched);
    if (hasHelper) this.setters.push(ensureMethod(this.owner, operand, field.name, `[]${operand}`));
    this.setters.push(setter(this.owner, member, `b.${holder}${field.name}`, preparation));
  }

  /** That of the same field: in this file or, for a type that was renamed, in another. */
  private committedSetterOf({ field: { name }, type }: Member, withHelper: boolean): string[] | undefined {
    const { committed, selection } = this;
    const isGone = (each: Committed): boolean =>
      selection.tree.targets.every((target) => !selection.find(target.apiDirectory, each.name ?? ''));
    const donor = (committed ? [committed] : selection.tree.all().filter(isGone)).find(
      (each) => each.fields().get(name) === type,
    );
    const named = (wanted: string | undefined): Func[] =>
      donor?.functions().filter((each) => each.name === wanted) ?? [];
    const [method] = named(`With${name}`);
    if (!donor || !method) return undefined;
    const helpers = withHelper ? named(ENSURE_CALL.exec(method.text)?.[1]).slice(-1) : [];
    return [...helpers, method].map((each) => donor.movedTo(this.owner, each));
  }

  /** They depend on the release of apimachinery and of the generator, and any Kind shows both. */
  private copyMeta(member: Member): void {
    const donor = this.selection.tree.model();
    const isOwn = ({ name, text }: Func): boolean =>
      member.field.name === 'TypeMeta' ? OF_TYPE_META.test(name) : text.includes(ensureCall(`ObjectMeta${SUFFIX}`));
    this.copy(donor, donor.functions().filter(isOwn), member);
  }

  /** Without the source of an embedded struct, an apply configuration that embeds only that one shows its setters. */
  private copyForeign(member: Member): void {
    const { tree } = this.selection;
    const embedded = (each: Committed): string[] =>
      [...each.fields()].flatMap(([name, type]) => (name === type ? type.replace(/^\*/, '') : []));
    const isPromoted = (donor: Committed, { name }: Func): boolean =>
      name.startsWith('With') && !donor.fields().has(name.slice('With'.length));
    const donors = tree
      .all()
      .filter((each) => each.body.includes(bareName(member.operand)) && embedded(each).includes(member.operand));
    const donor = donors.find((each) => embedded(each).length === 1);
    if (donor)
      return this.copy(
        donor,
        donor.functions().filter((each) => isPromoted(donor, each)),
        member,
      );
    const type = unalias(member.field.type);
    const name =
      'importPath' in type && underlying(type).kind === 'unknown'
        ? `${type.importPath}.${type.name}`
        : member.field.name;
    throw new Uncertain(`the source of ${name} is not on disk`);
  }

  private copy(donor: Committed, functions: readonly Func[], { type, operand }: Member): void {
    const preparation = type.startsWith('*') ? `${ensureCall(operand)}\n` : '';
    for (const each of functions.filter(({ name }) => this.isFirst(name))) {
      const text = donor
        .movedTo(this.owner, each)
        .replace(ENSURE_CALL, '')
        .replace(/^func .*\n/m, (line) => line + preparation);
      (each.name.startsWith('Get') ? this.getters : this.setters).push(text);
    }
  }
}

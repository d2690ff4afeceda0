// What a field of an API type becomes in an apply configuration.
import { MAX_CHAIN, unalias, underlying, type StructField, type Type, type UnknownType } from '../../go/resolved.js';
import { qualified } from '../go/qualifiers.js';
import { SUFFIX } from './committed.js';
import { hasJsonTag, type Selection } from './selection.js';
import { sectionsIn } from './registry.js';
import { META, META_OUTPUT, Uncertain, type Target } from './tree.js';

/** Those that client-go has apply configurations for, which the generator knows without being told. */
const META_TYPES = new Set(
  'TypeMeta ObjectMeta OwnerReference Condition LabelSelector LabelSelectorRequirement ManagedFieldsEntry DeleteOptions'.split(
    ' ',
  ),
);

const CORE = 'k8s.io/api/core/v1';
/** The only aliases among Kubernetes' API types. Each stands for its name without `Type`. */
const CORE_ALIASES = /^(IPFamilyPolicy|Service(In|Ex)ternalTrafficPolicy)Type$/;

/** The generator's model has one type for all that are a byte wide. */
const BASIC_NAMES: Record<string, string> = { uint8: 'byte', int8: 'byte' };

export interface Member {
  readonly field: StructField;
  /** Its type in the struct. */
  readonly type: string;
  readonly tag: string;
  readonly shape: 'value' | 'slice' | 'slicePointer' | 'map';
  /** The type of the value, of a slice's element, or of the map. */
  readonly operand: string;
  /** The operand is an apply configuration, and so is passed by pointer. */
  readonly isConfiguration: boolean;
  /** The API type's elements are pointers. */
  readonly holdsPointers: boolean;
  /** They point to a type with an apply configuration. The field does not use it, but its setter adds a star. */
  readonly pointsToConfiguration: boolean;
}

/** Writes types as they are named in the apply configurations of one package. */
export class Members {
  constructor(
    private readonly selection: Selection,
    private readonly target: Target,
  ) {}

  /** Undefined for a field that is not in the JSON. */
  of(field: StructField): Member | undefined {
    const inlineTag = this.selection.tree.inlineTag();
    const tag = field.tag('json');
    if (!hasJsonTag(field) || (!tag && inlineTag)) return undefined;
    const [name = '', ...options] = tag?.split(',') ?? [];
    const isInline = inlineTag ? options.includes('inline') : field.embedded && !name;
    if (isInline && (!field.embedded || name || options.includes('omitempty')))
      throw new Uncertain(`the tag of ${field.name} is written differently by each release of the generator`);

    const declared = this.resolved(field.type);
    const type = this.withoutPointers(declared);
    const element = type.kind === 'slice' || type.kind === 'map' ? this.resolved(type.element) : undefined;
    const configuration = this.configurationOf(element ?? type);
    const inner = configuration ?? this.nameOf(element ?? type);
    const text = type.kind === 'map' ? `map[${this.nameOf(type.key)}]${inner}` : element ? `[]${inner}` : inner;
    const isSlicePointer = type.kind === 'slice' && !!configuration;
    const shape =
      declared.kind === 'slice' || declared.kind === 'map' ? declared.kind : isSlicePointer ? 'slicePointer' : 'value';
    const isList = shape === 'slice' || shape === 'slicePointer';
    return {
      field,
      type: isInline || shape === 'slice' || shape === 'map' ? text : `*${text}`,
      tag: isInline ? inlineTag : `${name || field.name},omitempty`,
      shape,
      operand: isList ? inner : text,
      isConfiguration: !!configuration && (isList || !element),
      holdsPointers: isList && !!element && underlying(element).kind === 'pointer',
      pointsToConfiguration: element?.kind === 'pointer' && !!this.configurationOf(this.withoutPointers(element)),
    };
  }

  private withoutPointers(type: Type): Type {
    for (let depth = 0, actual; depth < MAX_CHAIN && (actual = underlying(type)).kind === 'pointer'; depth++)
      type = this.resolved(actual.element);
    return type;
  }

  /** Aliases leave no trace in the output, so a type of another module must be known not to be one. */
  private resolved(type: Type): Type {
    const actual = unalias(type);
    if (actual.kind !== 'unknown') return actual;
    const { importPath, name, external } = actual;
    if (!external || !importPath || !name) throw new Uncertain(`the type ${name ?? 'of a field'} is not declared`);
    const isFamiliar = /^(k8s\.io\/(api|apimachinery|apiextensions-apiserver)\/|[^./]+(\/|$))/.test(importPath);
    if (importPath === META || this.selection.tree.references().has(qualified(importPath, name))) return actual;
    const opened = this.selection.opened(actual);
    if (opened) return unalias(opened);
    if (importPath === CORE && CORE_ALIASES.test(name)) return { ...actual, name: name.slice(0, -'Type'.length) };
    if (isFamiliar || this.externalFor(actual)) return actual;
    throw new Uncertain(`the source of ${importPath}.${name} is not on disk`);
  }

  private configurationOf(type: Type): string | undefined {
    if ((type.kind !== 'named' && type.kind !== 'unknown') || !type.importPath || !type.name) return undefined;
    const { importPath, name } = type;
    if (importPath === META && META_TYPES.has(name)) return qualified(META_OUTPUT, name + SUFFIX);
    const { tree } = this.selection;
    const home = type.kind === 'named' ? this.selection.find(type.file.directory, name)?.target : undefined;
    if (home === this.target) return name + SUFFIX;
    if (home) return qualified(home.outputPath, name + SUFFIX);
    if (tree.targets.some(({ apiPath }) => apiPath === importPath)) return undefined;
    const listed = sectionsIn(tree.registry).find(({ apiPath, names }) => apiPath === importPath && names.has(name));
    if (listed) return qualified(listed.outputPath, name + SUFFIX);
    if (tree.externals().length === 0 || tree.references().has(qualified(importPath, name))) return undefined;
    const external = this.externalFor({ importPath, name });
    if (external || this.selection.fieldsOf(type)?.some(hasJsonTag) === false) return external;
    throw new Uncertain(
      `no file shows whether the generator is given an apply configuration for ${importPath}.${name}`,
    );
  }

  /** One of that name. Those of Kubernetes' own types are in a package that ends in the same group and version. */
  private externalFor({ importPath = '', name }: Pick<UnknownType, 'importPath' | 'name'>): string | undefined {
    const isOwn = importPath.startsWith('k8s.io/');
    const ending = `${isOwn ? importPath.split('/').slice(-2).join('/') : ''}\0.${name}${SUFFIX}`;
    const found = this.selection.tree
      .externals()
      .filter((each) => each.endsWith(ending) && each.startsWith('\0k8s.io/') === isOwn);
    return found.length === 1 ? found[0] : undefined;
  }

  private nameOf(written: Type): string {
    const type = this.resolved(written);
    switch (type.kind) {
      case 'basic':
        if (type.name === 'rune') break;
        return BASIC_NAMES[type.name] ?? type.name;
      case 'named':
      case 'unknown':
        if (!type.importPath || !type.name || type.typeArguments?.length) break;
        return qualified(type.importPath, type.name);
      case 'pointer':
        return `*${this.nameOf(type.element)}`;
      case 'slice':
        return `[]${this.nameOf(type.element)}`;
      case 'array':
        if (!/^\d+$/.test(type.length)) break;
        return `[${type.length}]${this.nameOf(type.element)}`;
      case 'map':
        return `map[${this.nameOf(type.key)}]${this.nameOf(type.element)}`;
      case 'interface':
        // Older releases write `interface{}`.
        if (type.methods.length + type.embeds.length === 0 && this.selection.tree.copiesComments()) return 'any';
    }
    throw new Uncertain(`a field has a type that is not derived (${'name' in type ? type.name : type.kind})`);
  }
}

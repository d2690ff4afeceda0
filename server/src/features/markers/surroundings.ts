import type { MarkerTarget } from '../../catalog/types.js';
import { attachmentsIn, type Attachment, type Owner } from '../../api/attachment.js';
import { markersIn, type FileMarkers, type Marker } from '../../api/markers.js';
import type { Project } from '../../go/project.js';
import { schemasOf, type Schema } from '../../api/schema/index.js';
import { contains } from '../../base/span.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { MarkerLine } from './at.js';

export type Declared = Exclude<Owner, { target: 'package' }>;

export type Target = MarkerTarget | 'function' | 'constant';

const BRACES = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|`[^`\n]*`?|([{}])/g;

/** What lies around a marker's line. */
export class Surroundings {
  readonly markers: FileMarkers;
  readonly attachment: Attachment | undefined;

  constructor(
    readonly project: Project,
    readonly file: SourceFile,
    readonly line: MarkerLine,
  ) {
    this.markers = markersIn(file);
    this.attachment = attachmentsIn(file.go).find(({ group }) => contains(group, line.comment));
  }

  /** The release of controller-gen. */
  get version(): string {
    return this.markers.profile.version;
  }

  get marker(): Marker | undefined {
    return this.markers.all.find(({ start }) => start === this.line.source.offset);
  }

  /** The type or field that controller-gen gives the comment to. */
  get owner(): Declared | undefined {
    const owner = this.attachment?.controllerGen;
    // Below a struct that is not closed yet, the comment is still inside it.
    const isCutOff = owner?.target === 'type' && this.file.go.unclosed && !this.attachment?.isDoc && this.isInStruct;
    return owner?.target === 'package' || isCutOff ? undefined : owner;
  }

  /** The same, unless a gap above a field suggests that the comment is for one that is not yet typed. */
  get subject(): Declared | undefined {
    const { owner } = this;
    return owner?.target === 'field' && this.attachment?.gengo?.target !== 'field' ? undefined : owner;
  }

  get schema(): Schema | undefined {
    return this.owner && this.schemaOf(this.owner);
  }

  /** That of the struct whose fields a marker may name: the type itself, or the one that holds the field. */
  get structSchema(): Schema | undefined {
    const { owner } = this;
    return owner && this.schemaOf(owner.target === 'field' ? { target: 'type', node: owner.parent } : owner);
  }

  /** The other markers of the same declaration. */
  get neighbours(): readonly Marker[] {
    const { subject, markers, attachment, line } = this;
    const all = subject
      ? markers.on(subject.node, 'controllerGen')
      : markers.all.filter((marker) => marker.attachment.group === attachment?.group);
    return all.filter(({ start }) => start !== line.source.offset);
  }

  /** What a marker written here can describe, likeliest first, even if the declaration is missing or broken. */
  get targets(): readonly Target[] {
    const { owner, attachment, file, line } = this;
    const { sections, packageClause, text } = file.go;
    const { start } = line.comment;
    const next = sections.find((section) => section.start > start);
    const isDoc = next && attachment && /^[ \t\r]*\n[ \t]*$/.test(text.slice(attachment.group.end, next.start));
    if (owner) return owner.target === 'type' && !isDoc && !this.isInSection ? ['type', 'package'] : [owner.target];
    if (packageClause && next === packageClause) return ['package'];

    if (!isDoc && this.isInStruct) return ['field'];
    const keyword = this.isInSection ? file.go.sectionAt(start)?.keyword : isDoc ? next.keyword : undefined;
    if (keyword === undefined) return ['type', 'package'];
    if (keyword === 'func') return this.isInSection ? [] : ['function'];
    return keyword === 'const' ? ['constant'] : keyword === 'type' ? ['type'] : [];
  }

  schemaOf(owner: Declared): Schema {
    const [schemas, { file }] = [schemasOf(this.project), this];
    return owner.target === 'type'
      ? schemas.ofType({ file, declaration: owner.node })
      : schemas.ofField({ file, field: owner.node });
  }

  /** A type's section also takes in a half-typed keyword after its closing brace, and the comments before that. */
  private get isInSection(): boolean {
    const { start } = this.line.comment;
    const section = this.file.go.sectionAt(start);
    return section !== undefined && (section.keyword !== 'type' || section.name === '');
  }

  private get isInStruct(): boolean {
    const { start } = this.line.comment;
    const previous = this.file.go.sections.findLast((section) => section.start < start);
    if (previous?.keyword !== 'type') return false;
    let depth = 0;
    for (const [, brace] of this.file.text.slice(previous.start, start).matchAll(BRACES))
      if (brace) depth += brace === '{' ? 1 : -1;
    return depth > 0;
  }
}

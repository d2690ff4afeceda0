import { posix } from 'node:path';
import { whyIgnored } from '../catalog/availability.js';
import { lookUp } from '../catalog/lookup.js';
import { readMarker } from '../catalog/read.js';
import type { MarkerDefinition, ParsedMarker } from '../catalog/types.js';
import type { Field, TypeDeclaration } from '../syntax/go/ast.js';
import { blockMarkerTextsOf, markerTextOf } from '../syntax/go/comments.js';
import { memoizeWeakly } from '../base/memoize.js';
import type { SourceFile } from '../workspace/source-file.js';
import { attachmentsIn, PACKAGE, type Attachment, type Reader } from './attachment.js';
import { generatorProfileOf, type GeneratorProfile } from './generator-profile.js';

export interface Marker extends ParsedMarker {
  /** That of its comment group, or a copy where the generators treat this marker differently. */
  readonly attachment: Attachment;
}

/** The markers of one file, in source order. */
export class FileMarkers {
  readonly all: readonly Marker[];
  private readonly byOwner = { controllerGen: new Map<object, Marker[]>(), gengo: new Map<object, Marker[]>() };

  constructor(
    readonly file: SourceFile,
    readonly profile: GeneratorProfile,
  ) {
    this.all = attachmentsIn(file.go).flatMap((attachment) =>
      attachment.group.comments.flatMap((comment) => {
        const found = markerTextOf(file.text, comment);
        if (found) return this.read(found.text, found.offset, attachment);
        return blockMarkerTextsOf(file.text, comment).map(({ text, offset }) =>
          this.read(text, offset, reassigned(attachment, 'controllerGen', undefined)),
        );
      }),
    );
    for (const marker of this.all) {
      for (const reader of ['controllerGen', 'gengo'] as const) {
        for (const { node } of marker.attachment.declarations[reader]) {
          if (!this.byOwner[reader].has(node)) this.byOwner[reader].set(node, []);
          this.byOwner[reader].get(node)?.push(marker);
        }
      }
    }
  }

  on(node: TypeDeclaration | Field, reader: Reader): readonly Marker[] {
    return this.byOwner[reader].get(node) ?? [];
  }

  /** What the generators would make of this text in a comment group of the file. */
  read(text: string, offset: number, ofGroup: Attachment): Marker {
    const definition = lookUp(text);
    const attachment = definition ? this.attachmentFor(definition, ofGroup) : ofGroup;
    const owner = attachment[readerOf(definition)] ?? attachment.gengo;
    const options = { target: owner?.target, controllerGen: this.profile.version };
    return Object.assign(readMarker(text, offset, options), { attachment });
  }

  private attachmentFor(definition: MarkerDefinition, ofGroup: Attachment): Attachment {
    let attachment = ofGroup;
    const isReadOn = (target: 'package' | 'type'): boolean =>
      definition.grammar === 'controller-gen' && !whyIgnored(definition, target, this.profile.version);
    if (ofGroup.controllerGen?.target === 'type' && !ofGroup.isDoc && isReadOn('package') && !isReadOn('type'))
      attachment = reassigned(attachment, 'controllerGen', PACKAGE);
    const { targets } = definition.gengo ?? definition;
    if (!(ofGroup.gengo && targets.includes(ofGroup.gengo.target)) && posix.basename(this.file.path) === 'doc.go')
      attachment = reassigned(attachment, 'gengo', PACKAGE);
    return attachment;
  }
}

function reassigned(attachment: Attachment, reader: Reader, owner: typeof PACKAGE | undefined): Attachment {
  return { ...attachment, [reader]: owner, declarations: { ...attachment.declarations, [reader]: [] } };
}

/** The family that a marker is mainly meant for. */
export function readerOf(definition: MarkerDefinition | undefined): Reader {
  return definition?.grammar.startsWith('gengo') ? 'gengo' : 'controllerGen';
}

/** One object for each SourceFile, so it is the key for what is derived from markers. */
export const markersIn = memoizeWeakly((file: SourceFile) => new FileMarkers(file, generatorProfileOf(file)));

export function named(markers: readonly Marker[], name: string): Marker[] {
  return markers.filter((marker) => marker.definition?.name === name);
}

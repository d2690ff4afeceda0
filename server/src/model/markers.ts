import { readMarker } from '../catalog/read.js';
import type { ParsedMarker } from '../catalog/types.js';
import type { Field, TypeDeclaration } from '../syntax/go/ast.js';
import { markerTextOf } from '../syntax/go/comments.js';
import type { SourceFile } from '../workspace/source-file.js';
import { attachmentsIn, type Attachment, type Reader } from './attachment.js';
import { generatorProfileOf, type GeneratorProfile } from './generator-profile.js';

export interface Marker extends ParsedMarker {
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
        const options = { target: attachment.controllerGen?.target, controllerGen: profile.version };
        return found ? [{ ...readMarker(found.text, found.offset, options), attachment }] : [];
      }),
    );
    for (const marker of this.all) {
      for (const reader of ['controllerGen', 'gengo'] as const) {
        const owner = marker.attachment[reader];
        if (!owner || owner.target === 'package') continue;
        this.byOwner[reader].set(owner.node, [...this.on(owner.node, reader), marker]);
      }
    }
  }

  on(node: TypeDeclaration | Field, reader: Reader): readonly Marker[] {
    return this.byOwner[reader].get(node) ?? [];
  }
}

const lastRead = new WeakMap<SourceFile, FileMarkers>();

/** The same object until the file or its generator profile changes, so it is the key for what is derived from markers. */
export function markersIn(file: SourceFile): FileMarkers {
  const profile = generatorProfileOf(file);
  const kept = lastRead.get(file);
  const markers = kept?.profile === profile ? kept : new FileMarkers(file, profile);
  if (markers !== kept) lastRead.set(file, markers);
  return markers;
}

export function named(markers: readonly Marker[], name: string): Marker[] {
  return markers.filter((marker) => marker.definition?.name === name);
}

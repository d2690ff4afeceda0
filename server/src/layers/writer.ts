// How a layer says what to write for a Kind that lacks it. refactor/scaffold does the writing.
import type { Scope } from '../api/type-markers.js';
import { lineAround, type Span } from '../base/span.js';
import type { DeclaredType, GoPackage } from '../go/package.js';
import { commentGroups, lineBreaksBetween } from '../syntax/go/comments.js';
import type { Section } from '../syntax/go/file.js';
import { placeAt } from '../workspace/place.js';
import type { Location, SourceFile } from '../workspace/source-file.js';
import type { Kind, Site } from './site.js';

/** The cause for which a layer is left to a person. */
export class Unwritable extends Error {}

/** What is asked of a Kind. Until its layers are written, they cannot say it. */
export interface Shape {
  readonly name: string;
  readonly plural: string;
  readonly scope: Scope;
  readonly status: boolean;
  readonly shortNames: readonly string[];
  /** The optional layers that are asked for, by the names under which they are offered. */
  readonly optional?: readonly string[];
}

/** Text that stands in for a part of a copy, as it is. */
export interface Patch {
  readonly span: Span;
  readonly newText: string;
}

/** Code of another Kind that could be copied. */
export interface Piece extends Location {
  readonly kind: Kind;
  /** They take out what is that Kind's own, such as its short names. */
  readonly patches?: () => readonly Patch[];
}

/** The piece that was chosen. Of its comments, only those that one of the others has too are copied. */
export type Model<P extends Piece = Piece> = P & { readonly others: readonly Piece[] };

export interface EntryOptions {
  /** The entries to write, given the copy of one. */
  readonly entries?: (copy: string) => readonly string[];
  /** Whether an entry may be copied. */
  readonly isModel?: (piece: Piece) => boolean;
  /** Other entries of the list, which count for its order but are no models. By default, the rest of the layer's sites. */
  readonly among?: readonly Piece[];
  /** Where the list keeps no order, it goes first instead of last. */
  readonly first?: boolean;
}

/** Writes one layer of one Kind. Any method may throw Unwritable, and then nothing of the layer is written. */
export interface Writer<R, S extends Site = Site> {
  readonly kind: Kind;
  readonly shape: Shape;
  readonly registry: R;
  /** The Kind's sites in the layer. */
  readonly own: readonly S[];
  /** Those of every Kind. */
  readonly all: readonly S[];
  /** Those of the Kinds that are declared as it is. */
  readonly others: readonly S[];
  /** The piece that differs least from what most of them have, among those that suit the Kind's shape. */
  plainest<P extends Piece>(pieces: readonly P[]): Model<P>;
  /** The re-spelled text, for use in a file, which gets the imports that it needs. */
  copy(model: Model, into: SourceFile): string;
  replace(at: Location, text: string): void;
  /** Tells the user of something that belongs with what is written, and that only they can write. */
  leave(at: Location, message: string): void;
  /** Puts lines below the one on which a span ends. */
  addBelow(at: Location, lines: string): void;
  /** As `addBelow`, for a place that stays the same when other Kinds have been added there. */
  addAtHead(at: Location, lines: string): void;
  /** Copies the plainest entry into its list, in the order that the list keeps. By default, the entries are the sites. */
  addEntry(pieces?: readonly Piece[], options?: EntryOptions): void;
  /** Copies the plainest site's file. If the Kind has one already, only what its site needs is added to that. */
  addFile(sites?: readonly S[], patches?: (model: S) => readonly Patch[]): void;
  /** Appends declarations of the model's file, with those that they need, as far as the package lacks them. */
  addDeclarations(model: Model, isWanted: (section: Section) => boolean, into: SourceFile): void;
  /** Declares the Kind's List as the plainest of the others is declared. */
  addList(): void;
  /** Declares another struct for the Kind, in a file of its own, as the plainest of these is declared. */
  addType(types: readonly (DeclaredType & { readonly kind: Kind })[]): void;
  addMarker(type: DeclaredType, marker: string): void;
  /** Declares the Kind and the types that it needs once more, as internal types, in a package that may be new. */
  addInternalType(goPackage: GoPackage): void;
  /** Gives the Kind's package the scheme code and the tags that its neighbours have, with no Kind registered. */
  addScheme(): void;
  /** Copies the directory of a site's package. */
  addPackage(model: Kind, files: readonly SourceFile[], patches: (file: SourceFile) => readonly Patch[]): void;
  /** Puts declarations at the end of a file. */
  append(file: SourceFile, declarations: string): void;
  /** A Go file gets its package clause, and the model's licence. Any file gets the model's line endings. */
  create(path: string, model: SourceFile, text: string, header?: string): void;
  /** The name under which a file reaches a package, which it imports if need be. */
  qualifierIn(file: SourceFile, importPath: string, name?: string): string;
}

export function giveUp(cause: string): never {
  throw new Unwritable(cause);
}

/** Gives up on code that is not in the form that a scaffold builds on. */
export function expected(what: string, at: Location): never {
  return giveUp(`expected ${what} at ${placeAt(at)}`);
}

export function entryOf({ kind, file, span, extent = span }: Site): Piece {
  const end = extent.start + file.text.slice(extent.start, extent.end).trimEnd().length;
  return { kind, file, span: { start: extent.start, end } };
}

/** A declaration, from the start of its doc comment. */
export function documented(file: SourceFile, { start, end }: Span): Span {
  const doc = commentGroups(file.go).findLast((group) => group.end <= start);
  const isDoc = doc && !doc.trailing && lineBreaksBetween(file.text, doc.end, start) === 1;
  return { start: isDoc ? doc.start : start, end };
}

/** The top-level declaration that holds a site. */
export function declarationOf({ kind, file, span }: Piece): Piece {
  return { kind, file, span: documented(file, file.go.sectionAt(span.start) ?? span) };
}

/** The lines of the statement that starts on a span's line, read from the indentation that gofmt gives it. */
export function statementAt({ file: { text }, span }: Location): Span {
  const { start, end } = lineAround(text, span.start);
  const indent = /^\t*/.exec(text.slice(start, end))?.[0] ?? '';
  const rest = new RegExp(String.raw`^(?:.*[{(]\r?\n(?:(?:${indent}\t.*)?\r?\n)*(?=${indent}[})]))*.*`);
  return { start, end: start + (rest.exec(text.slice(start))?.[0].length ?? 0) };
}

/** For a layer whose site is one entry of a list. */
export function asEntry(writer: Writer<unknown>): void {
  writer.addEntry();
}

/** For a layer in which each Kind has a file. */
export function asFile(writer: Writer<unknown>): void {
  writer.addFile();
}

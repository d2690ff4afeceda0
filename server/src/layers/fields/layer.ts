import type { Name } from '../../syntax/go/ast.js';
import type { Location, SourceFile } from '../../workspace/source-file.js';
import type { FieldForm, Spelling } from '../site.js';
import type { KindField } from './kind-field.js';

/** One place that stands for a field. */
export interface FieldSite extends Location {
  /** Each span holds a name and nothing else. Navigation starts from these, and a rename rewrites them. */
  readonly spellings?: readonly Spelling<FieldForm>[];
  /** The Go field or method that is declared here, whose uses follow its name. */
  readonly declares?: Name;
  /** It stands for another field as well, so no new name would be right. */
  readonly isShared?: boolean;
  /** What hover says about it, such as a default. */
  readonly facts?: Readonly<Record<string, string>>;
}

/** The one description of a layer of fields, which hover, navigation and rename all read. */
export interface FieldLayer {
  readonly id: string;
  readonly title: string;
  /** A generator writes its files. */
  readonly isGenerated?: boolean;
  /** Those of the field and of its twins. Only sites in these files are wanted, so no other needs to be searched. */
  sitesOf(field: KindField, files: readonly SourceFile[]): readonly FieldSite[];
}

declare module '../layout.js' {
  interface Layout {
    readonly fieldLayers?: readonly FieldLayer[];
  }
}

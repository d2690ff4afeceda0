import { TAG_KEYS } from '../../catalog/struct-tags.js';
import type { Project } from '../../go/project.js';
import { jsonTagOf, schemasOf } from '../../api/schema/index.js';
import { isRequired } from '../../api/schema/presence.js';
import { layoutsOf } from '../../layers/layout.js';
import { spanOf } from '../../syntax/markers/source.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { completionFrom, meaningOf, type Choices, type Completion, type Hover, type LinkTo } from '../assistance.js';
import { code, paragraphs } from '../markdown.js';
import { typeNameOf } from '../markers/fields.js';
import { tagAt, type TagCursor } from './at.js';
import { tagChoices } from './choices.js';

/** Hover and completion under a key that only one layout's tags have. */
export interface TagAssistant {
  readonly key: string;
  choices(project: Project, file: SourceFile, tag: TagCursor, offset: number): Choices | undefined;
  hover(project: Project, file: SourceFile, tag: TagCursor, offset: number, linkTo: LinkTo): Hover | undefined;
}

declare module '../../layers/layout.js' {
  interface Layout {
    readonly tags?: readonly TagAssistant[];
  }
}

function assistantFor({ snapshot }: Project, { key }: TagCursor): TagAssistant | undefined {
  return layoutsOf(snapshot)
    .flatMap(({ tags = [] }) => tags)
    .find((each) => each.key === key.text);
}

export function tagCompletion(project: Project, file: SourceFile, offset: number): Completion | undefined {
  const tag = tagAt(file, offset);
  return (
    tag &&
    completionFrom(
      assistantFor(project, tag)?.choices(project, file, tag, offset) ?? tagChoices(project, file, tag, offset),
      offset,
    )
  );
}

export function tagHover(project: Project, file: SourceFile, offset: number, linkTo: LinkTo): Hover | undefined {
  const tag = tagAt(file, offset);
  const purpose = tag && TAG_KEYS.get(tag.key.text);
  if (!tag) return undefined;
  if (!purpose) return assistantFor(project, tag)?.hover(project, file, tag, offset, linkTo);
  const part = tag.parts[tag.index];
  const choices = part && tagChoices(project, file, tag, offset);
  return {
    span: spanOf(part?.text ? part : tag.key),
    markdown: paragraphs(
      choices && meaningOf(choices, linkTo),
      `${code(tag.key.text)} tag: ${purpose}`,
      tag.key.text === 'json' && asProperty(project, file, tag),
    ),
  };
}

function asProperty(project: Project, file: SourceFile, { field }: TagCursor): string | undefined {
  const json = field && jsonTagOf(field);
  if (!field || !json) return undefined;
  if (json.inline) return 'In a CRD, its fields appear directly in its parent.';
  const schema = schemasOf(project).ofField({ file, field });
  const type = schema.opaque && !schema.type ? '' : ` (${typeNameOf(schema)})`;
  return `In a CRD, ${code(json.name)}${type} is ${isRequired(project, { file, field }, json) ? 'required' : 'optional'}.`;
}

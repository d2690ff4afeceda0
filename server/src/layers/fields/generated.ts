import { posix } from 'node:path';
import { sharedDepth } from '../../api/generator-version.js';
import { apiPackagesOf, fieldsOf } from '../../api/kind-types.js';
import { memberOf } from '../../go/members.js';
import type { DeclaredType } from '../../go/package.js';
import type { Project } from '../../go/project.js';
import { Types } from '../../go/types.js';
import type { Section } from '../../syntax/go/file.js';
import type { SourceFile } from '../../workspace/source-file.js';
import type { FieldLayer, FieldSite } from './layer.js';
import type { OwnedField } from './kind-field.js';
import { declarationSiteOf } from './declarations.js';
import { capturesIn, spellingAt } from './sites.js';

const SUFFIX = 'ApplyConfiguration';
const SETTER = 'With';

export const applyConfigurations: FieldLayer = {
  id: 'apply-configuration',
  title: 'Apply configuration',
  isGenerated: true,
  sitesOf: ({ all, index: { project } }) =>
    all.flatMap(({ owner, name, jsonName }): FieldSite[] => {
      const configuration = configurationOf(project, owner);
      const copy = configuration && fieldsOf(configuration.declaration).find((each) => each.name.name === name);
      if (!copy) return [];
      const goPackage = project.packageOf(configuration.file);
      // A type that embeds this one has a setter of its own.
      const setters = goPackage.filesWith(`${SETTER}${name}(`).flatMap((file) =>
        file.go.sections.flatMap((section) => {
          const type = section.name === SETTER + name ? goPackage.type(section.receiver ?? '') : undefined;
          const member = type && memberOf(new Types(project).named(type), name);
          const span = member?.kind === 'field' && member.declaration === copy && section.parsed.declarations[0]?.name;
          if (!span) return [];
          const spelling = spellingAt('goName', file, { start: span.start + SETTER.length, end: span.end });
          return { file, span, spellings: [spelling], declares: span };
        }),
      );
      return [declarationSiteOf({ file: configuration.file, field: copy, name, jsonName }), ...setters];
    }),
};

/** applyconfiguration-gen writes to `<group>/<version>`. Only the path tells which of several groups that is. */
function configurationOf(project: Project, { file, declaration: { name } }: DeclaredType): DeclaredType | undefined {
  const version = posix.basename(file.directory);
  const inVersion = [...project.packages.values()].filter(({ directory }) => posix.basename(directory) === version);
  const api = apiPackagesOf(project).find((each) => each.package.directory === file.directory);
  const groups = [posix.basename(posix.dirname(file.directory)), api?.group.split('.')[0], api?.group];
  const hasRival = inVersion.some((each) => each.directory !== file.directory && each.type(name.name));
  const depthOf = (type: DeclaredType): number => sharedDepth(file.directory, type.file.path);
  return inVersion
    .filter(({ directory }) => !hasRival || groups.includes(posix.basename(posix.dirname(directory))))
    .flatMap((each) => each.type(name.name + SUFFIX) ?? [])
    .filter((type) => type.file.isGenerated)
    .sort((a, b) => depthOf(b) - depthOf(a))[0];
}

export const generatedCode: FieldLayer = {
  id: 'generated-code',
  title: 'Generated code',
  isGenerated: true,
  sitesOf: ({ all }, files) =>
    all.flatMap((field) => {
      const typeName = field.owner.declaration.name.name;
      const jsonName = field.jsonName?.replace(/\W/g, '\\$&') ?? field.name;
      const names = new RegExp(String.raw`((?<=\.)${field.name}\b|(?<=")${jsonName}(?="))`, 'dg');
      return files
        .filter((file) => file.isGo && file.isGenerated && file.includes(typeName) && file.mayMatch(names))
        .flatMap((file) => {
          const found = file.go.sections.flatMap((section) =>
            isAbout(field, file, section) ? capturesIn(file, section, names) : [],
          );
          return found[0] ? { file, span: found[0] } : [];
        });
    }),
};

/** A method of the type, or a function such as `schema_…_v1_Type` or `autoConvert_v1_Type_To_…`. */
function isAbout({ owner }: OwnedField, file: SourceFile, { receiver, name }: Section): boolean {
  const typeName = owner.declaration.name.name;
  const isBeside = file.directory === owner.file.directory;
  if (receiver) return isBeside && receiver === typeName;
  return `${name}_`.includes(`_${isBeside ? '' : `${posix.basename(owner.file.directory)}_`}${typeName}_`);
}

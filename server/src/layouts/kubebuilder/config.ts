import { posix } from 'node:path';
import { crdFile } from '../../layers/common/crd-file.js';
import type { GroupRegistry } from '../../layers/common/group-registry.js';
import { matchesIn, versionsKey } from '../../layers/common/sites.js';
import { whenAbsent, type Layer } from '../../layers/layer.js';
import { spelled } from '../../layers/spellings.js';
import { at, itemsAt, scalarAt, scalarsAt } from '../../syntax/yaml.js';
import { documentsIn, kustomizationOf } from './files.js';
import { writeKustomization, writeProjectEntry } from './scaffold/config.js';

export const projectEntry: Layer<GroupRegistry> = {
  id: 'project-entry',
  title: 'PROJECT entry',
  find: (registry) =>
    registry.filesIn('PROJECT').flatMap((file) =>
      documentsIn(registry, file)
        .flatMap((document) => itemsAt(document, 'resources'))
        .flatMap((entry) => {
          const [span, group, version] = ['kind', 'group', 'version'].map((key) => scalarAt(entry, key));
          if (!span || at(entry, 'external') || at(entry, 'core')) return [];
          const kinds = registry.kinds.filter(
            (kind) =>
              kind.name === span.value &&
              kind.version === version?.value &&
              (!group || `${kind.group}.`.startsWith(`${group.value}.`)),
          );
          const [plural, controllers] = [scalarAt(entry, 'plural'), itemsAt(entry, 'controllers')];
          const spellings = [
            spelled('name', file, span),
            // Its scope and plural are those of the day it was scaffolded, and nothing is built from them.
            ...(plural ? [{ ...spelled('plural', file, plural), voteOnly: true }] : []),
            ...controllers
              .flatMap((each) => scalarAt(each, 'name') ?? [])
              .filter(({ value }) => value === span.value.toLowerCase())
              .map((name) => spelled('singular', file, name)),
          ];
          return kinds.map((kind) => ({ kind, file, span, extent: entry, spellings }));
        }),
    ),
  customary: true,
  scaffold: writeProjectEntry,
  required: 'Only the kubebuilder command reads it.',
};

export const crdPatch: Layer<GroupRegistry> = {
  id: 'crd-patch',
  title: 'CRD patch',
  own: 'file',
  keyedByPlural: true,
  find: (registry) =>
    registry.yamlWith(/(^|\/)crd\/patches\//, 'CustomResourceDefinition').flatMap((file) =>
      matchesIn(file, /^ {2}name: ([\w.-]+)/dgm).flatMap(({ span, value }) => {
        const [plural = '', ...group] = value.split('.');
        return registry.kindsWithResource(file, group.join('.'), plural).map((kind) => ({ kind, file, span }));
      }),
    ),
  required: 'Only a CRD that is converted by a webhook needs one.',
};

export const crdKustomization: Layer<GroupRegistry> = {
  id: 'crd-kustomization',
  title: 'CRD kustomization',
  keyedByPlural: true,
  find: (registry) =>
    registry.yamlWith(/(^|\/)crd\/kustomization\.yaml$/, 'resources').flatMap((file) =>
      documentsIn(registry, file)
        .flatMap((document) => scalarsAt(document, 'resources'))
        .flatMap((span) => {
          const path = posix.join(file.directory, span.value);
          const listed = registry.sites(crdFile).filter((site) => site.file.path === path);
          if (listed.length > 0) return listed.map(({ kind }) => ({ kind, file, span }));
          const [, group = '', value = ''] = /([^/_]+)_([^/_]+)\.yaml$/.exec(span.value) ?? [];
          return registry
            .kindsWithResource(file, group, value)
            .map((kind) => ({ kind, file, span, spellings: [{ form: 'plural' as const, file, span, value }] }));
        }),
    ),
  customary: true,
  scaffold: writeKustomization,
  required: {
    severity: 'warning',
    sharedBy: versionsKey,
    exemptions: [
      ({ type }) => (type.list ? undefined : 'It has no List, so it is not meant to be served.'),
      (kind, registry) => {
        const found = kustomizationOf(kind, registry);
        if (!found) return 'No kustomization lists the files beside its CRD.';
        const isCommentedOut = found.file.text
          .split('\n')
          .some((line) => /^\s*#/.test(line) && line.includes(found.entry));
        return isCommentedOut ? 'Its entry is commented out.' : undefined;
      },
      ({ name }, registry) => {
        const asking = registry
          .goWith('.ServerResourcesForGroupVersion(')
          .find((file) => file.includes(`== "${name}"`));
        return asking && `${asking.path} asks the cluster whether it is installed, so it is optional or retired.`;
      },
    ],
    home(kind, registry) {
      const file = kustomizationOf(kind, registry)?.file;
      const last = registry.sites(crdKustomization).findLast((site) => site.file === file);
      return last ?? (file && { file, span: { start: 0, end: 0 } });
    },
    gap: whenAbsent((kind, registry) => ({
      problem: 'has a CRD that config/crd/kustomization.yaml does not list',
      effect: '`make install` and `make deploy` leave it out',
      remedy: `Add ${kustomizationOf(kind, registry)?.entry} to its resources.`,
    })),
  },
};

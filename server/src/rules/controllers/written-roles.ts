// What hand-written roles grant. Whatever cannot be read is taken to grant what it names.
import { documentsIn, isInstalled } from '../../api/manifests.js';
import { grants, resourceRulesIn, type ResourceRule } from '../../api/resource-rules.js';
import { memoizeWeakly } from '../../base/memoize.js';
import { listing } from '../../workspace/listing.js';
import type { Snapshot } from '../../workspace/snapshot.js';
import { isWithin, type SourceFile } from '../../workspace/source-file.js';

export interface Permission {
  readonly group: string;
  /** With its subresource. */
  readonly resource: string;
  readonly verb: string;
}

/** The files that hold the roles of one way to install the program. */
export interface Installation {
  /** Undefined for all of the repository. */
  readonly chart?: string;
  readonly files: readonly SourceFile[];
}

const FOR_PEOPLE = /(?:editor|viewer|admin)[_-]role\.ya?ml$/;
/** Roles of Kubernetes itself, which grant much and are not in sight. */
const BROAD_ROLE = /\bname"?: *["']?(?:cluster-admin|admin|edit|view|system:[\w:-]+)["']?\s*$/gm;
const ANYTHING = ['*'];

const chartFiles = listing(({ path }) => /(?:^|\/)Chart\.yaml$/.test(path) && isInstalled(path));

function mayHoldRoles(file: SourceFile): boolean {
  const hasRules = file.isGo
    ? !file.isTest && file.includes('APIGroups')
    : !FOR_PEOPLE.test(file.path) && (file.includes('apiGroups') || file.includes('roleRef'));
  return hasRules && isInstalled(file.path);
}

const allRoleFiles = listing(mayHoldRoles);

export function wholeRepository(snapshot: Snapshot): Installation {
  return { files: allRoleFiles(snapshot) };
}

/** A chart within another is a part of that one. */
export const chartsOf = memoizeWeakly((snapshot: Snapshot): Installation[] => {
  const directories = chartFiles(snapshot).map(({ directory }) => directory);
  return directories
    .filter((chart) => !directories.some((other) => other !== chart && isWithin(other, chart)))
    .map((chart) => ({ chart, files: snapshot.filesIn(chart).filter(mayHoldRoles) }));
});

const readingOf = memoizeWeakly((file: SourceFile) => {
  const documents = file.isYaml
    ? documentsIn(file, (text) => text.includes('apiGroups') && text.includes('verbs'))
    : [];
  const rules = documents.flatMap((yaml) => yaml.documents).flatMap((document) => resourceRulesIn(document));
  const widened = (rule: ResourceRule): ResourceRule => {
    const isOpen = (values: readonly string[]): boolean =>
      values.length === 0 || values.some((value) => value.includes('{{'));
    const hasDirective = file.text.slice(rule.start, rule.end).includes('{{');
    const resources = rule.resources.map(({ value }) => value);
    return {
      ...rule,
      groups: isOpen(rule.groups) ? ANYTHING : rule.groups,
      resources: isOpen(resources) ? [{ ...rule, kind: 'scalar', style: 'string', value: '*' }] : rule.resources,
      verbs: hasDirective || isOpen(rule.verbs) ? ANYTHING : rule.verbs,
    };
  };
  return {
    rules,
    widest: rules.map(widened),
    isWhole: file.isYaml && !documents.some(({ error }) => error),
    hasBroadRole: (file.text.match(BROAD_ROLE) ?? []).some(
      (line) => file.includes('roleRef') && !/auth-delegator/.test(line),
    ),
  };
});

export function surelyGrants({ files }: Installation, { group, resource, verb }: Permission): boolean {
  return files.some((file) => file.includes(resource) && grants(readingOf(file).rules, group, resource, verb));
}

export function mayGrant({ files }: Installation, { group, resource, verb }: Permission): boolean {
  // `system:auth-delegator` grants the reviews, and everyone has some of them.
  if (/^auth\w+\.k8s\.io$/.test(group)) return true;
  return files.some((file) => {
    const { widest, isWhole, hasBroadRole } = readingOf(file);
    if (hasBroadRole || grants(widest, group, resource, verb)) return true;
    return !isWhole && (file.includes(resource) || /["']\*["']/.test(file.text));
  });
}

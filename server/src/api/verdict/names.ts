// What the API server asks of a CRD's names, labels and annotations.
import { listOf, recordAt, shown, type JsonRecord } from '../../base/json.js';
import { refusal, textOf, type Path, type Refusal } from './refusal.js';

export const APPROVAL = 'api-approved.kubernetes.io';

const LABEL = /^[a-z]([-a-z\d]{0,61}[a-z\d])?$/;
const DOMAIN = /^(?=.{1,253}$)[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/;
const WORD = /^[a-z\d]([-\w.]{0,61}[a-z\d])?$/i;
const WORD_FORM = 'at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end';
const MAX_ANNOTATION_BYTES = 256 * 1024;

/** For a name that must be a DNS label. */
export function labelRefusals(path: Path, what: string, name: string): Refusal[] {
  if (LABEL.test(name)) return [];
  if (name === '') return [refusal(path, `There is no ${what}`, 'Add one.')];
  if (LABEL.test(name.toLowerCase()))
    return [refusal(path, `The ${what} has capitals`, `Write ${name.toLowerCase()}.`)];
  const remedy = 'Use at most 63 lower-case letters, digits and "-", with a letter first and no "-" last.';
  return [refusal(path, `The ${what} ${shown(name)} is not a DNS label`, remedy)];
}

export function* nameRefusals(crd: JsonRecord): Generator<Refusal> {
  const names = recordAt(crd, 'spec', 'names') ?? {};
  const at = (...keys: Path): Path => ['spec', 'names', ...keys];
  const [group, plural, kind] = [recordAt(crd, 'spec')?.['group'], names['plural'], names['kind']].map(textOf);
  const ofParts = [...labelRefusals(at('plural'), 'plural', plural ?? ''), ...groupRefusals(group ?? '')];
  yield* ofParts;
  const [name, expected] = [recordAt(crd, 'metadata')?.['name'], `${plural}.${group}`];
  if (ofParts.length === 0 && name !== expected)
    yield refusal(['metadata', 'name'], 'The name is not the plural, a dot and the group', `Write ${expected}.`);
  else if (ofParts.length === 0 && !DOMAIN.test(expected))
    yield refusal(['spec', 'group'], 'The plural and the group are over 253 characters together', 'Shorten one.');

  const ofKind = labelRefusals(at('kind'), 'kind', kind?.toLowerCase() ?? '');
  yield* ofKind;
  const listKind = textOf(names['listKind']) || `${kind}List`;
  if (ofKind.length === 0) yield* labelRefusals(at('listKind'), 'list kind', listKind.toLowerCase());
  if (listKind === kind) yield refusal(at('listKind'), 'The list kind is the kind itself', `Write ${kind}List.`);
  if (ofKind.length === 0 && names['singular'])
    yield* labelRefusals(at('singular'), 'singular', textOf(names['singular']));
  for (const [key, what] of Object.entries({ shortNames: 'short name', categories: 'category' }))
    for (const [index, each] of listOf(names[key]).entries()) yield* labelRefusals(at(key, index), what, textOf(each));
}

function groupRefusals(group: string): Refusal[] {
  const remedy = 'Use a domain name in lower case, such as example.com.';
  if (group === '') return [refusal(['spec', 'group'], 'There is no group', remedy)];
  if (!DOMAIN.test(group))
    return [refusal(['spec', 'group'], `The group ${shown(group)} is not a domain name`, remedy)];
  return group.includes('.') ? [] : [refusal(['spec', 'group'], 'The group has no dot', remedy)];
}

export function* metadataRefusals(crd: JsonRecord): Generator<Refusal> {
  for (const what of ['label', 'annotation']) {
    for (const [key, value] of Object.entries(recordAt(crd, 'metadata', `${what}s`) ?? {})) {
      const path = ['metadata', `${what}s`, key];
      if (!isQualifiedName(what === 'label' ? key : key.toLowerCase()))
        yield refusal(
          path,
          `The ${what} key ${shown(key)} is malformed`,
          `Use ${WORD_FORM}, perhaps after a domain name and "/".`,
        );
      else if (value !== null && typeof value !== 'string')
        yield refusal(path, `The ${what} ${key} is not a string`, 'Put it in quotes.');
      else if (what === 'label' && value && !WORD.test(value))
        yield refusal(path, `${shown(value)} is not the value of a label`, `Use ${WORD_FORM}.`);
    }
  }
  const annotations = recordAt(crd, 'metadata', 'annotations') ?? {};
  if (Buffer.byteLength(Object.entries(annotations).flat().map(textOf).join('')) > MAX_ANNOTATION_BYTES)
    yield refusal(['metadata', 'annotations'], 'The annotations are over 256 KiB together', 'Shorten them.');
  const group = textOf(recordAt(crd, 'spec')?.['group']);
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(group) && !isApproval(textOf(annotations[APPROVAL])))
    yield refusal(
      ['metadata', 'annotations', APPROVAL],
      `The group ${group} belongs to Kubernetes, and the annotation ${APPROVAL} does not approve its use`,
      'Use a group of your own, or set the annotation to the URL of the approval or to "unapproved".',
      `Use a group of your own, or add +kubebuilder:metadata:annotations="${APPROVAL}=URL".`,
    );
}

function isQualifiedName(key: string): boolean {
  const [name = '', domain, more] = key.split('/').reverse();
  return WORD.test(name) && more === undefined && (domain === undefined || DOMAIN.test(domain));
}

function isApproval(text: string): boolean {
  return /^unapproved|^[a-zA-Z][a-zA-Z\d+.-]*:\/\/[^/\s]/.test(text);
}

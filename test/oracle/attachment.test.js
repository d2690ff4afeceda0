import { markersIn } from '../../server/src/api/markers.js';
import { snapshotOf } from '../support/analysis.js';
import { onDisk } from '../support/workspace.js';
import { assertAgreement } from './support/agreement.js';
import { buildOracle } from './support/go.js';
import { Random } from './support/random.js';
import { CONTROLLER_GEN_VERSIONS } from './support/versions.js';

/** A package whose files have uniquely numbered markers in every place where a comment can stand. */
function generatedPackage(random) {
  let count = 0;
  const name = (prefix) => `${prefix}${count++}`;
  const marker = () => `+${random.pick(['any', 'any', 'groupName'])}=${name('m')}`;
  const line = () =>
    random.pick([`// ${marker()}`, `//${marker()}`, `/* ${marker()} */`, `/*\n${marker()}\n*/`, '// Text.']);
  const group = () => random.several(1, 2, line).join('\n') + random.pick(['\n', '\n', '\n\n', '\n\n', '\n\n\n']);
  const above = () => random.pick(['', '\n']) + random.several(0, 3, group).join('');
  const end = () => (random.chance(0.25) ? ` // ${marker()}\n` : '\n');
  const body = (open, item, close) =>
    `${open}${end()}${random.several(0, 3, () => above() + item() + end()).join('')}${above()}${close}`;
  const field = () => `${name('F')} ${random.pick(['int', 'string `json:"x"`', 'struct{}'])}`;
  const type = () => `${name('T')} ${random.chance(0.6) ? body('struct {', field, '}') : 'int'}`;
  const declarations = [
    () => `type ${type()}`,
    () => `type ${type()}`,
    () => body('type (', type, ')'),
    () => `var ${name('V')} = 1`,
    () => body('const (', () => `${name('C')} = 1`, ')'),
    () => body(`func ${name('f')}() {`, () => 'var _ = 1', '}'),
  ];
  const file = () => {
    const imports = random.pick(['', `import _ "errors"`, `import (\n_ "errors"\n)`]);
    const rest = [imports, ...random.several(1, 5, () => random.pick(declarations)())].filter(Boolean);
    const text = ['package p', ...rest].map((each) => above() + each + end()).join('') + above();
    return random.chance(0.1) ? text.replaceAll('\n', '\r\n') : text;
  };
  return Object.fromEntries([
    ['go.mod', 'module example.com/p\n\ngo 1.24\n'],
    ['doc.go', `${above()}package p${end()}${above()}`.replaceAll('+any', '+groupName')],
    ...random.several(300, 300, () => [`${name('file')}.go`, file()]),
  ]);
}

describe('what markers attach to', () => {
  const files = generatedPackage(new Random());
  const markers = snapshotOf(files).files.flatMap((file) => (file.isGo ? markersIn(file).all : []));

  function assertAttachesLike(oracle, reader) {
    const real = oracle([onDisk(files)]);
    const byText = new Map(markers.map((marker) => [marker.text, marker]));
    const ownersOf = (text) => {
      const { attachment, ignored } = byText.get(text);
      if (reader === 'controllerGen' && ignored) return [];
      if (attachment[reader]?.target === 'package') return ['package'];
      return attachment.declarations[reader].map(({ node }) => node.name.name).sort();
    };
    const texts = Object.values(files).flatMap((text) => text.match(/\+\w+=m\d+/g) ?? []);
    assertAgreement(
      texts,
      texts.map((text) => (real[text.split('=')[1]] ?? []).sort()),
      ownersOf,
    );
  }

  for (const version of CONTROLLER_GEN_VERSIONS) {
    it(`is what controller-gen ${version} attaches them to`, () => {
      assertAttachesLike(
        buildOracle('controller-tools-attachment', 'sigs.k8s.io/controller-tools', version),
        'controllerGen',
      );
    });
  }

  it('is what gengo attaches them to', () => {
    assertAttachesLike(
      buildOracle('gengo-attachment', 'k8s.io/gengo/v2', 'v2.0.0-20260408192533-25e2208e0dc3'),
      'gengo',
    );
  });
});

import assert from 'node:assert/strict';
import { existsSync, renameSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { calicoLsp } from '../support/cli.js';
import { Editor } from '../support/editor.js';
import { git } from '../support/git.js';
import { edited, example, filesUnder, onDisk, pathOf } from '../support/workspace.js';
import { kiln, KILN_RESOURCE, MISSPELT } from './support/kiln.js';

/** Markup of every sort, which a marker's value can hold between double quotes. */
const MARKUP = '![i](x:y)<b>[l](command:z)';
const CONTROLS = '\x1b[2J\x07\u009b\u202e';
const quoted = JSON.stringify(`\`\`\`\n${MARKUP}\n\n${MARKUP}`);

const TYPES = kiln(
  `\t// ${MARKUP} ${CONTROLS}
\t// \`\`\`
\t// ${MARKUP}
\t// +kubebuilder:validation:Enum=${quoted}
\t// +kubebuilder:validation:Pattern=${quoted}
\t// +kubebuilder:default=${quoted.replace('![', '!![')}
\t// +kubebuilder:validation:XValidation:rule="self.size() > 0",message=${quoted}
\t// +kubebuilder:validation:MaxLenght=${MARKUP}${CONTROLS}
\tHeat Heat \`json:"heat${MARKUP}" validate:"oneof=${MARKUP}"\`
\t// ${MARKUP}
\tFuel Heat \`json:"fuel"\``,
  `// ${MARKUP}\ntype Heat string\n\n// ${MARKUP}\nconst Hot Heat = ${quoted}\n`,
)
  .replace('example.com', `example.com${MARKUP}`)
  .replace(
    'type Kiln',
    `// +kubebuilder:resource:path=${quoted},shortName=${JSON.stringify(MARKUP + CONTROLS)}\n// +kubebuilder:validation:XValidation:rule="self.spec.fuel != ''"\ntype Kiln`,
  );
const PATH = `${MARKUP}${CONTROLS}\n::error::x/v1/types.go`;
const RESOURCE = `${KILN_RESOURCE.replace('example.com/v1', `"example.com${MARKUP}/v1"`)}spec:\n  fuel: a\n  \n`;

/** Enough of it for `crd --write` to complete a file. */
const API_MACHINERY = {
  'go.mod': 'module example.com/app\n',
  'vendor/k8s.io/apimachinery/pkg/apis/meta/v1/types.go': 'package v1\n\ntype TypeMeta struct{}\n',
};

/** What a Markdown renderer still interprets, once code and escaped characters are taken away. */
function liveIn(markdown) {
  return markdown.replace(
    /^(`{3,})\w*\n[^]*?\n\1$|\\[^\w\s]|(`+)(?:(?!\n\n)[^])*?(?<!`)\2(?!`)|\]\(file:[^\s()]*\)/gm,
    '',
  );
}

function markdownIn(answer) {
  if (typeof answer !== 'object' || answer === null) return [];
  return answer.kind === 'markdown' ? [answer.value] : Object.values(answer).flatMap(markdownIn);
}

describe("a repository's text", () => {
  it('stays text in every hover, completion and signature', async () => {
    const formats = ['markdown'];
    const textDocument = {
      hover: { contentFormat: formats },
      completion: { completionItem: { documentationFormat: formats } },
      signatureHelp: { signatureInformation: { documentationFormat: formats } },
    };
    const files = { [PATH]: TYPES, 'kiln.yaml': RESOURCE };
    const editor = await Editor.start(onDisk(files), { capabilities: { textDocument } });
    const shown = new Set();
    for (const [path, text] of Object.entries(files)) {
      await editor.open(path);
      const document = editor.document(path);
      for (const { index } of text.matchAll(/\b|$/gm)) {
        const params = { textDocument: { uri: document.uri }, position: document.positionAt(index) };
        const answers = Object.keys(textDocument).map((method) => editor.request(`textDocument/${method}`, params));
        for (const markdown of markdownIn(await Promise.all(answers))) shown.add(markdown);
      }
    }
    await editor.stop();
    assert.ok([...shown].filter((markdown) => markdown.includes('command:z')).length > 10);
    assert.deepEqual(
      [...shown].map(liveIn).filter((live) => /\[[il]\]\(|<b>/.test(live)),
      [],
    );
  });

  const COMMANDS = ['check', 'check --format github', 'kinds', 'kinds Kiln', 'crd', 'crd --check', 'rename Kiln Oven'];
  for (const command of [...COMMANDS, 'check --format json', 'check --format sarif', 'kinds --format json']) {
    it(`cannot drive the terminal or start a line through ${command}`, () => {
      const { stdout, stderr } = calicoLsp(command.split(' '), { cwd: onDisk({ [PATH]: TYPES }) });
      // A diff has to hold the files' lines as they are.
      const shown = (command.startsWith('rename') ? stdout.replace(/^[ +-](?![+-]{2} ).*/gm, '') : stdout) + stderr;
      assert.notEqual(shown, '');
      assert.doesNotMatch(
        shown,
        command === 'crd' ? /(?![\t\n])\p{Cc}|^::/mu : /(?![\t\n])\p{Cc}|\u202e|^::error::x|failed/mu,
      );
    });
  }

  it('makes no link in SARIF', () => {
    const { runs } = JSON.parse(calicoLsp(['check', '--format', 'sarif'], { cwd: onDisk({ [PATH]: TYPES }) }).stdout);
    const texts = runs[0].results.map(({ message }) => message.text).filter((text) => text.includes('command:z'));
    assert.notEqual(texts.length, 0);
    for (const text of texts) assert.doesNotMatch(text, /(?<!\\)\]\(/);
  });
});

describe('nothing is written outside the root', () => {
  const WRITERS = [
    'check --fix --rule unknown-marker,missing-layer',
    'crd --write',
    'rename Beacon Lamp --write',
    'new Kiln --write',
  ];
  const stale = edited(example, ['v3/beacon.go', 'Minimum=1', 'Minimun=2']);

  /** Lays the root and a folder beside it into one directory, runs the commands, and compares that folder. */
  function assertConfined(files, commands, prepare = () => {}) {
    const inRoot = Object.entries(files).map(([path, text]) => [join('root', path), text]);
    const home = onDisk({ 'outside/kept.txt': '', ...Object.fromEntries(inRoot) });
    const [root, outside] = [join(home, 'root'), join(home, 'outside')];
    prepare(root, outside);
    const before = filesUnder(outside);
    for (const command of commands) {
      const { stderr } = calicoLsp([...command.split(' '), '--root', root]);
      assert.doesNotMatch(stderr, /calico-lsp failed/);
      assert.deepEqual([command, filesUnder(outside)], [command, before]);
    }
  }

  it('through a linked directory or file', () => {
    const paths = [
      'libcalico-go/lib/clientv3',
      'apiserver/pkg/registry',
      'api/config/crd',
      pathOf(example, 'model/resource.go'),
    ];
    assertConfined(stale, WRITERS, (root, outside) => {
      for (const path of paths) {
        renameSync(join(root, path), join(outside, basename(path)));
        symlinkSync(join(outside, basename(path)), join(root, path));
      }
    });
  });

  it('through a replace', () => {
    const goMod = 'module example.com/app\n\nrequire example.com/lib v1.0.0\n\nreplace example.com/lib => ../outside\n';
    const files = {
      'go.mod': goMod,
      'types.go': kiln('\tPart lib.Spec `json:"part"`').replace('import ', 'import "example.com/lib"\nimport '),
      '../outside/go.mod': 'module example.com/lib\n',
      '../outside/types.go': MISSPELT,
    };
    assertConfined(files, [
      'check --fix --rule unknown-marker,missing-layer',
      'crd --write',
      'rename Kiln Oven --write',
    ]);
  });

  it("through a Makefile's output directory, a group or a plural", () => {
    const makefile = (directory) =>
      `manifests:\n\tcontroller-gen crd paths=./... output:crd:artifacts:config=${directory}\n`;
    const types = kiln('');
    for (const files of [
      { Makefile: makefile('../outside'), 'types.go': types },
      { Makefile: makefile('crds'), 'types.go': types.replace('=example.com', '=../../outside/a') },
      {
        Makefile: makefile('crds'),
        'types.go': types.replace('type Kiln', '// +kubebuilder:resource:path="/../../../outside/a"\ntype Kiln'),
      },
    ])
      assertConfined({ ...files, ...API_MACHINERY }, ['crd --write']);
  });

  it('through a value of --base', () => {
    const root = onDisk({ 'types.go': MISSPELT });
    for (const command of ['init', 'add .', 'commit -m start']) git(root, ...command.split(' '));
    const target = join(onDisk({}), 'written');
    for (const base of [`--output=${target}`, `HEAD; touch '${target}'`, `$(touch '${target}')`]) {
      assert.equal(calicoLsp(['check', `--base=${base}`, '--root', root]).status, 2);
      assert.equal(existsSync(target), false);
    }
  });
});

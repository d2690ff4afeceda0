import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PROJECT } from '../support/workspace.js';

const require = createRequire(import.meta.url);
const [oniguruma, textmate] = [require('vscode-oniguruma'), require('vscode-textmate')];

const injection = JSON.parse(readFileSync(join(PROJECT, 'grammars', 'markers.tmLanguage.json'), 'utf8'));

/** As much of Go as competes with the injection. */
const go = {
  scopeName: 'source.go',
  patterns: [
    { name: 'comment.line', begin: '//', end: '$' },
    { name: 'comment.block', begin: '/\\*', end: '\\*/' },
    { name: 'string.raw', begin: '`', end: '`' },
  ],
};

describe('the TextMate grammar', () => {
  let grammar;
  before(async () => {
    await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
    grammar = await new textmate.Registry({
      onigLib: Promise.resolve(oniguruma),
      loadGrammar: async (scope) => (scope === go.scopeName ? go : injection),
      getInjections: () => [injection.scopeName],
    }).loadGrammar(go.scopeName);
  });

  /** The tokens of markers, without their punctuation, each as `kind text`. */
  function tokensOf(text) {
    let state = textmate.INITIAL;
    return text.split('\n').flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens.flatMap(({ scopes, startIndex, endIndex }) => {
        const kind = /^(?!meta|keyword\.operator)(\w+).*\.marker\.go$/.exec(scopes.at(-1))?.[1];
        return kind ? `${kind} ${line.slice(startIndex, endIndex)}` : [];
      });
    });
  }

  for (const [text, ...tokens] of [
    ['\t//+optional', 'keyword +optional'],
    ['// +kubebuilder:validation:Minimum=-1 // why', 'keyword +kubebuilder:validation:Minimum', 'constant -1'],
    ['// +kubebuilder:validation:Enum=A;b1', 'keyword +kubebuilder:validation:Enum', 'string A', 'string b1'],
    [
      '// +kubebuilder:resource:scope=Cluster,shortName={x}',
      ...['keyword +kubebuilder:resource', 'variable scope', 'string Cluster', 'variable shortName', 'string x'],
    ],
    ['// +a:b="x \\" // y",c=`"`', 'keyword +a:b', 'string "x \\" // y"', 'variable c', 'string `"`'],
    ['// +k8s:ifEnabled(Gate)=true', 'keyword +k8s:ifEnabled', 'string Gate', 'constant true'],
    ['// +a=`open\nvar x = 1\n// +b', 'keyword +a', 'string `open', 'keyword +b'],
    ['// +build linux\n// +1 for this\n// + item\n// +foo is prose\n// see +optional\nx := 1 // +optional'],
    ['x := `\n// +optional\n`\n/*\n// +optional\n*/'],
  ]) {
    it(`colours ${JSON.stringify(text)}`, () => assert.deepEqual(tokensOf(text), tokens));
  }
});

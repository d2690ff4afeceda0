import { plainText, rulesBehind, type Diagnostic } from '../../service/index.js';
import type { Location } from '../../workspace/source-file.js';
import { placeOf } from '../open.js';
import { printableJson } from '../terminal.js';
import { pathsInRepository, type FormatContext } from './format.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

/** GitHub's limit. */
const MAX_DESCRIPTION_LENGTH = 1024;

/** SARIF reads `[text](target)` in a plain message as a link. */
function messageOf(text: string): { text: string } {
  return { text: text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text };
}

function physicalLocationOf(location: Location, inRepository: (path: string) => string): object {
  const { path, line, column, endLine, endColumn } = placeOf(location);
  return {
    artifactLocation: { uri: inRepository(path).split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

function descriptorOf(code: string, summary: string, page: string): object {
  // The other pages are not there for whoever reads the report.
  const markdown = page.replace(/\[([^\]\n]+)\]\((?!https?:)[\w./#-]+\)/g, '$1');
  const opening = markdown.replace(/^# .*|^(?:## |\||```)[^]*/gm, '').trim();
  return {
    id: code,
    shortDescription: { text: summary },
    fullDescription: { text: plainText(opening).replace(/\s+/g, ' ').slice(0, MAX_DESCRIPTION_LENGTH) || summary },
    help: { text: summary, markdown },
  };
}

export function asSarif(diagnostics: readonly Diagnostic[], { installation, root }: FormatContext): string {
  const inRepository = pathsInRepository(root);
  const used = rulesBehind(diagnostics);
  const driver = {
    name: 'calico-lsp',
    version: installation.version,
    rules: used.map(({ code, summary }) => descriptorOf(code, summary, installation.rulePage(code))),
  };
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: used.findIndex(({ code }) => code === diagnostic.code),
    level: LEVELS[diagnostic.severity],
    message: messageOf(diagnostic.message),
    locations: [{ physicalLocation: physicalLocationOf(diagnostic, inRepository) }],
    relatedLocations: diagnostic.related?.map((remark, id) => ({
      id,
      physicalLocation: physicalLocationOf(remark, inRepository),
      message: messageOf(remark.message),
    })),
  }));
  const run = { tool: { driver }, columnKind: 'utf16CodeUnits', results };
  return printableJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

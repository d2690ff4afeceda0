import assert from 'node:assert/strict';
import { Paths } from '../../server/src/workspace/paths.js';

const [windows, macOS] = [new Paths(true), new Paths(false)];

describe('paths and URIs', () => {
  for (const [system, paths, root, cases] of [
    [
      'Windows',
      windows,
      'C:\\Users\\Zoë\\my repo',
      [
        ['file:///c%3A/Users/Zo%C3%AB/my%20repo/api/a.go', 'api/a.go'],
        ['file:///C:/Users/Zo%c3%ab/my%20repo/api/a.go', 'api/a.go'],
        ['file:///c:/users/zoë/MY REPO/api/A.go', 'api/A.go'],
        ['file://localhost/C:/Users/Zoë/my%20repo/a.go', 'a.go'],
        ['file:/C:/Users/Zoë/my%20repo/a.go', 'a.go'],
        ['file://C:/Users/Zoë/my%20repo/a.go', 'a.go'],
        ['file:///C:/Users/Zoë/my%20repo/', ''],
        ['file:///C:/Users/Zoë/my%20repo/..a/100%25%23.go', '..a/100%#.go'],
        ['file:///C:/Users/Zoë/my%20repository/a.go', undefined],
        ['file:///D:/Users/Zoë/my%20repo/a.go', undefined],
        ['file://host/share/a.go', undefined],
      ],
    ],
    [
      'a Windows share',
      windows,
      '\\\\wsl.localhost\\Debian\\repo',
      [
        ['file://wsl.localhost/Debian/repo/api/a.go', 'api/a.go'],
        ['file://wsl.localhost/Ubuntu/repo/api/a.go', undefined],
      ],
    ],
    [
      'macOS',
      macOS,
      '/Users/zoë/my repo (1)',
      [
        ['file:///Users/zo%C3%AB/my%20repo%20%281%29/api/a.go', 'api/a.go'],
        ['file:///Users/zo%c3%ab/my%20repo%20(1)/api/a.go', 'api/a.go'],
        ['file://localhost/Users/zoë/my repo (1)/a+b.go', 'a+b.go'],
        ['file:/Users/zoë/my%20repo%20(1)/a%5Cb.go', 'a\\b.go'],
        ['file:///Users/zoë/my%20repo%20(1)/../a.go', undefined],
      ],
    ],
  ]) {
    it(`places each spelling of a URI on ${system}`, () => {
      for (const [uri, path] of cases) assert.equal(paths.under(root, paths.fromUri(uri)), path, uri);
    });

    it(`writes URIs that lead back to their files on ${system}`, () => {
      for (const path of ['a.go', 'ü/日本 語.go', '100%/%41#1.go', "[a]/b&c'+;=@.go"])
        assert.equal(paths.under(root, paths.fromUri(paths.toUri(root, path))), path);
    });
  }

  it("keeps the editor's drive letter, and escapes the rest", () => {
    assert.equal(windows.toUri('c:\\my repo', 'api/#ü.go'), 'file:///c:/my%20repo/api/%23%C3%BC.go');
    assert.equal(windows.toUri('\\\\host\\share', 'a.go'), 'file://host/share/a.go');
  });

  it('ignores case on Windows only', () => {
    assert.ok(windows.areSame('c:\\users\\me', 'C:\\Users\\me\\'));
    assert.ok(!macOS.areSame('/users/me', '/Users/me'));
  });

  it('finds no file in other URIs and in malformed ones', () => {
    for (const uri of ['untitled:Untitled-1', 'git:/c:/a.go', 'file:///c:/a%2Fb.go', 'file:///c:/%E0.go', 'a.go', ''])
      for (const paths of [windows, macOS]) assert.equal(paths.fromUri(uri), undefined, uri);
    assert.equal(macOS.fromUri('file://host/a.go'), undefined);
    assert.equal(windows.fromUri('file:///no/drive.go'), undefined);
  });
});

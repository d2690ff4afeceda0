import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { onDisk } from '../support/workspace.js';
import { CLIENT, debianPackages, emacs, inEmacs } from './emacs/run.js';
import { assertWrittenAs, BEACON, FILES, NEW_KIND, STORAGE } from './session.js';

/** Starting Emacs and gopls is the slow part, so one session goes through everything. */
const SESSION = `
  (user-open "${STORAGE}" "package")
  (user-open "manifests/calicoctl.yaml" "- beacons")
  (user-saw :fromYaml (user-definitions))

  (user-open "${BEACON}" "validation:MaxLen")
  (user-saw :hover (user-hover "maxLength"))
  (user-saw :faces (vconcat (mapcar #'user-face '("+genclient" ",type" "=\\"Host" "=253" "an address"))))
  (user-go "Spec BeaconSpec")
  (user-saw :goplsHover (user-hover "where to send"))
  (user-go "Items []Beacon")
  (user-saw :fromGo (user-definitions))
  (user-go "type Beacon s")
  (backward-char 2)
  (user-saw :fromDeclaration (user-definitions))

  (user-go "address to probe.")
  (end-of-line)
  (insert "\\n\\t// +minlen")
  (user-saw :completions (user-completions))
  (delete-region (pos-eol 0) (point))

  (user-go "validation:MaxLeng")
  (delete-char 1)
  (user-saw :diagnostics (vconcat (user-await "a diagnostic" (lambda () (user-diagnostics "MaxLenth")))))
  (user-code-action "MaxLength")
  (user-saw :fixed (user-place))
  (user-await "its withdrawal" (lambda () (not (user-diagnostics "MaxLenth"))))

  (user-call #'calico-lsp-preview-crd)
  (user-saw :crd (user-text "*calico-lsp CRD*"))

  (user-go "type Beacon s")
  (backward-char 2)
  (user-call #'calico-lsp-go-to-registration "Backend model")
  (user-saw :labels (vconcat user-choices))
  (user-saw :registration (user-place))

  (user-open "${BEACON}" "type Beacon s")
  (backward-char 2)
  (user-call #'calico-lsp-rename-kind "Proxy" #'ignore)
  (user-saw :declined (user-place))
  (user-saw :refusal (condition-case failure (user-call #'calico-lsp-rename-kind "Harbor")
                       (error (error-message-string failure))))
  (setq user-prompts nil)
  (user-code-action "Rename Kind" "Proxy" (lambda () (user-saw :preview (user-text "*calico-lsp preview*"))))
  (user-saw :prompts (vconcat (reverse user-prompts)))
  (user-saw :renamed (user-place))
  (user-saw :result (user-text "*calico-lsp result*"))
  (user-saw :astray (vconcat (seq-keep (lambda (buffer)
                                         (when-let* ((file (buffer-file-name buffer)))
                                           (and (or (buffer-modified-p buffer) (not (file-exists-p file))) file)))
                                       (buffer-list))))

  (user-open (aref (user-place) 0) "type Proxy s")
  (backward-char 2)
  (user-saw :hoverAfter (user-hover "proxies"))`;

describe('Emacs', () => {
  it('byte-compiles without warnings, with lsp-mode and without', () => {
    const files = readdirSync(CLIENT).filter((name) => name.endsWith('.el'));
    const settings = `(setq byte-compile-error-on-warn t
      byte-compile-dest-file-function (lambda (_) (expand-file-name "out.elc" (getenv "OUTPUT"))))`;
    for (const loadPath of [[], debianPackages()]) {
      const args = ['-Q', '--batch', ...loadPath, '-L', '.', '--eval', settings, '-f', 'batch-byte-compile', ...files];
      const env = { ...process.env, OUTPUT: onDisk({}) };
      const { status, stderr } = spawnSync(emacs(), args, { cwd: CLIENT, env, encoding: 'utf8' });
      assert.equal(status, 0, stderr);
      assert.doesNotMatch(stderr, /calico-lsp.*Warning/);
    }
  });

  it('says once what to do when Node.js is missing', () => {
    const { warnings } = inEmacs(
      onDisk(FILES),
      `(user-set-up 'eglot)
       (setq exec-path nil)
       (find-file-noselect "${BEACON}")
       (find-file-noselect "${STORAGE}")
       (user-saw :warnings (user-text "*Warnings*"))`,
    );
    assert.equal(warnings.match(/Node\.js was not found\. +Install/g).length, 1);
  });

  // Not under Eglot 30, which by itself loses gopls's diagnostics in a path that is not ASCII.
  it("shows gopls's diagnostics together with ours under lsp-mode", () => {
    const { together } = inEmacs(
      onDisk(FILES),
      `(user-set-up 'lsp-mode)
       (user-open "${BEACON}" "validation:MaxLeng")
       (delete-char 1)
       (user-await "both" (lambda () (and (user-diagnostics "MaxLenth") (user-diagnostics "could not import"))))
       (user-saw :together (vconcat (user-diagnostics "MaxLenth\\\\|could not import")))`,
    );
    assert.equal(together.length, 2);
  });

  for (const client of ['eglot', 'lsp-mode']) {
    it(`adds a Kind with ${client} after a preview, as the command line would, and visits its type`, () => {
      const root = onDisk(FILES);
      const { preview, place, result } = inEmacs(
        root,
        `(user-set-up '${client})
         (user-open "libcalico-go/lib/backend/model/resource.go" "package")
         (user-call #'calico-lsp-new-kind "${NEW_KIND.words}" "${NEW_KIND.shape}" "No more"
                    (lambda () (user-saw :preview (user-text "*calico-lsp preview*"))))
         (user-saw :place (user-place))
         (user-saw :result (user-text "*calico-lsp result*"))`,
      );
      assert.match(preview, /^\+type Cactus struct \{$/m);
      assert.deepEqual(place, NEW_KIND.place);
      assert.match(result, /the action "Update generated files"/);
      assertWrittenAs(root, ...NEW_KIND.command);
    });

    describe(`with ${client} and gopls`, () => {
      let root, seen;
      before(() => {
        root = onDisk(FILES);
        seen = inEmacs(root, `(user-set-up '${client}) ${SESSION}`);
      });

      it('explains a marker, and leaves Go to gopls', () => {
        assert.match(seen.hover, /kubebuilder:validation:MaxLength[^]*maxLength/);
        assert.match(seen.goplsHover, /BeaconSpec says where to send probes/);
      });

      it('highlights the parts of a marker, and no other comment', () => {
        const faces = ['name', 'argument', 'string', 'value'].map((role) => `calico-lsp-marker-${role}`);
        assert.deepEqual(seen.faces, [...faces, 'font-lock-comment-face']);
      });

      it('lists each definition once', () => {
        assert.deepEqual([seen.fromYaml, seen.fromGo, seen.fromDeclaration], Array(3).fill(['beacon.go']));
      });

      it('completes a marker from a forgiving start', () => {
        assert.match(seen.completions[0], /kubebuilder:validation:MinLength/);
      });

      it('shows a diagnostic, and fixes it', () => {
        assert.equal(seen.diagnostics.length, 1);
        assert.deepEqual(seen.fixed, [BEACON, '// +kubebuilder:validation:MaxLength=253']);
      });

      it('previews the CRD of the type under the cursor', () => {
        assert.match(seen.crd, /name: beacons\.projectcalico\.org[^]*maxLength: 253/);
      });

      it('picks among the registrations, missing ones too, and goes there', () => {
        assert.match(seen.labels[0], /^✗ API server storage switch/);
        assert.deepEqual(
          seen.labels.filter((label) => label.includes('Generated')),
          [seen.labels.at(-1)],
        );
        assert.deepEqual(seen.registration, [
          'libcalico-go/lib/backend/model/resource.go',
          'registerResourceInfo[apiv3.Beacon](apiv3.KindBeacon, "beacons")',
        ]);
      });

      it('changes nothing when a rename is declined or refused', () => {
        assert.deepEqual(seen.declined, [BEACON, 'type Beacon struct {']);
        assert.match(seen.refusal, /Harbor/);
      });

      it('previews a rename, asks for the name once, and lists what is left', () => {
        assert.equal(seen.prompts.length, 3, 'the action, the name and the confirmation');
        assert.match(seen.preview, /^rename from \S+beacon\.go\nrename to \S+proxy\.go$/m);
        assert.match(seen.preview, /^-type Beacon struct \{\n\+\/\/ Proxy is .*\n\+type Proxy struct \{$/m);
        assert.match(seen.result, /^api\/pkg\/apis\/projectcalico\/v3\/proxy\.go:\d+: /m);
      });

      it('leaves the tree of --write, with every buffer saved and following its file', () => {
        assertWrittenAs(root, 'rename', 'Beacon', 'Proxy');
        assert.deepEqual(seen.renamed, [BEACON.replace('beacon', 'proxy'), 'type Proxy struct {']);
        assert.deepEqual(seen.astray, []);
        assert.match(seen.hoverAfter, /proxies/);
      });
    });
  }
});

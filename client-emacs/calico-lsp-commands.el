;;; calico-lsp-commands.el --- Commands about Kinds  -*- lexical-binding: t -*-

;;; Commentary:

;; These work the same over lsp-mode and over the package's own connection.

;;; Code:

(require 'calico-lsp-edit)
(require 'calico-lsp-protocol)
(require 'compile)
(require 'xref)

(defun calico-lsp--choose (prompt items label)
  "Ask with PROMPT for one of ITEMS, shown in their order by function LABEL."
  (let* ((choices (seq-map (lambda (item) (cons (funcall label item) item)) items))
         (completion-ignore-case t)
         (completion-styles (append completion-styles '(substring)))
         (table (lambda (string predicate action)
                  (if (eq action 'metadata)
                      '(metadata (display-sort-function . identity) (cycle-sort-function . identity))
                    (complete-with-action action choices string predicate)))))
    (or (cdr (assoc (completing-read prompt table nil t) choices))
        (user-error "Nothing was chosen"))))

(defun calico-lsp--read-kind ()
  "Ask for one of the repository's Kinds, and return the place of its name."
  (let ((symbols (calico-lsp--request "workspace/symbol" '(:query ""))))
    (when (seq-empty-p symbols) (user-error "This repository has no Kinds"))
    (let* ((label (lambda (symbol) (format "%s  %s" (plist-get symbol :name) (plist-get symbol :containerName))))
           (location (plist-get (calico-lsp--choose "Kind: " symbols label) :location)))
      (list :textDocument (list :uri (plist-get location :uri))
            :position (calico-lsp--get location :range :start)))))

(defun calico-lsp--registrations (target)
  "Return the registrations of the Kind at TARGET, or nil if there is none."
  (append (calico-lsp--execute "calico.goToRegistration" (plist-put (copy-sequence target) :prompt :json-false))
          nil))

(defun calico-lsp--read-target ()
  "Return the Kind at point, or ask if there is none or with a prefix argument."
  (if (and buffer-file-name (not current-prefix-arg) (calico-lsp--registrations (calico-lsp--cursor)))
      (calico-lsp--cursor)
    (calico-lsp--read-kind)))

(defun calico-lsp--registration-label (registration)
  "Return the line that offers REGISTRATION."
  (format "%s %s  %s:%d"
          (if (equal (plist-get registration :status) "missing") (propertize "✗" 'face 'error) "✓")
          (plist-get registration :title)
          (plist-get registration :path)
          (calico-lsp--line registration)))

(defun calico-lsp--visit (location)
  "Go to LOCATION, in such a way that \\[xref-go-back] returns."
  (xref-push-marker-stack)
  (find-file (calico-lsp--file (plist-get location :uri)))
  (goto-char (calico-lsp--point (calico-lsp--get location :range :start))))

;;;###autoload
(defun calico-lsp-go-to-registration (target)
  "Choose a registration of the Kind at TARGET, or a missing one, and go there.
Interactively, use the Kind at point.  Ask for one if there is
none, or with a prefix argument."
  (interactive (list (calico-lsp--read-target)))
  (let* ((registrations (or (calico-lsp--registrations target) (user-error "This Kind has no registrations")))
         (prompt (format "Registration of %s: " (plist-get (car registrations) :kind)))
         (generated (seq-filter (lambda (each) (eq (plist-get each :generated) t)) registrations))
         (folded (and generated (list (format "▸ Generated (%d)…" (length generated)))))
         (chosen (calico-lsp--choose prompt (append (seq-difference registrations generated #'eq) folded)
                                     (lambda (each) (if (stringp each) each (calico-lsp--registration-label each))))))
    (when (stringp chosen)
      (setq chosen (calico-lsp--choose prompt generated #'calico-lsp--registration-label)))
    (calico-lsp--visit chosen)))

(defun calico-lsp--show (name text mode directory)
  "Show TEXT, read-only, in a buffer NAME with MODE and DIRECTORY.
Return its window."
  (with-current-buffer (get-buffer-create name)
    (let ((inhibit-read-only t))
      (erase-buffer)
      (insert text))
    (setq default-directory directory)
    (funcall mode)
    (setq buffer-read-only t)
    (set-buffer-modified-p nil)
    (goto-char (point-min))
    (display-buffer (current-buffer))))

(defun calico-lsp--leftover-line (leftover)
  "Return LEFTOVER as grep would print it."
  (let* ((place (plist-get leftover :after))
         (name (file-relative-name (calico-lsp--file (plist-get place :uri)))))
    (if (string-empty-p (plist-get place :text))
        name
      (format "%s:%d: %s" name (plist-get place :line) (plist-get place :text)))))

(defun calico-lsp--leftover-list (result)
  "Return the places that RESULT leaves to the user, under their reasons."
  (mapconcat (pcase-lambda (`(,title . ,leftovers))
               (format "\n%s\n%s\n" title
                       (string-join (delete-dups (mapcar #'calico-lsp--leftover-line leftovers)) "\n")))
             (seq-group-by (lambda (leftover) (plist-get leftover :title)) (plist-get result :leftovers))))

(defun calico-lsp--confirm (result question root)
  "Show what RESULT would change under ROOT, and return the answer to QUESTION."
  (let* ((text (concat (plist-get result :summary) "\n\n" (string-replace "\r\n" "\n" (plist-get result :diff))))
         (window (calico-lsp--show "*calico-lsp preview*" text #'diff-mode root)))
    (unwind-protect
        (with-selected-window (or window (selected-window))
          (y-or-n-p (format "%s and save the files (C-v scrolls)? " question)))
      (save-current-buffer (quit-windows-on "*calico-lsp preview*" t)))))

(defun calico-lsp--show-result (result root)
  "Show the advice in RESULT, and what it leaves to the user under ROOT."
  (let ((leftovers (let ((default-directory root)) (calico-lsp--leftover-list result))))
    (calico-lsp--show "*calico-lsp result*" (concat (plist-get result :brief) "\n" leftovers) #'compilation-mode root)
    (setq next-error-last-buffer (get-buffer "*calico-lsp result*"))))

(defun calico-lsp--refactor (command argument question)
  "Preview what COMMAND does for ARGUMENT, and write it if QUESTION gets a yes."
  (let* ((result (calico-lsp--execute command (append argument '(:apply :json-false :diff t))))
         (root (or (calico-lsp--root) default-directory)))
    (calico-lsp--check-plan result)
    (when (calico-lsp--confirm result question root)
      (calico-lsp--write-plan result)
      (when-let* ((declaration (plist-get result :declaration)))
        (calico-lsp--visit declaration))
      (calico-lsp--show-result result root))))

(defun calico-lsp--run (command argument)
  "Write what COMMAND plans for ARGUMENT, with no preview."
  (let ((plan (calico-lsp--execute command (append argument '(:apply :json-false)))))
    (calico-lsp--write-plan plan)
    (message "%s" (plist-get plan :brief))))

(defun calico-lsp--apply-fix (fix)
  "Write FIX, which reaches into other files."
  (calico-lsp--run "calico.applyFix" fix))

;;;###autoload
(defun calico-lsp-update-generated (&optional document)
  "Bring the generated files of DOCUMENT's repository in step, on disk."
  (interactive (list (and buffer-file-name (calico-lsp--document))))
  (calico-lsp--run "calico.updateGenerated" document))

;;;###autoload
(defun calico-lsp-undo-refactoring ()
  "Undo the last refactoring in all of its files, unless one has changed since."
  (interactive)
  (calico-lsp--run "calico.undoRefactoring" nil))

;;;###autoload
(defun calico-lsp-rename-kind (target &optional new-name plural)
  "Rename the Kind at TARGET to NEW-NAME in every layer, after a preview.
If NEW-NAME is nil, ask for it; a second word in the answer is the
PLURAL.  Every changed file is saved, and what is left to you is
listed for \\[next-error].  Interactively, use the Kind at point.
Ask for one if there is none, or with a prefix argument.

On a field, rename that field; PLURAL is then its JSON name."
  (interactive (list (calico-lsp--read-target)))
  (let* ((first (car (calico-lsp--registrations target)))
         (old-name (or (plist-get first :kind) "the Kind"))
         (field (plist-get first :field)))
    (unless new-name
      (seq-setq (new-name plural)
                (split-string (read-string (format "Rename %s to (NAME [%s]): " old-name (if field "JSON-NAME" "PLURAL"))))))
    (unless new-name (user-error "No name was given"))
    (calico-lsp--refactor (if field "calico.renameField" "calico.renameKind")
                          (append target (list :newName new-name) (and plural (list (if field :jsonName :plural) plural)))
                          (format "Rename %s to %s" old-name new-name))))

(defun calico-lsp--read-layers (name offers)
  "Ask which of OFFERS, the optional layers, the Kind NAME is to have."
  (when-let* (((not (seq-empty-p offers)))
              (label (lambda (offer)
                       (if (plist-get offer :name)
                           (format "%s: %s" (plist-get offer :name) (plist-get offer :gives))
                         "No more")))
              (chosen (plist-get (calico-lsp--choose (format "Optional layers of %s: " name)
                                                     (append '((:none t)) offers nil)
                                                     label)
                                 :name)))
    (cons chosen (calico-lsp--read-layers name (seq-remove (lambda (offer) (equal (plist-get offer :name) chosen)) offers)))))

(defun calico-lsp--read-shape (names)
  "Check the NAMES of a new Kind, and ask for its scope, status and layers."
  (let* ((choices (calico-lsp--request "calico/newKindChoices" names))
         (name (plist-get names :name))
         (shape (if-let* ((problem (plist-get choices :problem)))
                    (user-error "%s" problem)
                  (calico-lsp--choose (format "Scope of %s: " name) (plist-get choices :shapes)
                                      (lambda (each) (plist-get each :label))))))
    (list :scope (plist-get shape :scope)
          :status (if (eq (plist-get shape :status) t) t :json-false)
          :with (vconcat (calico-lsp--read-layers name (plist-get choices :optionalLayers))))))

;;;###autoload
(defun calico-lsp-new-kind (name &optional plural &rest short-names)
  "Add the Kind NAME, with PLURAL and SHORT-NAMES, to every layer.
Ask for its scope and status, and show a preview.  Then save every
changed file, and visit the new type."
  (interactive (or (split-string (read-string "New Kind (NAME [PLURAL [SHORT-NAME...]]): "))
                   (user-error "No name was given")))
  (let ((names (append (and buffer-file-name (calico-lsp--document))
                       (list :name name :shortNames (vconcat short-names))
                       (and plural (list :plural plural)))))
    (calico-lsp--refactor "calico.newKind" (append names (calico-lsp--read-shape names)) (format "Add %s" name))))

;;;###autoload
(defun calico-lsp-preview-crd (&optional ask)
  "Show the CRDs that the Kind at point gives, with the unsaved changes.
Ask for a Kind if there is none, or if ASK, the prefix argument,
is non-nil."
  (interactive "P")
  (let* ((preview (or (and (not ask) buffer-file-name (calico-lsp--execute "calico.previewCrd" (calico-lsp--cursor)))
                      (calico-lsp--execute "calico.previewCrd" (calico-lsp--read-kind))))
         (documents (seq-map (lambda (crd)
                               (concat "# " (plist-get crd :path) "\n"
                                       (when-let* ((reason (plist-get crd :incomplete)))
                                         (format "# Incomplete: %s\n" reason))
                                       (plist-get crd :text)))
                             (plist-get preview :crds))))
    (unless documents (user-error "This Kind has no CRD"))
    (calico-lsp--show "*calico-lsp CRD*" (string-join documents "\n")
                      (lambda ()
                        ;; The hooks would start language servers for a buffer that has no file.
                        (delay-mode-hooks (if (fboundp 'yaml-mode) (yaml-mode) (conf-colon-mode)))
                        (font-lock-mode)
                        (view-mode-enter nil #'kill-buffer))
                      default-directory)))

;;;###autoload
(defun calico-lsp-api-diff (base)
  "Show how the API has changed since the revision BASE, with unsaved changes."
  (interactive (list (read-string (format-prompt "Compare the API with" "HEAD") nil nil "HEAD")))
  (let ((result (calico-lsp--execute "calico.apiDiff" (append (and buffer-file-name (calico-lsp--document))
                                                              (list :base base)))))
    (calico-lsp--show "*calico-lsp API diff*" (plist-get result :markdown)
                      (if (fboundp 'markdown-view-mode) 'markdown-view-mode #'special-mode)
                      default-directory)))

(defconst calico-lsp--command-handlers
  '(("calico.goToRegistration" . calico-lsp-go-to-registration)
    ("calico.applyFix" . calico-lsp--apply-fix)
    ("calico.updateGenerated" . calico-lsp-update-generated)
    ("calico.renameKind" . calico-lsp-rename-kind)
    ("calico.renameField" . calico-lsp-rename-kind))
  "The commands of code actions and lenses that need to ask or show something.")

(provide 'calico-lsp-commands)
;;; calico-lsp-commands.el ends here

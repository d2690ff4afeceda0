;;; user.el --- What a user does and sees, for scenarios in batch mode  -*- lexical-binding: t -*-

(require 'flymake)
(require 'go-mode)
(require 'xref)
(require 'yaml-mode)

(setq make-backup-files nil
      create-lockfiles nil
      auto-save-default nil
      native-comp-jit-compilation nil
      native-comp-enable-subr-trampolines nil
      backtrace-on-error-noninteractive nil)

(defvar user-root default-directory)
(defvar user-client nil)
(defvar user-prompts nil "Every question asked so far, the last first.")
(defvar user-choices nil "The labels that the last picker offered.")

(defun user-await (what produce)
  "Wait until PRODUCE returns something, and return that."
  (let ((deadline (+ (float-time) 180)) value)
    (while (not (setq value (funcall produce)))
      (when (> (float-time) deadline) (error "Timed out waiting for %s" what))
      (accept-process-output nil 0.05)
      ;; In batch mode Emacs is never idle, and Eglot sends its changes then.
      (dolist (timer (copy-sequence timer-idle-list))
        (unless (timer--repeat-delay timer) (timer-event-handler timer))))
    value))

(defun user-set-up (client)
  "Set up CLIENT as the manual says."
  (setq user-client client)
  (pcase client
    ('eglot
     (require 'eglot)
     (setq eglot-sync-connect 180
           eglot-connect-timeout 180
           project-vc-extra-root-markers '(".git"))
     (advice-add 'jsonrpc-request :filter-args
                 (lambda (arguments) (append (take 3 arguments) '(:timeout 180) (nthcdr 3 arguments))))
     (require 'calico-lsp)
     (global-calico-lsp-mode))
    ('lsp-mode
     (setq lsp-client-packages '(lsp-go)
           lsp-response-timeout 180
           lsp-enable-snippet nil
           lsp-enable-file-watchers nil
           lsp-headerline-breadcrumb-enable nil
           lsp-restart 'ignore)
     (with-eval-after-load 'lsp-mode (require 'calico-lsp-lsp-mode))
     (dolist (feature '(lsp-mode lsp-completion lsp-diagnostics lsp-modeline lsp-headerline lsp-lens))
       (require feature))
     (lsp-workspace-folders-add user-root))))

(defun user-servers ()
  "The names of the servers that are ready in this buffer."
  (pcase user-client
    ('eglot (append (and (calico-lsp--ready-p) '("calico-lsp"))
                    (and (eglot-managed-p) (list (plist-get (eglot--server-info (eglot-current-server)) :name)))))
    ('lsp-mode (sort (mapcar (lambda (workspace) (symbol-name (lsp--workspace-server-id workspace)))
                             (seq-filter (lambda (workspace) (eq (lsp--workspace-status workspace) 'initialized))
                                         (lsp-workspaces)))
                     #'string<))))

(defun user-go (text)
  "Put point on the last character of the first TEXT."
  (goto-char (point-min))
  (let ((case-fold-search nil)) (search-forward text))
  (backward-char))

(defun user-open (path text)
  "Visit PATH with its servers, and go to TEXT."
  (find-file (expand-file-name path user-root))
  (let ((is-go (derived-mode-p 'go-mode)))
    (pcase user-client
      ('eglot (when (and is-go (not (eglot-managed-p))) (apply #'eglot--connect (eglot--guess-contact))))
      ('lsp-mode (unless (lsp-workspaces) (lsp))))
    (user-await "the servers" (lambda () (equal (user-servers) (if is-go '("calico-lsp" "gopls") '("calico-lsp"))))))
  (user-go text))

(defun user-place ()
  "The file and line at point in the selected window."
  (with-current-buffer (window-buffer)
    (vector (file-relative-name buffer-file-name user-root) (string-trim (thing-at-point 'line t)))))

(defun user-text (buffer)
  (with-current-buffer buffer (buffer-substring-no-properties (point-min) (point-max))))

(defun user-hover (regexp)
  "The documentation at point, once it matches REGEXP.
A server may not have caught up, so it is asked again."
  (let ((eldoc-display-functions '(eldoc-display-in-buffer))
        (asked 0))
    (user-await
     regexp
     (lambda ()
       (when (> (float-time) (+ asked 10))
         (setq asked (float-time))
         (pcase user-client
           ('eglot (eldoc-print-current-symbol-info t))
           ('lsp-mode (save-window-excursion (save-current-buffer (lsp-describe-thing-at-point))))))
       (let ((buffer (if (eq user-client 'eglot) eldoc--doc-buffer (get-buffer "*lsp-help*"))))
         (and (buffer-live-p buffer) (string-match-p regexp (user-text buffer)) (user-text buffer)))))))

(defun user-completions ()
  "What completion offers at point."
  (pcase-let* ((`(,_ ,start ,end ,table . ,_) (run-hook-wrapped 'completion-at-point-functions #'completion--capf-wrapper 'all))
               (all (completion-all-completions (buffer-substring start end) table nil (- (point) start))))
    (when all (setcdr (last all) nil))
    (vconcat (mapcar #'substring-no-properties all))))

(defun user-diagnostics (regexp)
  "The texts of this buffer's diagnostics in Flymake that match REGEXP."
  (flymake-start)
  (seq-filter (lambda (text) (string-match-p regexp text)) (mapcar #'flymake-diagnostic-text (flymake-diagnostics))))

(defun user-definitions ()
  "The file names that xref lists for point."
  (let ((backend (xref-find-backend)))
    (vconcat (mapcar (lambda (xref) (file-name-nondirectory (xref-location-group (xref-item-location xref))))
                     (xref-backend-definitions backend (xref-backend-identifier-at-point backend))))))

(defun user-call (command &rest answers)
  "Call COMMAND, giving ANSWERS: a part of a label, a text, or a function for y or n."
  (let ((answer (lambda (prompt)
                  (push prompt user-prompts)
                  (if answers (pop answers) (error "Unexpected question: %s" prompt)))))
    (cl-letf (((symbol-function 'read-string) (lambda (prompt &rest _) (funcall answer prompt)))
              ((symbol-function 'y-or-n-p) (lambda (prompt) (funcall (funcall answer prompt))))
              (completing-read-function
               (lambda (prompt table &rest _)
                 (setq user-choices (mapcar #'substring-no-properties (all-completions "" table)))
                 (let ((wanted (funcall answer prompt)))
                   (or (seq-find (lambda (label) (string-search wanted label)) user-choices)
                       (error "%s is not among %S" wanted user-choices))))))
      (call-interactively command))
    (set-buffer (window-buffer))))

(defun user-code-action (&rest answers)
  (defvar lsp-auto-execute-action)
  (let ((lsp-auto-execute-action nil))
    (apply #'user-call (if (eq user-client 'eglot) #'calico-lsp-code-actions #'lsp-execute-code-action) answers)))

(defun user-face (text)
  "The face that wins on the last character of TEXT."
  (font-lock-ensure)
  (user-go text)
  (format "%s" (car (ensure-list (get-text-property (point) 'face)))))

(defvar user-seen nil)

(defun user-saw (key value)
  "Put VALUE in the scenario's result."
  (setq user-seen (plist-put user-seen key value)))

(defun user-run (file)
  "Evaluate FILE, and print what it saw as JSON."
  (eval (with-temp-buffer (insert-file-contents file) (read (current-buffer))) t)
  (princ (decode-coding-string (json-serialize user-seen) 'utf-8))
  (setq kill-emacs-hook nil)
  (kill-emacs 0))

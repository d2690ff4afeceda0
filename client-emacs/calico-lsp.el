;;; calico-lsp.el --- Calico's Go API types and their markers, beside gopls  -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: languages, tools
;; SPDX-License-Identifier: Apache-2.0

;;; Commentary:

;; With Eglot, which keeps gopls as its server, or with no LSP client:
;;
;;   (global-calico-lsp-mode)
;;
;; With lsp-mode, instead:
;;
;;   (with-eval-after-load 'lsp-mode (require 'calico-lsp-lsp-mode))

;;; Code:

(require 'calico-lsp-assist)
(require 'calico-lsp-commands)
(require 'calico-lsp-connection)
(require 'calico-lsp-flymake)
(require 'calico-lsp-markers)
(require 'calico-lsp-protocol)

(defconst calico-lsp--hooks
  '((flymake-diagnostic-functions . calico-lsp-flymake)
    (eldoc-documentation-functions . calico-lsp-eldoc)
    (completion-at-point-functions . calico-lsp-completion-at-point)
    (xref-backend-functions . calico-lsp-xref-backend)
    (after-change-functions . calico-lsp--sync-soon)
    (after-set-visited-file-name-hook . calico-lsp--sync-soon)
    (kill-buffer-hook . calico-lsp--detach)
    (change-major-mode-hook . calico-lsp--detach)
    (eglot-managed-mode-hook . calico-lsp--add-hooks)))

(defun calico-lsp--add-hooks ()
  "Put our functions ahead of Eglot's.
Eglot replaces the Flymake backends when it starts or stops, so this
runs again then."
  (pcase-dolist (`(,hook . ,function) calico-lsp--hooks)
    (add-hook hook function -50 t))
  ;; Eglot's strategy would hold our answer back until gopls has loaded the module.
  (setq-local eldoc-documentation-strategy #'eldoc-documentation-compose-eagerly)
  (if flymake-mode (flymake-start t) (flymake-mode)))

(defun calico-lsp--lighter ()
  "Return the progress of indexing for the mode line, while there is any."
  (when-let* ((percentage (and calico-lsp--server (calico-lsp--server-progress calico-lsp--server))))
    (format " Indexing Kinds %d%%%%" percentage)))

(defvar-keymap calico-lsp-mode-map
  :doc "Keys for `calico-lsp-mode'.  It binds none by itself.")

;;;###autoload
(define-minor-mode calico-lsp-mode
  "Feed Flymake, ElDoc, completion and xref from calico-lsp, beside Eglot."
  :group 'calico-lsp
  :lighter (:eval (calico-lsp--lighter))
  (cond ((and calico-lsp-mode (or (not buffer-file-name) (file-remote-p buffer-file-name)))
         (setq calico-lsp-mode nil))
        (calico-lsp-mode
         (calico-lsp--attach)
         (calico-lsp--add-hooks)
         (calico-lsp--highlight-if-go)
         (eldoc-mode))
        (t
         (when calico-lsp--report-function
           (funcall calico-lsp--report-function nil :region (cons (point-min) (point-max)))
           (setq calico-lsp--report-function nil))
         (calico-lsp--detach)
         (calico-lsp-markers-mode -1)
         (pcase-dolist (`(,hook . ,function) calico-lsp--hooks)
           (remove-hook hook function t)))))

(defun calico-lsp--turn-on ()
  "Turn on `calico-lsp-mode' if the current buffer holds Go or YAML."
  (when (seq-some #'derived-mode-p calico-lsp--modes)
    (calico-lsp-mode)))

;;;###autoload
(define-globalized-minor-mode global-calico-lsp-mode calico-lsp-mode calico-lsp--turn-on
  :group 'calico-lsp)

;;;###autoload
(defun calico-lsp-code-actions ()
  "Choose among the server's quick fixes and refactorings at point."
  (interactive)
  (let* ((here (calico-lsp--position))
         (actions (calico-lsp--request
                   "textDocument/codeAction"
                   `(,@(calico-lsp--document) :range (:start ,here :end ,here) :context (:diagnostics []))))
         (action (if (seq-empty-p actions)
                     (user-error "calico-lsp has no action here")
                   (calico-lsp--choose "Action: " actions (lambda (each) (plist-get each :title))))))
    (when-let* ((edit (plist-get action :edit)))
      (calico-lsp--apply-edit edit))
    (when-let* ((name (calico-lsp--get action :command :command)))
      (funcall (alist-get name calico-lsp--command-handlers (apply-partially #'calico-lsp--execute name) nil #'equal)
               (elt (calico-lsp--get action :command :arguments) 0)))))

;;;###autoload
(defun calico-lsp-restart ()
  "Start the servers of `calico-lsp-mode' afresh."
  (interactive)
  (mapc #'calico-lsp--stop calico-lsp--servers)
  (setq calico-lsp--warned nil)
  (dolist (buffer (buffer-list))
    (when (buffer-local-value 'calico-lsp-mode buffer)
      (with-current-buffer buffer (calico-lsp--attach)))))

(provide 'calico-lsp)
;;; calico-lsp.el ends here

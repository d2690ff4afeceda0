;;; calico-lsp-edit.el --- Apply edits and plans  -*- lexical-binding: t -*-

;;; Commentary:

;; A fix within one buffer is applied here.  Whatever reaches into other
;; files is written by the server, and the buffers then follow it.

;;; Code:

(require 'calico-lsp-protocol)

(defun calico-lsp--replacements (change)
  "Return the text edits of CHANGE in order, each as (START END TEXT)."
  (let ((is-dos (eq (coding-system-eol-type buffer-file-coding-system) 1)))
    (sort (seq-map (lambda (edit)
                     (let ((region (calico-lsp--region (plist-get edit :range)))
                           (text (plist-get edit :newText)))
                       (list (car region) (cdr region) (if is-dos (string-replace "\r\n" "\n" text) text))))
                   (plist-get change :edits))
          #'car-less-than-car)))

(defun calico-lsp--replace (replacements)
  "Make REPLACEMENTS in the current buffer."
  (save-excursion
    (save-restriction
      (widen)
      (atomic-change-group
        (pcase-dolist (`(,start ,end ,text) (reverse replacements))
          (goto-char start)
          (delete-region start end)
          (insert text))))))

(defun calico-lsp--with-text (file function)
  "Call FUNCTION in the buffer of FILE, or else in a temporary copy."
  (if-let* ((buffer (find-buffer-visiting file)))
      (with-current-buffer buffer (save-excursion (save-restriction (widen) (funcall function))))
    (with-temp-buffer
      (setq buffer-file-coding-system 'utf-8-unix)
      (when (file-exists-p file)
        (let ((coding-system-for-read 'utf-8))
          (insert-file-contents file)
          (setq buffer-file-coding-system last-coding-system-used)))
      (funcall function))))

(defun calico-lsp--apply-edit (edit)
  "Apply the text edits of EDIT to buffers."
  (seq-doseq (change (plist-get edit :documentChanges))
    (with-current-buffer (find-file-noselect (calico-lsp--file (calico-lsp--get change :textDocument :uri)))
      (calico-lsp--replace (calico-lsp--replacements change)))))

(defun calico-lsp--buffers-of (plan)
  "Return the buffers of the files in PLAN, each as (BUFFER URI NEW-URI).
NEW-URI is nil for a file that is to be deleted."
  (seq-keep (lambda (file)
              (when-let* ((buffer (find-buffer-visiting (calico-lsp--file (plist-get file :uri)))))
                (list buffer (plist-get file :uri) (plist-get file :newUri))))
            (append (plist-get plan :files) (seq-map (lambda (uri) (list :uri uri)) (plist-get plan :deleted)))))

(defun calico-lsp--check-plan (plan)
  "Refuse PLAN for what only Emacs knows."
  (pcase-dolist (`(,buffer) (calico-lsp--buffers-of plan))
    (with-current-buffer buffer
      (when-let* ((problem (cond (buffer-read-only "is in a read-only buffer")
                                 ((not (buffer-modified-p)) nil)
                                 ((not (verify-visited-file-modtime)) "has changed on disk; revert its buffer")
                                 ((not calico-lsp--request-function)
                                  "has changes that the server has not seen; save it"))))
        (user-error "Nothing was changed: %s %s" buffer-file-name problem)))))

(defun calico-lsp--replace-buffer (old file)
  "Visit FILE in place of the buffer OLD, which every LSP client notices."
  (let ((new (find-file-noselect file))
        (place (with-current-buffer old (point))))
    (with-current-buffer new (goto-char place))
    (dolist (window (get-buffer-window-list old nil t))
      (let ((start (window-start window)))
        (set-window-buffer window new)
        (set-window-start window start t)))
    (when (eq old (current-buffer)) (set-buffer new))
    (kill-buffer old)))

(defun calico-lsp--write-plan (plan)
  "Have the server write PLAN, and bring the buffers in step."
  (calico-lsp--check-plan plan)
  (let ((buffers (calico-lsp--buffers-of plan)))
    (pcase-dolist (`(,buffer) buffers)
      (when (buffer-modified-p buffer)
        ;; A formatter would change the text that the plan was made for.
        (let ((save-silently t))
          (with-current-buffer buffer (let ((before-save-hook nil)) (save-buffer))))))
    (calico-lsp--execute "calico.writePlan" (list :id (plist-get plan :id)))
    (pcase-dolist (`(,buffer ,uri ,new-uri) buffers)
      (cond ((not new-uri) (kill-buffer buffer))
            ((not (equal uri new-uri)) (calico-lsp--replace-buffer buffer (calico-lsp--file new-uri)))
            (t (with-current-buffer buffer
                 (revert-buffer t t t)
                 ;; `undo' would take back one file's share of the change.
                 (when (listp buffer-undo-list) (setq buffer-undo-list nil))))))))

(provide 'calico-lsp-edit)
;;; calico-lsp-edit.el ends here

;;; calico-lsp-edit.el --- Apply workspace edits  -*- lexical-binding: t -*-

;;; Commentary:

;; Eglot in Emacs 30 cannot move files, and lsp-mode leaves buffers
;; visiting a directory that has moved.  So edits are applied here.

;;; Code:

(require 'calico-lsp-protocol)

(defun calico-lsp--operations (edit kind)
  "Return the changes in EDIT of KIND, which is nil for text edits."
  (seq-filter (lambda (change) (equal (plist-get change :kind) kind)) (plist-get edit :documentChanges)))

(defun calico-lsp--changed-file (change)
  "Return the file whose text CHANGE edits."
  (calico-lsp--file (calico-lsp--get change :textDocument :uri)))

(defun calico-lsp--moves (edit)
  "Return the moves in EDIT as pairs of file names."
  (mapcar (lambda (move)
            (cons (calico-lsp--file (plist-get move :oldUri)) (calico-lsp--file (plist-get move :newUri))))
          (calico-lsp--operations edit "rename")))

(defun calico-lsp--files (edit kind)
  "Return the files that EDIT creates or deletes, as KIND says."
  (mapcar (lambda (change) (calico-lsp--file (plist-get change :uri))) (calico-lsp--operations edit kind)))

(defun calico-lsp--moved (file moves)
  "Return the name that FILE has after MOVES."
  (pcase-dolist (`(,from . ,to) moves)
    (when (string-prefix-p (file-name-as-directory from) (file-name-as-directory file))
      (setq file (concat to (substring file (length from))))))
  file)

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

(defun calico-lsp--check-edit (edit)
  "Refuse EDIT if it could be applied only in part, or to the wrong text."
  (dolist (file (append (calico-lsp--files edit "create") (mapcar #'cdr (calico-lsp--moves edit))))
    (when (file-exists-p file)
      (user-error "Nothing was changed: %s exists already" file)))
  (dolist (file (calico-lsp--files edit "delete"))
    (when-let* ((buffer (find-buffer-visiting file))
                ((buffer-modified-p buffer)))
      (user-error "Nothing was changed: %s has unsaved changes, and must be deleted" file)))
  (dolist (change (calico-lsp--operations edit nil))
    (let* ((file (calico-lsp--changed-file change))
           (buffer (find-buffer-visiting file))
           (problem
            (cond ((and (file-exists-p file) (not (file-writable-p file))) "is not writable")
                  ((not buffer) nil)
                  ((buffer-local-value 'buffer-read-only buffer) "is in a read-only buffer")
                  ((not (verify-visited-file-modtime buffer)) "has changed on disk; revert its buffer")
                  ((and (buffer-modified-p buffer) (not (calico-lsp--get change :textDocument :version)))
                   "has changes that the server has not seen; save it"))))
      (when problem (user-error "Nothing was changed: %s %s" file problem)))))

(defun calico-lsp--save ()
  "Save the current buffer, without waiting for a formatter."
  (let ((before-save-hook nil) (save-silently t))
    (save-buffer)))

(defun calico-lsp--move-files (moves)
  "Make MOVES on disk, and visit each moved file under its new name.
Buffers are replaced, since that is what every LSP client notices."
  (let ((affected (seq-filter (lambda (buffer)
                                (when-let* ((file (buffer-file-name buffer)))
                                  (not (equal (calico-lsp--moved file moves) file))))
                              (buffer-list))))
    (dolist (buffer affected)
      (with-current-buffer buffer (calico-lsp--save)))
    (pcase-dolist (`(,from . ,to) moves)
      (make-directory (file-name-directory to) t)
      (rename-file from to))
    (dolist (old affected)
      (let ((new (find-file-noselect (calico-lsp--moved (buffer-file-name old) moves)))
            (place (with-current-buffer old (point))))
        (with-current-buffer new (goto-char place))
        (dolist (window (get-buffer-window-list old nil t))
          (let ((start (window-start window)))
            (set-window-buffer window new)
            (set-window-start window start t)))
        (when (eq old (current-buffer)) (set-buffer new))
        (kill-buffer old)))))

(defun calico-lsp--write-edit (edit)
  "Apply EDIT to the disk, and to the buffers that visit its files."
  (calico-lsp--check-edit edit)
  (dolist (file (calico-lsp--files edit "delete"))
    (when-let* ((buffer (find-buffer-visiting file)))
      (kill-buffer buffer))
    (delete-file file))
  (dolist (file (calico-lsp--files edit "create"))
    (make-empty-file file t))
  (dolist (change (calico-lsp--operations edit nil))
    (let ((file (calico-lsp--changed-file change)))
      (calico-lsp--with-text
       file (lambda ()
              (calico-lsp--replace (calico-lsp--replacements change))
              (if buffer-file-name
                  (calico-lsp--save)
                (write-region nil nil file nil 'silent))))))
  (calico-lsp--move-files (calico-lsp--moves edit)))

(defun calico-lsp--apply-edit (edit)
  "Apply EDIT to buffers, or to the disk if it creates, moves or deletes files."
  (if (or (calico-lsp--files edit "create") (calico-lsp--files edit "delete") (calico-lsp--moves edit))
      (calico-lsp--write-edit edit)
    (calico-lsp--check-edit edit)
    (dolist (change (calico-lsp--operations edit nil))
      (with-current-buffer (find-file-noselect (calico-lsp--changed-file change))
        (calico-lsp--replace (calico-lsp--replacements change))))))

(provide 'calico-lsp-edit)
;;; calico-lsp-edit.el ends here

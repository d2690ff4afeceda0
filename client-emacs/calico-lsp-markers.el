;;; calico-lsp-markers.el --- Highlight markers in Go comments  -*- lexical-binding: t -*-

;;; Commentary:

;; The patterns come from grammars/marker-patterns.json.

;;; Code:

(require 'calico-lsp-protocol)

(defface calico-lsp-marker-name '((t :inherit font-lock-preprocessor-face))
  "The name of a marker."
  :group 'calico-lsp)

(defface calico-lsp-marker-argument '((t :inherit font-lock-variable-name-face))
  "The name of a marker's argument."
  :group 'calico-lsp)

(defface calico-lsp-marker-string '((t :inherit font-lock-string-face))
  "A quoted value in a marker."
  :group 'calico-lsp)

(defface calico-lsp-marker-value '((t :inherit font-lock-constant-face))
  "A bare value in a marker."
  :group 'calico-lsp)

(defface calico-lsp-marker-delimiter '((t :inherit font-lock-delimiter-face))
  "The punctuation in a marker."
  :group 'calico-lsp)

(defconst calico-lsp--patterns
  (with-temp-buffer
    (insert-file-contents (expand-file-name "grammars/marker-patterns.json" calico-lsp--checkout))
    (json-parse-buffer :object-type 'plist)))

(defun calico-lsp--regexp (pattern)
  "Return the extended regular expression PATTERN as Emacs spells it."
  (replace-regexp-in-string "[(|)]" "\\\\\\&" pattern))

(defconst calico-lsp--marker-regexp
  (calico-lsp--regexp
   (format "%s(%s)" (plist-get calico-lsp--patterns :comment) (plist-get calico-lsp--patterns :name))))

(defconst calico-lsp--token-faces
  (seq-map (lambda (token)
             (cons (calico-lsp--regexp (plist-get token :pattern))
                   (intern (concat "calico-lsp-marker-" (plist-get token :role)))))
           (plist-get calico-lsp--patterns :tokens)))

(defun calico-lsp--fontify-markers (limit)
  "Highlight the markers between point and LIMIT."
  (while (and (< (point) limit) (re-search-forward calico-lsp--marker-regexp limit t))
    (when (save-match-data (nth 4 (syntax-ppss)))
      (font-lock-prepend-text-property (match-beginning 1) (point) 'face 'calico-lsp-marker-name)
      (save-restriction
        (narrow-to-region (point) (pos-eol))
        (while-let ((token (seq-find (lambda (each) (looking-at (car each))) calico-lsp--token-faces)))
          (font-lock-prepend-text-property (point) (goto-char (match-end 0)) 'face (cdr token)))))))

;;;###autoload
(define-minor-mode calico-lsp-markers-mode
  "Highlight the markers in Go comments."
  :group 'calico-lsp
  (if calico-lsp-markers-mode
      (font-lock-add-keywords nil '((calico-lsp--fontify-markers)) 'append)
    (font-lock-remove-keywords nil '((calico-lsp--fontify-markers))))
  (font-lock-flush))

(defun calico-lsp--highlight-if-go ()
  "Highlight markers if the current buffer holds Go."
  (when (derived-mode-p 'go-mode 'go-ts-mode)
    (calico-lsp-markers-mode)))

(provide 'calico-lsp-markers)
;;; calico-lsp-markers.el ends here

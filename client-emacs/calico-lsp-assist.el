;;; calico-lsp-assist.el --- ElDoc, completion and xref from the server  -*- lexical-binding: t -*-

;;; Commentary:

;; Each of these steps aside for Eglot where the server has nothing.

;;; Code:

(require 'calico-lsp-connection)
(require 'calico-lsp-edit)
(require 'calico-lsp-protocol)
(require 'xref)

(defun calico-lsp-eldoc (callback &rest _)
  "Give CALLBACK the explanation of the marker, tag or Kind at point."
  (when (calico-lsp--ready-p)
    (calico-lsp--sync)
    (let* ((buffer (current-buffer))
           (answer (lambda (&optional hover)
                     (when (buffer-live-p buffer)
                       (with-current-buffer buffer
                         (let ((text (calico-lsp--get hover :contents :value)))
                           (funcall callback text
                                    :echo (and text (string-join (take 3 (string-lines text t)) "\n")))))))))
      (jsonrpc-async-request calico-lsp--server :textDocument/hover (calico-lsp--cursor)
                             :success-fn answer
                             :error-fn (lambda (_) (funcall answer))
                             :timeout-fn answer))
    t))

(defun calico-lsp--completions ()
  "Return the texts that may go at point, each with its item as a property."
  (seq-map (lambda (item) (propertize (calico-lsp--get item :textEdit :newText) 'calico-lsp-item item))
           (plist-get (calico-lsp--request "textDocument/completion" (calico-lsp--cursor)) :items)))

(defun calico-lsp--item (candidate &rest keys)
  "Return what KEYS lead to in the completion item of CANDIDATE."
  (apply #'calico-lsp--get (get-text-property 0 'calico-lsp-item candidate) keys))

(defun calico-lsp--all-completions (_string table predicate _point)
  "Return all of TABLE that PREDICATE allows, since the server has matched it."
  (all-completions "" table predicate))

(defun calico-lsp--try-completion (string table predicate point)
  "Complete STRING if TABLE and PREDICATE leave one choice, or else keep POINT."
  (pcase (all-completions "" table predicate)
    ('() nil)
    (`(,only) (or (equal only string) (cons (substring-no-properties only) (length only))))
    (_ (cons string point))))

(add-to-list 'completion-styles-alist
             '(calico-lsp calico-lsp--try-completion calico-lsp--all-completions "As calico-lsp matches."))
(add-to-list 'completion-category-defaults '(calico-lsp (styles calico-lsp)))

(defun calico-lsp-completion-at-point ()
  "Complete the marker, struct tag or manifest entry at point."
  (when-let* (((calico-lsp--ready-p))
              ((or (derived-mode-p 'yaml-mode 'yaml-ts-mode) (nth 8 (syntax-ppss))))
              (candidates (calico-lsp--completions))
              (region (calico-lsp--region (calico-lsp--item (car candidates) :textEdit :range)))
              (buffer (current-buffer))
              (tick (buffer-chars-modified-tick)))
    (list (car region) (cdr region)
          (lambda (string predicate action)
            ;; Some front ends keep the table while the user types on.
            (when (and (eq buffer (current-buffer)) (/= tick (buffer-chars-modified-tick)))
              (setq tick (buffer-chars-modified-tick) candidates (calico-lsp--completions)))
            (if (eq action 'metadata)
                '(metadata (category . calico-lsp) (display-sort-function . identity) (cycle-sort-function . identity))
              (complete-with-action action candidates string predicate)))
          :company-prefix-length t
          :annotation-function (lambda (candidate)
                                 (when-let* ((detail (calico-lsp--item candidate :detail))) (concat "  " detail)))
          :company-doc-buffer (lambda (candidate)
                                (when-let* ((text (calico-lsp--item candidate :documentation)))
                                  (with-current-buffer (get-buffer-create " *calico-lsp documentation*")
                                    (erase-buffer)
                                    (insert text)
                                    (current-buffer)))))))

(defun calico-lsp--xrefs (method &rest params)
  "Return the places that METHOD gives for point and PARAMS."
  (seq-map (lambda (location)
             (let ((file (calico-lsp--file (plist-get location :uri)))
                   (start (calico-lsp--get location :range :start)))
               (calico-lsp--with-text
                file (lambda ()
                       (goto-char (calico-lsp--point start))
                       (xref-make (string-trim (buffer-substring (pos-bol) (pos-eol)))
                                  (xref-make-file-location file (calico-lsp--line location) (- (point) (pos-bol))))))))
           (calico-lsp--request method (append (calico-lsp--cursor) params))))

(defun calico-lsp-xref-backend ()
  "Return our backend where the server has a definition that gopls has not."
  (when (calico-lsp--ready-p)
    (let ((beside (if (bound-and-true-p eglot--managed-mode) t :json-false)))
      (jsonrpc-notify calico-lsp--server :workspace/didChangeConfiguration
                      `(:settings (:calico (:besideGopls ,beside)))))
    (and (calico-lsp--request "textDocument/definition" (calico-lsp--cursor)) 'calico-lsp)))

(cl-defmethod xref-backend-identifier-at-point ((_backend (eql 'calico-lsp)))
  "Return a name for what is at point, which is found by position."
  (or (thing-at-point 'symbol t) "this Kind"))

(cl-defmethod xref-backend-identifier-completion-table ((_backend (eql 'calico-lsp)))
  "Return no names, since only what is at point can be looked up."
  nil)

(cl-defmethod xref-backend-definitions ((_backend (eql 'calico-lsp)) _identifier)
  "Return the declaration of the Kind at point."
  (calico-lsp--xrefs "textDocument/definition"))

(cl-defmethod xref-backend-references ((_backend (eql 'calico-lsp)) _identifier)
  "Return the registrations of the Kind at point."
  (calico-lsp--xrefs "textDocument/references" :context '(:includeDeclaration t)))

(provide 'calico-lsp-assist)
;;; calico-lsp-assist.el ends here

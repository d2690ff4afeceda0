;;; calico-lsp-protocol.el --- The server, and its positions and URIs  -*- lexical-binding: t -*-

;;; Commentary:

;; What the rest of the package shares, whichever connection it uses.

;;; Code:

(require 'seq)
(require 'subr-x)
(require 'url-util)

(defgroup calico-lsp nil
  "A language server for Calico's Go API types and their markers."
  :group 'tools
  :prefix "calico-lsp-")

(defcustom calico-lsp-command nil
  "The program and arguments that start the server.
If nil, the server built in this package's checkout is used, or
else `calico-lsp' from variable `exec-path'."
  :type '(choice (const :tag "Find it" nil) (repeat string)))

(defconst calico-lsp--checkout
  (let ((source (concat (file-name-sans-extension (or load-file-name buffer-file-name)) ".el")))
    (expand-file-name "../" (file-name-directory (file-truename source))))
  "The directory that holds this package, the grammars and the server.")

(defconst calico-lsp--modes '(go-mode go-ts-mode yaml-mode yaml-ts-mode)
  "The major modes whose buffers the server reads.")

(defconst calico-lsp--timeout 120
  "Seconds to wait for a command, such as a rename in a large repository.")

(defvar calico-lsp--warned nil
  "The last warning about the installation, which is not repeated.")

(defun calico-lsp--server-command ()
  "Return the server's command line.
If it cannot run, say what to do about it and return nil."
  (let* ((built (expand-file-name "dist/calico-lsp.js" calico-lsp--checkout))
         (command (cond (calico-lsp-command)
                        ((file-exists-p built) (list "node" built "--stdio"))
                        (t (list "calico-lsp" "--stdio"))))
         (problem
          (cond ((not (or calico-lsp-command (executable-find "node")))
                 "Node.js was not found.  Install version 20.19 or later, in a directory of `exec-path'.")
                ((executable-find (car command)) nil)
                (calico-lsp-command
                 (format "%s was not found.  Correct `calico-lsp-command'." (car command)))
                (t (format "The server is not built.  Run `npm ci' in %s, or set `calico-lsp-command'."
                           calico-lsp--checkout)))))
    (when (and problem (not (equal problem calico-lsp--warned)))
      (display-warning 'calico-lsp problem))
    (setq calico-lsp--warned problem)
    (and (not problem) command)))

(defun calico-lsp--root ()
  "Return the checkout or module that holds the current buffer, or nil."
  (when-let* ((root (or (locate-dominating-file default-directory ".git")
                        (locate-dominating-file default-directory "go.mod"))))
    (expand-file-name root)))

(defun calico-lsp--uri (file)
  "Return the URI of FILE."
  (let ((path (expand-file-name file)))
    (concat (if (string-prefix-p "/" path) "file://" "file:///")
            (mapconcat #'url-hexify-string (split-string path "/") "/"))))

(defun calico-lsp--file (uri)
  "Return the file that URI names."
  (let ((path (decode-coding-string (url-unhex-string (string-remove-prefix "file://" uri) t) 'utf-8)))
    (if (and (eq system-type 'windows-nt) (string-match-p "\\`/[A-Za-z]:" path))
        (substring path 1)
      path)))

(defun calico-lsp--get (object &rest keys)
  "Return what KEYS lead to in the nested plists of OBJECT."
  (seq-reduce #'plist-get keys object))

(defun calico-lsp--position ()
  "Return point as a position, whose column counts UTF-16 units."
  (let ((before (save-restriction (widen) (buffer-substring-no-properties (pos-bol) (point)))))
    (list :line (1- (line-number-at-pos nil t))
          :character (/ (length (encode-coding-string before 'utf-16le)) 2))))

(defun calico-lsp--point (position)
  "Return the place of POSITION in the current buffer."
  (save-excursion
    (save-restriction
      (widen)
      (goto-char (point-min))
      (forward-line (plist-get position :line))
      (let ((units (plist-get position :character)))
        (while (and (> units 0) (not (eolp)))
          (setq units (- units (if (> (char-after) #xFFFF) 2 1)))
          (forward-char)))
      (point))))

(defun calico-lsp--region (range)
  "Return RANGE as a pair of places in the current buffer."
  (cons (calico-lsp--point (plist-get range :start)) (calico-lsp--point (plist-get range :end))))

(defun calico-lsp--line (location)
  "Return the line where LOCATION starts, counting from 1."
  (1+ (calico-lsp--get location :range :start :line)))

(defun calico-lsp--document ()
  "Return the parameters that name the current buffer."
  (list :textDocument (list :uri (calico-lsp--uri buffer-file-name))))

(defun calico-lsp--cursor ()
  "Return the parameters that name point."
  (append (calico-lsp--document) (list :position (calico-lsp--position))))

(defvar-local calico-lsp--request-function nil
  "Sends a method and its parameters to this buffer's server.
Returns the result, with objects as plists and arrays as vectors.")

(defun calico-lsp--attached-buffer ()
  "Return this buffer if it has a server, or else one of the same checkout."
  (if calico-lsp--request-function
      (current-buffer)
    (let ((root (calico-lsp--root)))
      (or (and root (seq-find (lambda (buffer)
                                (with-current-buffer buffer
                                  (and calico-lsp--request-function (equal (calico-lsp--root) root))))
                              (buffer-list)))
          (user-error "calico-lsp is not attached to this buffer")))))

(defun calico-lsp--request (method params)
  "Return the server's answer to METHOD with PARAMS."
  (with-current-buffer (calico-lsp--attached-buffer)
    (funcall calico-lsp--request-function method params)))

(defun calico-lsp--execute (command argument)
  "Return the result of the server's COMMAND for ARGUMENT."
  (calico-lsp--request "workspace/executeCommand" (list :command command :arguments (vector argument))))

(provide 'calico-lsp-protocol)
;;; calico-lsp-protocol.el ends here

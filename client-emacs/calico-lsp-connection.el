;;; calico-lsp-connection.el --- The package's own connection to the server  -*- lexical-binding: t -*-

;;; Commentary:

;; Eglot runs one server for a buffer, and that one is gopls.  This
;; runs ours beside it, once for each checkout, and keeps it in step
;; with the buffers.

;;; Code:

(require 'calico-lsp-protocol)
(require 'jsonrpc)

(defconst calico-lsp--capabilities
  '(:workspace (:workspaceEdit (:documentChanges t :resourceOperations ["create" "rename" "delete"]))
    :textDocument (:codeAction (:codeActionLiteralSupport (:codeActionKind (:valueSet ["quickfix" "refactor"]))))
    :window (:workDoneProgress t)))

(defclass calico-lsp--connection (jsonrpc-process-connection)
  ((root :initarg :root :reader calico-lsp--server-root)
   (progress :initform nil :accessor calico-lsp--server-progress))
  "A running server.")

(defvar calico-lsp--servers nil
  "The running servers.")

(defvar calico-lsp--diagnostics-functions nil
  "Called with a server, a file and its diagnostics.")

(defvar calico-lsp--exit-functions nil
  "Called with a server that has gone.")

(defvar calico-lsp--sync-timer nil)
(defvar-local calico-lsp--server nil)
(defvar-local calico-lsp--sent nil
  "What the server holds of this buffer, as (URI . MODIFICATION-TICK).")

(defun calico-lsp--buffers (server)
  "Return the buffers that SERVER reads."
  (seq-filter (lambda (buffer) (eq (buffer-local-value 'calico-lsp--server buffer) server)) (buffer-list)))

(defun calico-lsp--on-notification (server method params)
  "Act on the notification METHOD with PARAMS from SERVER."
  (pcase method
    ('textDocument/publishDiagnostics
     (run-hook-with-args 'calico-lsp--diagnostics-functions
                         server (calico-lsp--file (plist-get params :uri)) (plist-get params :diagnostics)))
    ('$/progress
     (setf (calico-lsp--server-progress server) (calico-lsp--get params :value :percentage))
     (force-mode-line-update t))
    ('window/showMessage (message "calico-lsp: %s" (plist-get params :message)))))

(defun calico-lsp--on-exit (server)
  "Forget SERVER, and say so if it was not asked to go."
  (when (memq server calico-lsp--servers)
    (setq calico-lsp--servers (delq server calico-lsp--servers))
    (display-warning
     'calico-lsp
     (format "The server stopped.  It needs Node.js 20.19 or later.  See the buffer %s, then M-x calico-lsp-restart."
             (buffer-name (jsonrpc-events-buffer server)))))
  (dolist (buffer (calico-lsp--buffers server))
    (with-current-buffer buffer (setq calico-lsp--server nil calico-lsp--sent nil)))
  (run-hook-with-args 'calico-lsp--exit-functions server))

(defun calico-lsp--start (root command)
  "Start a server for ROOT with COMMAND, without waiting for it."
  (let* ((name (format "calico-lsp %s" (or root "elsewhere")))
         (default-directory temporary-file-directory)
         (server (apply #'make-instance 'calico-lsp--connection
                        :name name
                        :root root
                        :notification-dispatcher #'calico-lsp--on-notification
                        :on-shutdown #'calico-lsp--on-exit
                        :process (lambda ()
                                   (make-process :name name :command command :connection-type 'pipe
                                                 :coding 'utf-8-emacs-unix :noquery t
                                                 :stderr (get-buffer-create (format "*%s stderr*" name))))
                        (if (slot-exists-p 'jsonrpc-connection '-events-buffer-config)
                            '(:events-buffer-config (:size 100000 :format short))
                          '(:events-buffer-scrollback-size 100000)))))
    (push server calico-lsp--servers)
    (jsonrpc-async-request
     server :initialize
     (list :processId (emacs-pid) :rootUri (and root (calico-lsp--uri root)) :capabilities calico-lsp--capabilities
           :initializationOptions '(:hoverLinks :json-false :writePlans t))
     :timeout calico-lsp--timeout
     :success-fn (lambda (_)
                   (jsonrpc-notify server :initialized (make-hash-table))
                   (process-put (jsonrpc--process server) 'calico-lsp-ready t)
                   (calico-lsp--sync)))
    server))

(defun calico-lsp--ready-p (&optional server)
  "Return whether SERVER, or that of this buffer, takes requests."
  (when-let* ((server (or server calico-lsp--server)))
    (and (jsonrpc-running-p server) (process-get (jsonrpc--process server) 'calico-lsp-ready))))

(defun calico-lsp--stop (server)
  "Stop SERVER, which exits at the end of its input."
  (setq calico-lsp--servers (delq server calico-lsp--servers))
  (process-send-eof (jsonrpc--process server))
  (calico-lsp--on-exit server))

(defun calico-lsp--close ()
  "Tell the server that it no longer holds this buffer."
  (when (and calico-lsp--sent (calico-lsp--ready-p))
    (jsonrpc-notify calico-lsp--server :textDocument/didClose `(:textDocument (:uri ,(car calico-lsp--sent)))))
  (setq calico-lsp--sent nil))

(defun calico-lsp--send-text ()
  "Send this buffer to the server, unless it has the same text and name."
  (let ((uri (calico-lsp--uri buffer-file-name))
        (version (buffer-chars-modified-tick)))
    (unless (equal uri (car calico-lsp--sent)) (calico-lsp--close))
    (unless (eql version (cdr calico-lsp--sent))
      (let ((text (save-restriction (widen) (buffer-substring-no-properties (point-min) (point-max))))
            (is-open calico-lsp--sent))
        ;; JSON has no way to send a byte that is not text.
        (setq text (replace-regexp-in-string "[\x3fff80-\x3fffff]" "\ufffd" text t t)
              calico-lsp--sent (cons uri version))
        (if is-open
            (jsonrpc-notify calico-lsp--server :textDocument/didChange
                            `(:textDocument (:uri ,uri :version ,version) :contentChanges [(:text ,text)]))
          (jsonrpc-notify calico-lsp--server :textDocument/didOpen
                          `(:textDocument (:uri ,uri :version ,version :text ,text
                                           :languageId ,(if (string-suffix-p ".go" uri) "go" "yaml")))))))))

(defun calico-lsp--sync ()
  "Send every buffer that has changed."
  (dolist (server (seq-filter #'calico-lsp--ready-p calico-lsp--servers))
    (dolist (buffer (calico-lsp--buffers server))
      (when (buffer-file-name buffer)
        (with-current-buffer buffer (calico-lsp--send-text))))))

(defun calico-lsp--sync-soon (&rest _)
  "Send the changed buffers at the next pause in the typing."
  (when calico-lsp--sync-timer (cancel-timer calico-lsp--sync-timer))
  (setq calico-lsp--sync-timer (run-with-timer 0.1 nil #'calico-lsp--sync)))

(defun calico-lsp--request-directly (method params)
  "Return the answer to METHOD with PARAMS from this buffer's server."
  (while (and calico-lsp--server (not (calico-lsp--ready-p)))
    (accept-process-output nil 0.05))
  (unless calico-lsp--server (user-error "calico-lsp is not running; try M-x calico-lsp-restart"))
  (calico-lsp--sync)
  (condition-case failure
      (jsonrpc-request calico-lsp--server method params :timeout calico-lsp--timeout)
    (jsonrpc-error (user-error "%s" (alist-get 'jsonrpc-error-message (cddr failure))))))

(defun calico-lsp--attach ()
  "Give this buffer to its checkout's server, which is started if need be."
  (let ((root (calico-lsp--root)))
    (setq calico-lsp--request-function #'calico-lsp--request-directly
          calico-lsp--server
          (or (seq-find (lambda (server) (equal (calico-lsp--server-root server) root)) calico-lsp--servers)
              (when-let* ((command (calico-lsp--server-command)))
                (calico-lsp--start root command)))))
  (calico-lsp--sync-soon))

(defun calico-lsp--detach ()
  "Take this buffer from its server, which stops if it was the last."
  (let ((server calico-lsp--server))
    (calico-lsp--close)
    (setq calico-lsp--server nil calico-lsp--request-function nil)
    ;; Reverting a buffer detaches it only for a moment.
    (when server
      (run-with-timer 10 nil (lambda ()
                               (when (and (memq server calico-lsp--servers) (not (calico-lsp--buffers server)))
                                 (calico-lsp--stop server)))))))

(provide 'calico-lsp-connection)
;;; calico-lsp-connection.el ends here

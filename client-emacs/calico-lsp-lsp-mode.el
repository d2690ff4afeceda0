;;; calico-lsp-lsp-mode.el --- calico-lsp as an add-on server of lsp-mode  -*- lexical-binding: t -*-

;;; Commentary:

;;   (with-eval-after-load 'lsp-mode (require 'calico-lsp-lsp-mode))

;;; Code:

(require 'calico-lsp-commands)
(require 'calico-lsp-markers)
(require 'calico-lsp-protocol)
;; Users of Eglot compile this package without lsp-mode, so none of its macros are used.
(require 'lsp-mode nil t)

(defvar lsp--cur-workspace)
(defvar lsp-response-timeout)
(declare-function lsp--client-server-id "ext:lsp-mode")
(declare-function lsp--session-workspaces "ext:lsp-mode")
(declare-function lsp--workspace-client "ext:lsp-mode")
(declare-function lsp--workspace-server-capabilities "ext:lsp-mode")
(declare-function lsp--workspace-status "ext:lsp-mode")
(declare-function lsp-notify "ext:lsp-mode")
(declare-function lsp-put "ext:lsp-protocol")
(declare-function lsp-register-client "ext:lsp-mode")
(declare-function lsp-request "ext:lsp-mode")
(declare-function lsp-session "ext:lsp-mode")
(declare-function lsp-stdio-connection "ext:lsp-mode")
(declare-function lsp-workspaces "ext:lsp-mode")
(declare-function make-lsp-client "ext:lsp-mode")

(defun calico-lsp--as-plists (value)
  "Return VALUE with plists for the hash tables that lsp-mode may use."
  (cond ((vectorp value) (vconcat (mapcar #'calico-lsp--as-plists value)))
        ((hash-table-p value)
         (mapcan (lambda (key) (list (intern (concat ":" key)) (calico-lsp--as-plists (gethash key value))))
                 (hash-table-keys value)))
        ((consp value) (mapcar #'calico-lsp--as-plists value))
        (t value)))

(defun calico-lsp--workspaces-of (server workspaces)
  "Return those of WORKSPACES in which SERVER is running."
  (seq-filter (lambda (workspace)
                (and (eq (lsp--client-server-id (lsp--workspace-client workspace)) server)
                     (eq (lsp--workspace-status workspace) 'initialized)))
              workspaces))

(defun calico-lsp--request-over-lsp-mode (method params)
  "Return the answer to METHOD with PARAMS from our server alone."
  (let ((lsp--cur-workspace (or (car (calico-lsp--workspaces-of 'calico-lsp (lsp-workspaces)))
                                (user-error "calico-lsp is not running in this buffer")))
        (lsp-response-timeout calico-lsp--timeout))
    (calico-lsp--as-plists (lsp-request method params))))

(defun calico-lsp--announce-gopls (&rest _)
  "Tell the server whether gopls, which may start or stop after it, is running."
  (let* ((all (lsp--session-workspaces (lsp-session)))
         (beside (if (calico-lsp--workspaces-of 'gopls all) t :json-false)))
    (dolist (workspace (calico-lsp--workspaces-of 'calico-lsp all))
      (let ((lsp--cur-workspace workspace))
        (lsp-notify "workspace/didChangeConfiguration" `(:settings (:calico (:besideGopls ,beside))))))))

(defun calico-lsp--leave-rename-to-gopls (workspace)
  "Keep `lsp-rename' from asking WORKSPACE.
It would move directories from under unsaved buffers."
  (lsp-put (lsp--workspace-server-capabilities workspace) :renameProvider nil))

(defun calico-lsp--report-for-all-servers (report &rest arguments)
  "Call REPORT with ARGUMENTS for all of the buffer's servers, if ours is one.
Otherwise Flymake shows only the diagnostics of the last server to send any."
  (let ((lsp--cur-workspace (unless (eq calico-lsp--request-function #'calico-lsp--request-over-lsp-mode)
                              lsp--cur-workspace)))
    (apply report arguments)))

(defun calico-lsp--action-handlers ()
  "Return `calico-lsp--command-handlers' as lsp-mode takes them."
  (let ((handlers (make-hash-table :test #'equal)))
    (pcase-dolist (`(,name . ,handler) calico-lsp--command-handlers)
      (puthash name
               (lambda (command) (funcall handler (elt (plist-get (calico-lsp--as-plists command) :arguments) 0)))
               handlers))
    handlers))

(when (featurep 'lsp-mode)
  (lsp-register-client
   (make-lsp-client
    :server-id 'calico-lsp
    :add-on? t
    :major-modes calico-lsp--modes
    :new-connection (lsp-stdio-connection #'calico-lsp--server-command #'calico-lsp--server-command)
    :completion-in-comments? t
    :initialization-options '(:writePlans t)
    :action-handlers (calico-lsp--action-handlers)
    :initialized-fn #'calico-lsp--leave-rename-to-gopls
    :after-open-fn (lambda ()
                     (setq calico-lsp--request-function #'calico-lsp--request-over-lsp-mode)
                     (calico-lsp--highlight-if-go))))
  (advice-add 'lsp-diagnostics--flymake-update-diagnostics :around #'calico-lsp--report-for-all-servers)
  (add-hook 'lsp-after-open-hook #'calico-lsp--announce-gopls)
  (add-hook 'lsp-after-uninitialized-functions #'calico-lsp--announce-gopls))

(provide 'calico-lsp-lsp-mode)
;;; calico-lsp-lsp-mode.el ends here

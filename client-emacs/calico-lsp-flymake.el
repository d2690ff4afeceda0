;;; calico-lsp-flymake.el --- The server's diagnostics in Flymake  -*- lexical-binding: t -*-

;;; Commentary:

;; Those of closed files appear in `flymake-show-project-diagnostics'.

;;; Code:

(require 'calico-lsp-connection)
(require 'calico-lsp-protocol)
(require 'flymake)

(defvar calico-lsp--published (make-hash-table :test #'equal)
  "For each file's true name, (SERVER DIAGNOSTICS LISTED).
LISTED is its element of `flymake-list-only-diagnostics'.")

(defvar-local calico-lsp--report-function nil)

(defun calico-lsp--flymake-diagnostic (diagnostic locus start end)
  "Return DIAGNOSTIC as Flymake takes it, in LOCUS from START to END."
  (let ((code (plist-get diagnostic :code)))
    (flymake-make-diagnostic
     locus start end
     (pcase (plist-get diagnostic :severity) (1 :error) (2 :warning) (_ :note))
     (concat "calico-lsp" (and code (format " [%s]" code)) ": " (plist-get diagnostic :message)))))

(defun calico-lsp--report ()
  "Give Flymake the latest diagnostics of the current buffer."
  (when (and calico-lsp--report-function flymake-mode buffer-file-name)
    (save-restriction
      (widen)
      (funcall calico-lsp--report-function
               (seq-map (lambda (diagnostic)
                          (pcase-let ((`(,start . ,end) (calico-lsp--region (plist-get diagnostic :range))))
                            (calico-lsp--flymake-diagnostic diagnostic (current-buffer) start (max end (1+ start)))))
                        (cadr (gethash (file-truename buffer-file-name) calico-lsp--published)))
               ;; Without a region, a second report adds to the first.
               :region (cons (point-min) (point-max))))))

(defun calico-lsp-flymake (report-function &rest _)
  "A Flymake backend, which calls REPORT-FUNCTION whenever the server has news."
  (setq calico-lsp--report-function report-function)
  (calico-lsp--report))

(defun calico-lsp--on-diagnostics (server file diagnostics)
  "Show the DIAGNOSTICS that SERVER has for FILE."
  (let* ((key (file-truename file))
         (buffer (find-buffer-visiting file))
         (listed (and (not buffer)
                      (not (seq-empty-p diagnostics))
                      (cons file
                            (seq-map (lambda (diagnostic)
                                       (calico-lsp--flymake-diagnostic
                                        diagnostic file
                                        (cons (calico-lsp--line diagnostic)
                                              (1+ (calico-lsp--get diagnostic :range :start :character)))
                                        nil))
                                     diagnostics)))))
    (setq flymake-list-only-diagnostics
          (append (delq (nth 2 (gethash key calico-lsp--published)) flymake-list-only-diagnostics)
                  (and listed (list listed))))
    (puthash key (list server diagnostics listed) calico-lsp--published)
    (when buffer (with-current-buffer buffer (calico-lsp--report)))))

(defun calico-lsp--withdraw-diagnostics (server)
  "Take back all that SERVER has reported."
  (dolist (file (hash-table-keys calico-lsp--published))
    (when (eq (car (gethash file calico-lsp--published)) server)
      (calico-lsp--on-diagnostics server file nil)
      (remhash file calico-lsp--published))))

(add-hook 'calico-lsp--diagnostics-functions #'calico-lsp--on-diagnostics)
(add-hook 'calico-lsp--exit-functions #'calico-lsp--withdraw-diagnostics)

(provide 'calico-lsp-flymake)
;;; calico-lsp-flymake.el ends here

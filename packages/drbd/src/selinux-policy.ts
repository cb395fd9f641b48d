import { STATE_ROOT } from './layout';

export const SELINUX_POLICY_PATH = `${STATE_ROOT}/site-recovery.cil`;

/** The agent only writes this out. Loading it changes the host's security policy, which is for an administrator. */
export const SELINUX_POLICY = `\
; Lets the kernel run Site Recovery's DRBD helper on a host that has the SELinux policy of EL10 or Fedora.
; That policy runs only bin_t files for the kernel, and in a domain that can neither start a shell nor write a file.

(type site_recovery_var_lib_t)
(roletype object_r site_recovery_var_lib_t)
(typeattributeset file_type (site_recovery_var_lib_t))
(typeattributeset non_security_file_type (site_recovery_var_lib_t))
(typeattributeset non_auth_file_type (site_recovery_var_lib_t))
(filecon "${STATE_ROOT}(/.*)?" any (system_u object_r site_recovery_var_lib_t ((s0) (s0))))

(type site_recovery_helper_t)
(roletype system_r site_recovery_helper_t)
(typeattributeset domain (site_recovery_helper_t))

; The script has its folder's type, so it keeps it when the agent replaces it.
(typetransition kernel_t site_recovery_var_lib_t process site_recovery_helper_t)
(allow kernel_t site_recovery_var_lib_t (dir (getattr search)))
(allow kernel_t site_recovery_var_lib_t (file (getattr open read execute map)))
(allow kernel_t site_recovery_helper_t (process (transition)))
(dontaudit kernel_t site_recovery_helper_t (process (noatsecure rlimitinh siginh)))
(allow site_recovery_helper_t kernel_t (process (sigchld)))
(allow site_recovery_helper_t kernel_t (fd (use)))
(allow site_recovery_helper_t site_recovery_var_lib_t (file (entrypoint execute map)))

; sh, rm and sleep.
(allow site_recovery_helper_t shell_exec_t (file (getattr open read execute map)))
(allow site_recovery_helper_t bin_t (file (getattr open read ioctl execute execute_no_trans map)))
(allow site_recovery_helper_t bin_t (lnk_file (getattr read)))

; The boot's id, and a random one for each call.
(allow site_recovery_helper_t proc_t (dir (search)))
(allow site_recovery_helper_t sysctl_t (dir (search)))
(allow site_recovery_helper_t sysctl_kernel_t (dir (search)))
(allow site_recovery_helper_t sysctl_kernel_t (file (getattr open read ioctl)))

; Its questions to the agent, and the agent's answers.
(allow site_recovery_helper_t var_t (dir (search)))
(allow site_recovery_helper_t var_lib_t (dir (search)))
(allow site_recovery_helper_t site_recovery_var_lib_t (dir (getattr open read search write add_name remove_name)))
(allow site_recovery_helper_t site_recovery_var_lib_t (file (getattr open read ioctl create write unlink)))
`;

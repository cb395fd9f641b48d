// What the quorum manager and the probe's program agree on.

export const PROBE_PORT = 9782;

/** The probe's exit codes. Node's own are below 15, and a signal's above 128. */
export const ProbeExit = { Blocked: 0, NotBlocked: 20, NoControl: 21 } as const;

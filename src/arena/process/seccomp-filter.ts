/**
 * The system calls that fail in the sandbox. Each gives memory that belongs to no process and to none of the entrant's
 * folders, so the referee could not count it. They fail as on a kernel that lacks them, which libraries are ready for.
 */

/** These have one number on every processor. */
const NEWER_CALLS = { io_uring_setup: 425, fsopen: 430, memfd_secret: 447 };

/** By AUDIT_ARCH of <linux/audit.h>. A 64-bit machine may also run 32-bit programs, which number their calls differently. */
const PROCESSORS = {
  x86_64: {
    arch: 0xc000003e,
    calls: { memfd_create: 319, shmget: 29, semget: 64, msgget: 68, mount: 165, bpf: 321 },
  },
  i386: {
    arch: 0x40000003,
    calls: { memfd_create: 356, shmget: 395, semget: 393, msgget: 399, mount: 21, bpf: 357, ipc: 117 },
  },
  arm64: {
    arch: 0xc00000b7,
    calls: { memfd_create: 279, shmget: 194, semget: 190, msgget: 186, mount: 40, bpf: 280 },
  },
  arm: {
    arch: 0x40000028,
    calls: { memfd_create: 385, shmget: 307, semget: 299, msgget: 303, mount: 21, bpf: 386 },
  },
};
/** From here up, x86-64 has a second number for each call. */
const FIRST_X32_CALL = 0x40000000;

/** Classic BPF; see seccomp(2). A jump says how many instructions to skip. */
type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];
const JUMP_IF_EQUAL = 0x15;
const JUMP_IF_AT_LEAST = 0x35;
const LOAD_CALL: Instruction = [0x20, 0, 0, 0];
const LOAD_ARCH: Instruction = [0x20, 0, 0, 4];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const FAIL_WITH_ENOSYS: Instruction = [0x06, 0, 0, 0x00050000 + 38];

function rulesFor(arch: number, calls: number[]): Instruction[] {
  const rules: Instruction[] = [
    LOAD_CALL,
    [JUMP_IF_AT_LEAST, calls.length + 1, 0, FIRST_X32_CALL],
    ...calls.map((call, index): Instruction => [JUMP_IF_EQUAL, calls.length - index, 0, call]),
    ALLOW,
    FAIL_WITH_ENOSYS,
  ];
  return [[JUMP_IF_EQUAL, 0, rules.length, arch], ...rules];
}

/** A `struct sock_filter`, in this machine's byte order. */
function encode([code, skipIfTrue, skipIfFalse, operand]: Instruction): Uint8Array[] {
  const fields = [Uint16Array.of(code), Uint8Array.of(skipIfTrue, skipIfFalse), Uint32Array.of(operand)];
  return fields.map(({ buffer }) => new Uint8Array(buffer));
}

/** What bubblewrap's `--seccomp` reads. */
export const SECCOMP_FILTER: Uint8Array = Buffer.concat(
  [
    LOAD_ARCH,
    ...Object.values(PROCESSORS).flatMap(({ arch, calls }) =>
      rulesFor(arch, Object.values({ ...calls, ...NEWER_CALLS })),
    ),
    ALLOW,
  ].flatMap(encode),
);

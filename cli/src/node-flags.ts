// How much memory Node may take for each service. docs/performance.md has what each setting gains and costs.

/** The part of a container's memory limit that the heap may take. The rest is for buffers, threads and Node itself. */
const HEAP_SHARE = 0.65;
/** A prober holds its targets' bodies outside the heap, and has threads with heaps of their own. */
const PROBERS_HEAP_SHARE = 0.5;
const MIB = 2 ** 20;

/** Node 24 would take up to 192 MB for young objects alone, and be no faster. */
const YOUNG_HEAP = "--max-semi-space-size=8";
/** There is an agent on every node, so its memory counts for more than the others'. */
const AGENTS_YOUNG_HEAP = "--max-semi-space-size=1";
/** V8 collects early and often. That saves an idle service memory, and costs a busy one much CPU. */
const SMALL = "--optimize-for-size";
/** With no limit, V8 lets a heap grow to four times what is alive before it collects. */
const LEAN = ["--max-semi-space-size=4", "--heap-growing-percent=30"];

/** These handle every result. */
const BUSY_UNDER_UP: Readonly<Record<string, readonly string[]>> = {
  prober: [YOUNG_HEAP, "--heap-growing-percent=50"],
  "metrics-api": LEAN,
  recorder: LEAN,
};

/** Node's flags for a service that has a container to itself. `limitBytes` is undefined if that has no limit. */
export function flagsInContainer(service: string, limitBytes: number | undefined, nodeOptions = ""): string[] {
  const share = service === "prober" ? PROBERS_HEAP_SHARE : HEAP_SHARE;
  const oldHeap = limitBytes === undefined ? [] : [`--max-old-space-size=${Math.floor((share * limitBytes) / MIB)}`];
  return withoutUsersChoices([service === "node-agent" ? AGENTS_YOUNG_HEAP : YOUNG_HEAP, ...oldHeap], nodeOptions);
}

/** Node's flags for a service under `picket up`, where several share a small machine. */
export function flagsUnderUp(service: string, nodeOptions = ""): string[] {
  return withoutUsersChoices(BUSY_UNDER_UP[service] ?? [SMALL], nodeOptions);
}

/** A flag on the command line would override the same one in NODE_OPTIONS. */
function withoutUsersChoices(flags: readonly string[], nodeOptions: string): string[] {
  const chosen = nodeOptions.replaceAll("_", "-");
  // SMALL sets the size of the young heap too.
  const settingOf = (flag: string): string => (flag === SMALL ? YOUNG_HEAP : flag).replace(/=.*/, "");
  return flags.filter((flag) => !chosen.includes(settingOf(flag)));
}

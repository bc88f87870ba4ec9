/** The part of a container's memory limit that the heap may take. The rest is for buffers, threads and Node itself. */
const HEAP_SHARE = 0.65;
/** A prober holds its targets' bodies outside the heap, and has threads with heaps of their own. */
const PROBERS_HEAP_SHARE = 0.5;
const MIB = 2 ** 20;

/** Node 24 would take up to 192 MB for young objects alone, and be no faster. */
const YOUNG_HEAP = "--max-semi-space-size=8";
/** There is an agent on every node, so its memory counts for more than the others'. */
const AGENT = ["--max-semi-space-size=1"];

/** Node's flags for a service that has a container to itself. `limitBytes` is undefined if that has no limit. */
export function flagsInContainer(service: string, limitBytes: number | undefined, nodeOptions = ""): string[] {
  const share = service === "prober" ? PROBERS_HEAP_SHARE : HEAP_SHARE;
  const oldHeap = limitBytes === undefined ? [] : [`--max-old-space-size=${Math.floor((share * limitBytes) / MIB)}`];
  return withoutUsersChoices([...(service === "node-agent" ? AGENT : [YOUNG_HEAP]), ...oldHeap], nodeOptions);
}

/** Node's flags for a service under `picket up`, where several share a small machine. */
export function flagsUnderUp(service: string, env: NodeJS.ProcessEnv): string[] {
  return (env[`X_${service.replace("-", "")}`] ?? env.X ?? YOUNG_HEAP).split(" ");
}

/** A flag on the command line would override the same one in NODE_OPTIONS. */
function withoutUsersChoices(flags: readonly string[], nodeOptions: string): string[] {
  const chosen = nodeOptions.replaceAll("_", "-");
  return flags.filter((flag) => !chosen.includes(flag.replace(/=.*/, "")));
}

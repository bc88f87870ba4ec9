import { nodeCheck } from "../node-check.ts";

/** The GPU must be reset or replaced after one of these. */
const FATAL_CODES = [46, 48, 54, 62, 63, 64, 74, 79, 95, 109, 110, 119, 120, 136, 140, 142, 143, 151, 155, 156, 158];
/** Any pod that has a GPU can cause these, and the GPU stays healthy. */
const APPLICATION_CODES = [13, 31, 43, 45, 68];
const FALLEN_OFF_CODE = 79;

// A pod chooses the process name that comes later in a line, so the GPU and the code are read only from its start.
const ADDRESS = String.raw`([\da-f]{4,8}:[\da-f]{2}:[\da-f]{2})(?:\.\d)?`;
/** Old drivers leave out "PCI:", and a partitioned GPU adds its instances. */
const xid = (code: string): RegExp =>
  new RegExp(String.raw`^NVRM: Xid \((?:PCI:)?${ADDRESS}(?: GPU-C?I:\d+)*\): (${code}),`);
const ANY_XID = xid(String.raw`\d+`);
/** A GPU that is lost while the driver starts gets no Xid line. */
const FALLEN_OFF = new RegExp(String.raw`^NVRM: (?:The NVIDIA GPU|GPU|GPU at) ${ADDRESS}\b.*fallen off the bus`);

/** Each error that NVIDIA's driver logs is an event, and a fatal one also sets the condition. */
export const nvidiaXidError = nodeCheck({
  name: "NvidiaXidError",
  healthy: { reason: "NoFatalXid", message: "no NVIDIA GPU has a fatal error" },
  settings: {
    fatalCodes: { default: FATAL_CODES, schema: (types) => types.listOf(types.whole(1, 999)) },
    // Time does not mend a GPU, so the `clearAfter` at the top of the settings file does not apply.
    clearAfterMs: { default: 0, schema: (types) => types.duration },
  },
  validate({ fatalCodes }) {
    const code = fatalCodes.find((each) => APPLICATION_CODES.includes(each));
    return code ? { field: "fatalCodes", message: `remove ${code}: any pod with a GPU can cause it` } : undefined;
  },
  kernelRules({ fatalCodes }) {
    const fatal = [xid(fatalCodes.join("|")), ...(fatalCodes.includes(FALLEN_OFF_CODE) ? [FALLEN_OFF] : [])];
    const common = { kernelOnly: true, describe };
    return [
      ...[ANY_XID, FALLEN_OFF].map((pattern) => ({ ...common, pattern, reason: "NvidiaXid", eventOnly: true })),
      ...fatal.map((pattern) => ({ ...common, pattern, reason: "FatalXid" })),
    ];
  },
});

function describe(text: string): string {
  const [, address, code = FALLEN_OFF_CODE] = ANY_XID.exec(text) ?? FALLEN_OFF.exec(text) ?? [];
  // /dev/kmsg escapes the line breaks within a record.
  return `GPU ${address} reported Xid ${code}: ${text.replaceAll(String.raw`\x0aNVRM:`, "")}`;
}

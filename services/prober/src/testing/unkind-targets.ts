import { fileURLToPath } from "node:url";
import { startChild } from "@picket/programs";
import { cleanUp, writeTemp } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";

/** Starts unkind-server.mjs. Resolves with the address of each of its listeners, by name. */
export async function startUnkindServer(): Promise<Record<string, string>> {
  const { key, cert } = await makeCertificate({ subject: "CN=unkind", names: ["127.0.0.1"] });
  const script = fileURLToPath(new URL("unkind-server.mjs", import.meta.url));
  const line = await new Promise<string>((resolve) => {
    const child = startChild([process.execPath, script, writeTemp("identity.pem", `${key}\n${cert}`)], resolve);
    cleanUp(() => child.stop());
  });
  return Object.fromEntries(Object.entries(JSON.parse(line)).map(([name, port]) => [name, `127.0.0.1:${port}`]));
}

/** Lets a child process run for only `runMs` in each `periodMs`, as a CPU limit does. Returns what ends that. */
export function throttle(pid: number, runMs: number, periodMs: number): () => void {
  let resume: NodeJS.Timeout | undefined;
  const stops = setInterval(() => {
    process.kill(pid, "SIGSTOP");
    resume = setTimeout(() => process.kill(pid, "SIGCONT"), periodMs - runMs);
  }, periodMs);
  const end = () => {
    clearInterval(stops);
    clearTimeout(resume);
    process.kill(pid, "SIGCONT");
  };
  cleanUp(end);
  return end;
}

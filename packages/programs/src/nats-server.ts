import { type Child, startChild } from "./child.ts";
import type { Program } from "./find.ts";
import { fetchRelease } from "./release.ts";

const RELEASE = "v2.10.27";
const RELEASES = "https://github.com/nats-io/nats-server/releases";

export const NATS_SERVER: Program = {
  names: ["nats-server"],
  variable: "PICKET_NATS_SERVER",
  minVersion: "2.9.10",
  debianPackage: "nats-server",
  download(target) {
    const archive = `nats-server-${RELEASE}-${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}.tar.gz`;
    return fetchRelease(`${RELEASES}/download/${RELEASE}`, archive, "nats-server", target);
  },
  howToInstall: [
    "Install it with one of:",
    "  sudo apt-get install nats-server    (Debian, Ubuntu)",
    "  brew install nats-server            (macOS)",
    `  the archive for your platform from ${RELEASES}`,
  ].join("\n"),
};

export interface NatsServer extends Child {
  readonly port: number;
  readonly url: string;
}

/** Starts a JetStream server on loopback, on a free port unless one is given, and resolves once it is ready. */
export function startNatsServer(
  path: string,
  options: { storeDir: string; port?: number; args?: readonly string[]; onLine?: (line: string) => void },
): Promise<NatsServer> {
  const { storeDir, args = [], onLine } = options;
  const command = [
    path,
    "--jetstream",
    "--store_dir",
    storeDir,
    "--addr",
    "127.0.0.1",
    "--port",
    `${options.port ?? -1}`,
  ];
  return new Promise((resolve, reject) => {
    let port = 0;
    let lastLine = "";
    const child = startChild([...command, ...args], (line) => {
      lastLine = line;
      onLine?.(line);
      port = Number(/Listening for client connections on .*:(\d+)$/.exec(line)?.[1] ?? port);
      if (line.endsWith("Server is ready")) resolve({ ...child, port, url: `nats://127.0.0.1:${port}` });
    });
    void child.exited.then((how) => reject(new Error(`nats-server ended (${how}) before it was ready: ${lastLine}`)));
  });
}

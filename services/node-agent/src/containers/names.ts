import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { type PodCgroup, parseCgroupPath } from "./cgroup-path.ts";

export interface PodName {
  readonly namespace: string;
  readonly pod: string;
}

export interface ContainerName extends PodName {
  readonly container: string;
  /** 0 for the container's first run in its pod. */
  readonly restarts: number;
}

/** A name is missing where the kubelet's log folders do not give it. */
export type Identity = PodCgroup & Partial<ContainerName>;

/** `POD_NAMESPACE_CONTAINER-ID.log`. The kubelet cuts long names short, and the id with them. */
const CONTAINER_LINK = /^([^_]+)_([^_]+)_([^_]+)-([0-9a-f]{12,64})\.log$/;
/** `NAMESPACE_POD_UID`. */
const POD_FOLDER = /^([^_]+)_([^_]+)_([^_]+)$/;

/** The names of pods and containers, from the names of the kubelet's log files. No log is opened. */
export class ContainerNames {
  readonly #links: string;
  readonly #folders: string;
  #containers = new Map<string, ContainerName>();
  #cutIds: string[] = [];
  #pods = new Map<string, PodName>();

  constructor(hostRoot: string) {
    this.#links = join(hostRoot, "var/log/containers");
    this.#folders = join(hostRoot, "var/log/pods");
  }

  /** Who owns a cgroup, such as the one in a kernel's OOM line. Lists the folders again if a name is not known. */
  identify(cgroupPath: string): Identity | undefined {
    const cgroup = parseCgroupPath(cgroupPath);
    if (!cgroup) return undefined;
    const { podUid, containerId } = cgroup;
    if (!(containerId ? this.container(containerId) : this.pod(podUid))) this.refresh();
    return { ...cgroup, ...this.pod(podUid), ...(containerId && this.container(containerId)) };
  }

  /** As of the last `refresh`. A pod's sandbox has no name. */
  container(id: string): ContainerName | undefined {
    return this.#containers.get(id) ?? this.#containers.get(this.#cutIds.find((cut) => id.startsWith(cut)) ?? "");
  }

  /** As of the last `refresh`. */
  pod(uid: string): PodName | undefined {
    return this.#pods.get(uid);
  }

  refresh(): void {
    const containers = new Map<string, ContainerName>();
    for (const link of list(this.#links)) {
      const [, pod, namespace, container, id] = CONTAINER_LINK.exec(link) ?? [];
      // Docker's runtime calls the sandbox POD.
      if (!pod || !namespace || !container || container === "POD" || !id) continue;
      containers.set(id, this.#containers.get(id) ?? { namespace, pod, container, restarts: this.#restarts(link) });
    }
    this.#containers = containers;
    this.#cutIds = [...containers.keys()].filter((id) => id.length < 64);
    this.#pods = new Map();
    for (const folder of list(this.#folders)) {
      const [, namespace, pod, uid] = POD_FOLDER.exec(folder) ?? [];
      if (namespace && pod && uid) this.#pods.set(uid, { namespace, pod });
    }
  }

  /** The link points at `/var/log/pods/FOLDER/CONTAINER/RESTARTS.log`. */
  #restarts(link: string): number {
    try {
      return Number(/\/(\d{1,9})\.log$/.exec(readlinkSync(join(this.#links, link)))?.[1] ?? 0);
    } catch {
      return 0;
    }
  }
}

/** A host without Kubernetes has no such folders. */
function list(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

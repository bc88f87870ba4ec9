import { formatDiagnostic, type Path } from "@picket/documents";
import type { FoundTargets } from "../discovery.ts";
import type { ProbeNote } from "../notes.ts";
import type { ListedTargets } from "../parse/scrape-job.ts";
import type { TargetGroup } from "../routes/routes.ts";
import { readTargetFile, targetGroupOf, type WrittenGroup } from "../sources/target-file.ts";
import { NamedFiles } from "./named-files.ts";

type WrittenGroups = readonly WrittenGroup[];

/** The files of `file_sd_configs`. */
export class TargetFiles extends NamedFiles<WrittenGroups> {
  /** A job gets the very same groups while a file stays the same, so that they are not relabeled again. */
  readonly #groups = new WeakMap<Path, WeakMap<WrittenGroups, readonly TargetGroup[]>>();

  constructor() {
    super(readTargetFile);
  }

  find({ files: patterns }: Pick<ListedTargets, "files">): FoundTargets {
    const groups = new Map<string, readonly TargetGroup[]>();
    const notes: ProbeNote[] = [];
    let isPartial = false;
    for (const { pattern, path } of patterns) {
      const { files, error } = this.matchOf(pattern);
      const fail = (message: string): void => void notes.push({ reason: "DiscoveryFailed", path, message });
      if (error !== undefined) fail(error);
      else if (files.length === 0) notes.push({ reason: "NoTargets", path, message: `no file matches ${pattern}` });
      isPartial ||= error !== undefined && files.length === 0;
      for (const { path: file, value, errors } of files) {
        const kept = value ? " (its last good targets keep running)" : "";
        for (const mistake of errors.slice(0, 1)) fail(formatDiagnostic(mistake) + kept);
        if (value) groups.set(file, this.#groupsOf(value, path, file));
        else isPartial = true;
      }
    }
    return { groups: [...groups.values()].flat(), notes, isPartial };
  }

  /** The labels of every group, which may be what sends a job's targets to /probe. */
  labelsOf(patterns: ListedTargets["files"]): unknown[] {
    const files = patterns.flatMap(({ pattern }) => this.matchOf(pattern).files);
    return files.flatMap(({ value = [] }) => value.map(({ labels }) => labels));
  }

  #groupsOf(written: WrittenGroups, path: Path, file: string): readonly TargetGroup[] {
    const ofField = this.#groups.get(path) ?? new WeakMap<WrittenGroups, readonly TargetGroup[]>();
    const groups = ofField.get(written) ?? written.map((group) => targetGroupOf(group, path, file));
    this.#groups.set(path, ofField.set(written, groups));
    return groups;
  }
}

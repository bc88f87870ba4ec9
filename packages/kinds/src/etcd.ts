import { fields } from "@picket/documents";
import * as z from "zod";
import { type CelRule, celRules, column, defineKind, type ObjectOf, STANDARD_COLUMNS, statusWith } from "./define.ts";

/** This leaves room for the suffixes of members, Services and Jobs. */
const MAX_NAME_LENGTH = 40;
const NAME = /^[a-z]([-a-z0-9]*[a-z0-9])?$/;
const PATH = /^[A-Za-z0-9_][-A-Za-z0-9_.=]*(\/[A-Za-z0-9_][-A-Za-z0-9_.=]*)*\/?$/;
const STORES = ["volume", "s3", "azure", "gcs"] as const;

const { object } = fields;
const text = (description: string) => z.string().min(1).max(512).describe(description);
const count = (min: number, max: number) => {
  const range = `must be from ${min} to ${max}`;
  return fields.number(z.number().int().min(min, range).max(max, range));
};
const labels = (description: string) => z.record(z.string(), z.string()).optional().describe(description);
const path = (description: string) =>
  text(description).regex(PATH, "must be a relative path of letters, digits and - _ . =");
/** The API server checks these when the pod is made, and its refusal shows in the status. */
const asInPod = () => z.record(z.string(), z.unknown());

/** The reason in the condition Protected of a cluster that was made before volumes and TLS were the defaults. */
export const EARLIER_DEFAULTS = "EarlierDefaults";

/**
 * The rule that a field cannot change. As an exception, a cluster with the earlier defaults may add the flag `without`
 * to write down what it has, so that its manifest goes on meaning the same.
 */
function unchanged(field: string, without: string): CelRule {
  const now = `self.spec.${field}`;
  const before = `oldSelf.spec.${field}`;
  const same = `has(${now}) == has(${before}) && (!has(${now}) || ${now} == ${before})`;
  const writesDown = `!has(${before}) && has(${now}) && has(${now}.${without}) && ${now}.${without}`;
  const isEarlier = `has(oldSelf.status) && has(oldSelf.status.conditions) && oldSelf.status.conditions.exists(one, one.reason == '${EARLIER_DEFAULTS}')`;
  return [
    `(${same}) || (${writesDown} && ${isEarlier})`,
    `spec.${field} cannot be changed; restore a backup into a new cluster instead`,
  ];
}

export const DEFAULT_ETCD_REPOSITORY = "gcr.io/etcd-development/etcd";
export const DEFAULT_RCLONE_IMAGE = "rclone/rclone:1.73.3";

const objectName = z
  .string()
  .max(MAX_NAME_LENGTH, `must have at most ${MAX_NAME_LENGTH} characters`)
  .regex(NAME, "must be lower-case letters, digits and hyphens, and start with a letter");

const placement = {
  resources: asInPod().optional().describe("Requests and limits of each container."),
  nodeSelector: labels("As in a pod."),
  affinity: asInPod().optional().describe("As in a pod. Members prefer different nodes unless this is set."),
  tolerations: z.array(asInPod()).optional().describe("As in a pod."),
  topologySpreadConstraints: z.array(asInPod()).optional().describe("As in a pod."),
  priorityClassName: text("As in a pod.").optional(),
  serviceAccountName: text("As in a pod.").optional(),
  imagePullSecrets: z
    .array(object({ name: text("A Secret's name.") }))
    .optional()
    .describe("As in a pod."),
  securityContext: asInPod().optional().describe("The pod's. Replaces the default, which runs as user 65532."),
};

const NO_CLAIM = "ephemeral storage takes no size and no storageClassName";
const storage = object({
  size: text("8Gi by default.")
    .regex(/^[0-9]+(\.[0-9]+)?([KMGT]i|[kMGT])?$/, "must be a quantity such as 8Gi")
    .optional(),
  storageClassName: z.string().max(253).optional().describe("The cluster's default unless given."),
  ephemeral: fields.boolean().optional().describe("Use no claims, so that a member's data ends with its pod."),
})
  .refine((given) => !given.ephemeral || (given.size ?? given.storageClassName) === undefined, NO_CLAIM)
  .meta({
    description: "Each member's PersistentVolumeClaim.",
    ...celRules([
      "!has(self.ephemeral) || !self.ephemeral || !(has(self.size) || has(self.storageClassName))",
      NO_CLAIM,
    ]),
  });

const ALL_SECRETS = "needs all of peerSecret, serverSecret and clientSecret, or none";
const NO_SECRETS = "takes no Secrets when it is disabled";
const tls = object({
  peerSecret: text("The certificate that members show to each other.").optional(),
  serverSecret: text("The certificate that members show to clients.").optional(),
  clientSecret: text("The certificate of the operator and of backups.").optional(),
  disabled: fields.boolean().optional().describe("Speak plain HTTP, so that any pod can read and write."),
})
  .refine(
    (given) => !given.peerSecret === !given.serverSecret && !given.peerSecret === !given.clientSecret,
    ALL_SECRETS,
  )
  .refine((given) => !(given.disabled && given.peerSecret), NO_SECRETS)
  .meta({
    description:
      "Mutual TLS. The operator issues the certificates, unless you name Secrets with tls.crt, tls.key and ca.crt.",
    ...celRules(
      ["has(self.peerSecret) == has(self.serverSecret) && has(self.peerSecret) == has(self.clientSecret)", ALL_SECRETS],
      ["!has(self.disabled) || !self.disabled || !has(self.peerSecret)", NO_SECRETS],
    ),
  });

const clusterSpec = object({
  size: count(1, 9).default(3).describe("How many members vote. An even number tolerates no more than one fewer."),
  version: text("The version of etcd, 3.4.0 or later.").regex(
    /^3\.([4-9]|[1-9][0-9])\.(0|[1-9][0-9]*)$/,
    'must be 3.4.0 or later, written like "3.5.16"',
  ),
  repository: text("The image is REPOSITORY:vVERSION.").default(DEFAULT_ETCD_REPOSITORY),
  paused: fields.boolean().optional().describe("Change nothing, and only keep the status current."),
  replaceAfterSeconds: count(10, 86_400).default(300).describe("How long a member may be down until it is replaced."),
  keepHistorySeconds: count(0, 365 * 86_400)
    .optional()
    .describe("How long old revisions stay before they are compacted; 3600 by default. 0 leaves that to clients."),
  storage: storage.optional(),
  tls: tls.optional(),
  probe: object({
    proberUrl: text("The Probe's prober.url, which picks its location.").optional(),
    module: text("An HTTP module; http_2xx by default.").optional(),
  })
    .optional()
    .describe("Settings of the Probe that watches the members."),
  ...placement,
});

const prefix = path("The folder under which snapshots lie.").optional();
const bucket = (description: string) =>
  text(description).regex(/^[a-z0-9][-a-z0-9_.]*$/, "must be a bare name, with no scheme or path");
const endpoint = text("The service's URL, if it is not the provider's own.")
  .regex(/^https?:\/\/[^ ]+$/, "must be an http or https URL")
  .optional();
const credentials = (keys: string) =>
  text(`A Secret with ${keys}. Without one, the pod's own identity is used.`).optional();

const ONE_STORE = `needs exactly one of ${STORES.join(", ")}`;
const store = object({
  volume: object({ claimName: text("A PersistentVolumeClaim."), prefix })
    .optional()
    .describe("Keeps them on a volume."),
  s3: object({
    bucket: bucket("The bucket, which must exist."),
    prefix,
    endpoint,
    region: text("The bucket's region.").optional(),
    credentialsSecret: credentials("the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"),
  })
    .optional()
    .describe("Keeps them in S3, or in a service that works like it."),
  azure: object({
    account: text("The storage account."),
    container: bucket("The container, which must exist."),
    prefix,
    endpoint,
    credentialsSecret: credentials("the key AZURE_STORAGE_KEY"),
  })
    .optional()
    .describe("Keeps them in Azure Blob Storage."),
  gcs: object({
    bucket: bucket("The bucket, which must exist."),
    prefix,
    endpoint,
    credentialsSecret: credentials("the key credentials.json"),
  })
    .optional()
    .describe("Keeps them in Google Cloud Storage."),
})
  .refine((given) => STORES.filter((name) => given[name]).length === 1, ONE_STORE)
  .meta({
    description: "Where snapshots are kept.",
    ...celRules([`[${STORES.map((name) => `has(self.${name})`).join(", ")}].exists_one(given, given)`, ONE_STORE]),
  });

const rcloneImage = text("An image with rclone and a shell.").default(DEFAULT_RCLONE_IMAGE);

const backupSpec = object({
  clusterName: objectName.describe("An EtcdCluster of this namespace."),
  store,
  schedule: text("A CronJob's schedule, in UTC. Without one, a single snapshot is taken.")
    .regex(
      /^(@(hourly|daily|midnight|weekly|monthly|yearly|annually)|[^ ]+( +[^ ]+){4})$/,
      'must have five fields, as in "0 3 * * *", or be like @daily',
    )
    .optional(),
  keep: count(1, 10_000).default(7).describe("How many of this object's snapshots stay in the store."),
  paused: fields.boolean().optional().describe("Start no more snapshots."),
  rcloneImage,
  ...placement,
});

const ONE_SOURCE = "needs either backupName, or store and snapshot";
const restoreSpec = object({
  clusterName: objectName.describe("The EtcdCluster to create. It must not exist."),
  clusterSpec: clusterSpec.describe("The new cluster's spec."),
  backupName: objectName.optional().describe("An EtcdBackup of this namespace, whose store is used."),
  store: store.optional(),
  snapshot: path("The snapshot's path below the store's prefix. Defaults to the backup's latest.").optional(),
  rcloneImage,
})
  .refine((spec) => (spec.backupName ? !spec.store : Boolean(spec.store && spec.snapshot)), ONE_SOURCE)
  .meta(
    celRules(
      ["has(self.backupName) ? !has(self.store) : has(self.store) && has(self.snapshot)", ONE_SOURCE],
      ["self == oldSelf", "a restore cannot be changed; delete it and create another"],
    ),
  );

export const snapshotSchema = z.object({
  path: z.string().describe("Where the snapshot is in the store."),
  sha256: z.string().describe("The snapshot's checksum."),
  bytes: z.int().describe("The snapshot's size."),
});

const member = z.object({
  name: z.string().describe("The member's name."),
  id: z.string().describe("The id that etcd gave the member."),
  learner: z.boolean().describe("Whether the member is still catching up, and does not vote."),
  healthy: z.boolean().describe("Whether the member is healthy."),
  version: z.string().optional().describe("The version of etcd that the member runs."),
});

const SHARED = { revision: 4, crdFile: "etcd", name: objectName, keptOnUninstall: true, reconciledBy: "etcd-operator" };
const CLUSTER_COLUMN = column("Cluster", ".spec.clusterName");

export const ETCD_CLUSTERS = defineKind({
  ...SHARED,
  kind: "EtcdCluster",
  description: "An etcd cluster that is kept at a size and a version.",
  spec: clusterSpec,
  status: statusWith({
    clusterID: z.string().describe("etcd's own. Once it is set, the cluster is never started afresh."),
    version: z.string().describe("The lowest version that a voting member runs."),
    size: z.int().describe("How many members vote."),
    healthy: z.int().describe("How many of them serve consistent reads."),
    leader: z.string().describe("The member that leads."),
    selector: z.string().describe("The labels of the members' pods."),
    members: z.array(member).describe("Each member's state."),
  }),
  rules: [unchanged("storage", "ephemeral"), unchanged("tls", "disabled")],
  columns: [
    column("Size", ".spec.size", "integer"),
    column("Members", ".status.size", "integer"),
    column("Healthy", ".status.healthy", "integer"),
    column("Version", ".status.version"),
    column("Leader", ".status.leader"),
    ...STANDARD_COLUMNS,
  ],
  scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size", labelSelectorPath: ".status.selector" },
});

export const ETCD_BACKUPS = defineKind({
  ...SHARED,
  kind: "EtcdBackup",
  description: "Verified snapshots of an EtcdCluster, taken once or on a schedule.",
  spec: backupSpec,
  status: statusWith({
    lastSnapshot: snapshotSchema
      .extend({ time: z.string().describe("When the backup finished.") })
      .describe("The latest that was verified and stored."),
  }),
  columns: [
    CLUSTER_COLUMN,
    column("Schedule", ".spec.schedule"),
    column("Last", ".status.lastSnapshot.time", "date"),
    ...STANDARD_COLUMNS,
  ],
});

export const ETCD_RESTORES = defineKind({
  ...SHARED,
  kind: "EtcdRestore",
  description: "A new EtcdCluster made from a snapshot.",
  spec: restoreSpec,
  status: statusWith({ snapshot: snapshotSchema.describe("The snapshot, once it is verified.") }),
  columns: [CLUSTER_COLUMN, column("Snapshot", ".status.snapshot.path"), ...STANDARD_COLUMNS],
});

export type EtcdCluster = ObjectOf<typeof ETCD_CLUSTERS>;
export type EtcdBackup = ObjectOf<typeof ETCD_BACKUPS>;
export type EtcdRestore = ObjectOf<typeof ETCD_RESTORES>;
export type PodPlacement = z.infer<z.ZodObject<typeof placement>>;
export type EtcdSnapshot = z.infer<typeof snapshotSchema>;
export type SnapshotStore = z.infer<typeof store>;
export const PLACEMENT_FIELDS = Object.keys(placement) as (keyof PodPlacement)[];

import type * as client from "@kubernetes/client-node";
import type { KubeObject } from "./resources.ts";

// Kubernetes's own objects. The types come from its client library, which this file never loads.

/** One of the client's types as the API server sends it, with text for each time. A time that was never set may be null. */
export type AsJson<T> = T extends Date ? string | null : { readonly [Field in keyof T]: AsJson<T[Field]> };

export type Container = AsJson<client.V1Container>;
export type ContainerStatus = AsJson<client.V1ContainerStatus>;
export type LabelSelector = AsJson<client.V1LabelSelector>;
export type PodCondition = AsJson<client.V1PodCondition>;
export type PodSpec = AsJson<client.V1PodSpec>;

export interface Pod extends KubeObject {
  readonly spec: PodSpec;
  readonly status?: AsJson<client.V1PodStatus>;
}

export type Taint = AsJson<client.V1Taint>;
export type NodeCondition = AsJson<client.V1NodeCondition>;

export interface Node extends KubeObject {
  readonly spec?: AsJson<client.V1NodeSpec>;
  readonly status?: AsJson<client.V1NodeStatus>;
}

export interface ApiService extends KubeObject {
  readonly spec: AsJson<client.V1APIServiceSpec>;
  readonly status?: AsJson<client.V1APIServiceStatus>;
}

export interface Deployment extends KubeObject {
  readonly spec: AsJson<client.V1DeploymentSpec>;
  readonly status?: AsJson<client.V1DeploymentStatus>;
}

export interface VolumeClaim extends KubeObject {
  readonly spec: {
    /** Kubernetes fills in its default class, if it has one. */
    readonly storageClassName?: string;
    readonly volumeName?: string;
    readonly resources: { readonly requests: { readonly storage: string } };
  };
  readonly status?: { readonly phase?: string };
}

export type Volume = KubeObject & Pick<AsJson<client.V1PersistentVolume>, "spec">;

export interface StatefulSet extends KubeObject {
  readonly spec: AsJson<client.V1StatefulSetSpec>;
  readonly status?: AsJson<client.V1StatefulSetStatus>;
}

export type ServiceObject = KubeObject & Pick<AsJson<client.V1Service>, "spec" | "status">;

export type ServiceEndpoint = AsJson<client.V1Endpoint>;

export interface EndpointSlice extends KubeObject {
  readonly endpoints: readonly ServiceEndpoint[] | null;
  readonly ports?: AsJson<client.V1EndpointSlice>["ports"];
}

export interface Lease extends KubeObject {
  readonly spec?: AsJson<client.V1LeaseSpec>;
}

export interface Secret extends KubeObject {
  /** The values are in base64. */
  readonly data?: Readonly<Record<string, string>>;
}

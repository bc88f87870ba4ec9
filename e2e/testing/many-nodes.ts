import { LAB_ADDRESS } from "@picket/testkit/cluster";

/** The lab's name server runs beside the API server. This lists it as a cluster's own CoreDNS is listed. */
export const NAME_SERVER_SLICE = {
  apiVersion: "discovery.k8s.io/v1",
  kind: "EndpointSlice",
  metadata: { namespace: "kube-system", name: "kube-dns", labels: { "k8s-app": "kube-dns" } },
  addressType: "IPv4",
  ports: [{ name: "dns", protocol: "UDP", port: 53 }],
  endpoints: [{ addresses: [LAB_ADDRESS] }],
};

/** A patch that keeps Picket's services off the nodes that a test breaks. */
export const ON_FIRST_NODE = {
  target: { kind: "Deployment|StatefulSet" },
  patch: JSON.stringify([
    { op: "add", path: "/spec/template/spec/nodeSelector", value: { "kubernetes.io/hostname": "lab-node-1" } },
  ]),
};

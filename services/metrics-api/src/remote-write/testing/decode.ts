import { prometheus } from "@picket/proto/remote-write";
import snappy from "snappyjs";

/** The samples of a request. `order` has the names of the labels as they were sent. A stale marker's value is "stale". */
export function decodeWrite(body: Uint8Array) {
  return prometheus.WriteRequest.decode(snappy.uncompress(body)).timeseries.map((series) => {
    const labels = series.labels.map((bytes) => prometheus.Label.decode(bytes)).map(({ name, value }) => [name, value]);
    const [bytes] = series.samples;
    const { value, timestampMs } = prometheus.Sample.decode(bytes);
    const isStale = Buffer.from(bytes).toString("hex").startsWith("09020000000000f07f");
    const { __name__: name, ...named } = Object.fromEntries(labels);
    return {
      name,
      labels: named,
      order: labels.map(([label]) => label),
      value: isStale ? "stale" : value,
      timestampMs: Number(timestampMs),
    };
  });
}

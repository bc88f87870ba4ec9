export { defineSeries, type Labels, type Sample, type Series } from "./series.ts";
export {
  formatHeader,
  formatLabels,
  formatSamples,
  formatValue,
  isLabelName,
  isMetricName,
  type MetricType,
} from "./text.ts";

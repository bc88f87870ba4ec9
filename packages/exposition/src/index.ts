export { defineSeries, type Labels, type Sample, type Series, toSeconds } from "./series.ts";
export {
  formatHeader,
  formatLabels,
  formatSamples,
  formatValue,
  formatValues,
  isLabelName,
  isMetricName,
  type MetricType,
  sizeOfLabels,
} from "./text.ts";

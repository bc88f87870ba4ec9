import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { formatTick, formatTime, zoneName } from "../clock.ts";

const HEIGHT = 170;
const AXIS_WIDTH = 76;
const TIME_LABEL_WIDTH = 80;
const LEAST_SPAN_SECONDS = 10;
const TIME_STEPS_SECONDS = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 10_800, 21_600, 86_400, 604_800, 2_419_200];
const ROUND_STEPS = Array.from({ length: 8 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

/** Steps for an axis that is ruled in round multiples of `unit`. */
export const decimalSteps = (unit: number): number[] => ROUND_STEPS.map((step) => step * unit);
export const BYTE_STEPS = Array.from({ length: 40 }, (_, power) => 1024 * 2 ** power);

export interface PlotLine {
  readonly label: string;
  /** The name of a colour in page.css. */
  readonly colour: string;
  readonly values: readonly (number | undefined)[];
  /** Dots with no line between them. */
  readonly isScatter?: boolean;
}

interface Props {
  /** What a screen reader says in place of the plot. */
  readonly label: string;
  readonly times: readonly string[];
  /** The axis runs on to this time, so that silence shows. */
  readonly now: string;
  /** Points further apart than this are not joined. */
  readonly gapMs: number;
  readonly lines: readonly PlotLine[];
  readonly format: (value: number) => string;
  /** The distances at which the axis may be ruled. `format` must be able to show the least. */
  readonly steps: number[];
  /** The axis reaches at least this, so that noise does not look like trouble. */
  readonly leastMax?: number;
}

/** Read at each drawing, so that a change between light and dark needs no new plot. */
const colourOf = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(`--${name}`);

function dataOf({ times, now, gapMs, lines }: Props): uPlot.AlignedData {
  const rows = times.flatMap((time, at) => {
    const ms = Date.parse(time);
    const nextMs = Date.parse(times[at + 1] ?? time);
    return [{ ms, at }, ...(nextMs - ms > gapMs ? [{ ms: ms + 1, at: -1 }] : [])];
  });
  rows.push({ ms: Math.max(Date.parse(now), (rows.at(-1)?.ms ?? 0) + 1), at: -1 });
  return [rows.map(({ ms }) => ms / 1000), ...lines.map(({ values }) => rows.map(({ at }) => values[at] ?? null))];
}

/** Round times where two or more fit. Otherwise any two, since one label gives no scale. */
function timeTicks(from: number, to: number, width: number): number[] {
  const span = to - from;
  const step = TIME_STEPS_SECONDS.find((seconds) => (seconds / span) * width >= TIME_LABEL_WIDTH) ?? span;
  const zoneSeconds = new Date(to * 1000).getTimezoneOffset() * 60;
  const first = Math.ceil((from - zoneSeconds) / step) * step + zoneSeconds;
  const length = Math.floor((to - first) / step) + 1;
  if (length < 2) return [Math.round(from + 0.2 * span), Math.round(from + 0.8 * span)];
  return Array.from({ length }, (_, index) => first + index * step);
}

function timeLabels(ticks: number[]): string[] {
  const [first = 0, second = 0] = ticks;
  return ticks.map((seconds) => formatTick(new Date(seconds * 1000), second - first));
}

function optionsOf({ lines, format, steps, leastMax = 0 }: Props, width: number): uPlot.Options {
  const axis: uPlot.Axis = {
    stroke: colourOf("muted"),
    grid: { stroke: colourOf("rule"), width: 1 },
    ticks: { show: false },
  };
  return {
    width,
    height: HEIGHT,
    cursor: { drag: { x: false }, y: false },
    padding: [10, TIME_LABEL_WIDTH / 3, 0, 0],
    scales: {
      x: { range: (_, min, max) => [Math.min(min, max - LEAST_SPAN_SECONDS), max] },
      y: { range: (_, __, max) => [0, Math.max(leastMax, (max || 0) * 1.1) || 1] },
    },
    axes: [
      {
        ...axis,
        size: 28,
        splits: (plot, _, from, to) => timeTicks(from, to, plot.width - AXIS_WIDTH),
        values: (_, ticks) => timeLabels(ticks),
      },
      { ...axis, size: AXIS_WIDTH, incrs: steps, values: (_, ticks) => ticks.map(format) },
    ],
    series: [
      {
        label: `Time (${zoneName()})`,
        value: (_, seconds) => (seconds === null ? "-" : formatTime(new Date(seconds * 1000))),
      },
      ...lines.map(
        ({ label, colour, isScatter }): uPlot.Series => ({
          label,
          stroke: colourOf(colour),
          width: 2,
          value: (_, value) => (value === null ? "-" : format(value)),
          points: { fill: colourOf(colour), size: isScatter ? 8 : 4, ...(isScatter && { show: true }) },
          ...(isScatter && { paths: () => null }),
        }),
      ),
    ],
  };
}

export function Plot(props: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  useEffect(() => {
    const element = box.current as HTMLElement;
    const made = new uPlot(optionsOf(props, element.clientWidth), dataOf(props), element);
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    plot.current = made;
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, []);
  useEffect(() => plot.current?.setData(dataOf(props)));
  return <div class="plot" ref={box} role="img" aria-label={props.label} />;
}

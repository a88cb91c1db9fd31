/** A chart of lines. */

import "uplot/dist/uPlot.min.css";

import { useEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";

export interface Line {
  label: string;
  /** Its place among the page's eight colours. */
  colour: number;
  values: (number | null)[];
}

interface Props {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  across: { label: string; values: number[]; range?: [number, number] };
  lines: Line[];
  isLogarithmic?: boolean;
  height?: number;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function options({ across, lines, isLogarithmic, height = 200 }: Props, width: number): uPlot.Options {
  const axis: uPlot.Axis = {
    stroke: () => colour("soft"),
    grid: { stroke: () => colour("rule"), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick: number | null) => (tick === null ? "" : compact.format(tick))),
  };
  const series = lines.map(({ label, colour: index }) => {
    return { label, stroke: () => colour(`c${index % 8}`), width: 2, points: { show: false } };
  });
  return {
    width,
    height,
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- uPlot's enums are only types
    scales: { x: { time: false, range: across.range }, y: { distr: isLogarithmic ? 3 : 1 } },
    axes: [{ ...axis, size: 28 }, axis],
    cursor: { y: false, drag: { x: false } },
    legend: { show: false },
    series: [{ label: across.label }, ...series],
  };
}

function data({ across, lines, isLogarithmic }: Props): uPlot.AlignedData {
  const drawable = (value: number | null) => (isLogarithmic && value !== null && value <= 0 ? null : value);
  return [across.values, ...lines.map((line) => line.values.map(drawable))];
}

export function Chart(props: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const [width, setWidth] = useState(0);
  const shape = JSON.stringify([props.lines.map((line) => line.colour), props.across.range, props.isLogarithmic]);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    const theme = matchMedia("(prefers-color-scheme: dark)");
    theme.onchange = () => plot.current?.redraw();
    return () => {
      observer.disconnect();
      theme.onchange = null;
    };
  }, []);
  useEffect(() => {
    if (!frame.current || width === 0) return;
    const made = new uPlot(options(props, width), data(props), frame.current);
    plot.current = made;
    return () => made.destroy();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `shape` stands for all but the data
  }, [shape, width]);
  useEffect(() => plot.current?.setData(data(props)), [props]);

  return (
    <figure class="chart">
      <div ref={frame} role="img" aria-label={props.label} style={{ height: `${props.height ?? 200}px` }} />
      <figcaption class="legend">
        {props.lines.map((line, index) => (
          <span key={index} class={`key c${line.colour % 8}`}>
            {line.label}
          </span>
        ))}
        <span class="across">{props.across.label} →</span>
      </figcaption>
    </figure>
  );
}

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Atlas } from "../protocol";
import { asTree, type Graph, type Layout } from "./layout";

/** Past either of these, layers take too long and are too tangled to read, and the map is a tree. */
const MOST_LAYERED = 250;
const PATIENCE = 2500;

/** The last atlas that has been laid out. It is laid out again only when its places or ways are others. */
export function useLayout(atlas: Atlas): [Atlas, Layout] {
  const shape = useMemo(() => {
    const start = atlas.places.findIndex((place) => place.isStart);
    return JSON.stringify({ count: atlas.places.length, start, ways: atlas.ways.map(({ from, to }) => [from, to]) });
  }, [atlas]);
  const [laid, setLaid] = useState<{ shape: string; layout: Layout }>();
  const tooSlowFrom = useRef(MOST_LAYERED);
  const shown = useRef<[Atlas, Layout]>([
    { places: [], ways: [] },
    { places: [], ways: [] },
  ]);
  useEffect(() => {
    const graph: Graph = JSON.parse(shape);
    const simply = () => setLaid({ shape, layout: asTree(graph) });
    if (graph.count === 0 || graph.count >= tooSlowFrom.current) return simply();
    const worker = new Worker("/layout.js");
    const timer = setTimeout(() => {
      tooSlowFrom.current = graph.count * 0.9;
      stop();
      simply();
    }, PATIENCE);
    const stop = () => {
      clearTimeout(timer);
      worker.terminate();
    };
    worker.onerror = simply;
    worker.onmessage = ({ data }) => {
      stop();
      setLaid({ shape, layout: data });
    };
    worker.postMessage(graph);
    return stop;
  }, [shape]);
  if (laid?.shape === shape) shown.current = [atlas, laid.layout];
  return shown.current;
}

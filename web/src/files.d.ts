// What bundle.js can import beside code.

declare module "*.css";

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.rps" {
  const text: string;
  export default text;
}

/** The bundled text of engine/worker.ts. */
declare const WORKER_SOURCE: string;

/** The name and the text of each file of examples/server. */
declare const EXAMPLE_SERVER: [string, string][];

import { startEngine } from "../engine";

/** The full engine, compressed, in base64. The build fills it in. */
declare const PACKED_ENGINE: string;

export const packedEngine: string = PACKED_ENGINE;

let started: Promise<void> | undefined;

/** Starts the engine the first time that it is needed, since `Carder` alone has no use for it. */
export function engineReady(): Promise<void> {
  started ??= startEngine(packedEngine);
  return started;
}

export function randomSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 2 ** 53));
}

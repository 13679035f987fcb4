// Calls the server's HTTP API, which crates/multiplayer/src/openapi.json describes.

import { t } from "#messages/lobby";
import type { NewTableReply, NewTableRequest, NewToken, SeatChange } from "../generated/lobby";
import type { Frame } from "./connection";

/** If the server refuses, this throws an error with the server's message. */
export async function request<Reply>(method: string, path: string, body?: unknown, token?: string): Promise<Reply> {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.ok && reply) return reply;
  throw new Error(reply?.error || t("lobby-unreachable"));
}

export const makeTable = (setUp: NewTableRequest) => request<NewTableReply>("POST", "/api/tables", setUp);

export const changeSeat = (table: string, seat: number, change: SeatChange, token?: string) =>
  request("PATCH", `/api/tables/${table}/seats/${seat}`, change, token);

export const replaceToken = (table: string, seat: number, hostToken?: string) =>
  request<NewToken>("POST", `/api/tables/${table}/seats/${seat}/token`, undefined, hostToken);

export const lookAt = (table: string) => request<Frame>("GET", `/api/tables/${table}`);

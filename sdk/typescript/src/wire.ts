// The API's types. `npm run generate` makes openapi.ts from Docket's OpenAPI document.
import type { components, paths } from "./openapi.js";

type Schemas = components["schemas"];

/** An entry as it stands. A number in it that a double cannot hold is a LosslessNumber. */
export type EntryRecord = Schemas["EntryRecord"];
export type Concern = Schemas["Concern"];
export type RecordPage = Schemas["RecordPage"];
export type Filters = Omit<NonNullable<paths["/v1/entries"]["get"]["parameters"]["query"]>, "cursor" | "view">;
export type Filing = Schemas["Filing"];
export type FileRequest = Schemas["FileRequest"];
export type Message = Schemas["Message"];
export type Problem = Schemas["Problem"];
export type Report = Schemas["ReportRequest"];
export type SocketTicket = Schemas["SocketTicket"];
export type Webhook = Schemas["Webhook"];

export type Args = Record<string, unknown>;

/** The key in an entry's metadata under which an adapter notes a call that can pause. */
export const pauseNote = "docket";

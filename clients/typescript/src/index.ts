export type { Allowed, Decision, Effect, Reason, Stopped } from "./decision.js";
export { explain, RefusedError } from "./decision.js";
export type { Answerer, Options } from "./employee.js";
export { Employee } from "./employee.js";
export type { Charge, Cost, Request, Reservation, Review, Usage } from "./request.js";

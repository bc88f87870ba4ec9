export { type Address, formatAddress, isLoopback, listen, parseAddress } from "./address.ts";
export { PackedText } from "./gzip.ts";
export { createLogger, type Logger } from "./log.ts";
export { HttpError, type MetricsText, sendJson, sendMetrics, sendText } from "./replies.ts";
export { type RouteHandler, Router } from "./router.ts";
export { closeServer, runService, type Service, type ServiceOptions } from "./service.ts";

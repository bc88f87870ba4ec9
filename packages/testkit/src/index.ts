export { tempDir, writeTemp } from "./files.ts";
export { type HttpTarget, serve, startHttpTarget } from "./http.ts";
export { background, cleanUp } from "./lifetime.ts";
export { type LogLine, type TestLog, testLog } from "./log.ts";
export { type ParsedSample, parseMetrics, scrape, select, valueIn } from "./metrics.ts";
export { openBus, startNats, startNatsCluster, type TestNats } from "./nats.ts";
export { PICKET, type PicketProcess, ROOT, runPicket, startPicket } from "./picket.ts";
export { freePort } from "./ports.ts";

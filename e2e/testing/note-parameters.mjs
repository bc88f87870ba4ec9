// Loaded into a Picket process with --import. It writes "PATH NAME" to the file PARAMETERS_FILE for each query
// parameter that a route of the JSON API looks at, so that a test can compare them with the OpenAPI description.
import { appendFileSync } from "node:fs";

const paths = new WeakMap();
const noted = new Set();

const searchParams = Object.getOwnPropertyDescriptor(URL.prototype, "searchParams").get;
Object.defineProperty(URL.prototype, "searchParams", {
  get() {
    const query = searchParams.call(this);
    if (this.pathname.startsWith("/api/v1/")) paths.set(query, this.pathname);
    return query;
  },
});

for (const method of ["get", "getAll", "has"]) {
  const read = URLSearchParams.prototype[method];
  URLSearchParams.prototype[method] = function (name, ...rest) {
    const line = `${paths.get(this)} ${name}\n`;
    if (paths.has(this) && !noted.has(line)) appendFileSync(process.env.PARAMETERS_FILE, line);
    noted.add(line);
    return read.call(this, name, ...rest);
  };
}

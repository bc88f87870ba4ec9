// The image's launcher runs this with the command's first argument, and starts Node with the flags that it prints.
import { totalmem } from "node:os";
import { flagsInContainer } from "./node-flags.ts";

const [first = "-"] = process.argv.slice(2);
// With a flag first, the image stands in for blackbox_exporter.
const service = first.startsWith("-") ? "prober" : first;
// Without a limit this is 0, undefined or a huge number, by the versions of Node and of the cgroups.
const limitBytes = process.constrainedMemory();
const isLimited = limitBytes > 0 && limitBytes < totalmem();
const flags = flagsInContainer(service, isLimited ? limitBytes : undefined, process.env.USERS_NODE_OPTIONS);
process.stdout.write(flags.join(" "));

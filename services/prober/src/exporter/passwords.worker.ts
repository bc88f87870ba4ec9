import { compareSync } from "bcryptjs";
import { serveJobs } from "../probe/threads.ts";

serveJobs(({ password, hash }: { password: string; hash: string }) => compareSync(password, hash));

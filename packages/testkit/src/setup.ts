import { afterAll } from "vitest";
import { cleanUpFile } from "./lifetime.ts";

afterAll(cleanUpFile, 240_000);

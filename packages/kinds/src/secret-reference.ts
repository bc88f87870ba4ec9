import { fields } from "@picket/documents";
import * as z from "zod";

/** Picket reads only the Secrets that have this label, with the value "true". */
export const USABLE_LABEL = "picket.dev/usable";

/** Both go into the commands that messages suggest, so they hold nothing that a shell would act on. */
const secretName = z
  .string()
  .max(253)
  .regex(/^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/, "must be the name of a Secret in this namespace");
const secretKey = z
  .string()
  .max(253)
  .regex(/^[-._a-zA-Z0-9]+$/, 'must be a key of the Secret, made of letters, digits, "-", "_" and "."');

/** One value of a Secret in the namespace of the object that names it. */
export const secretReference = fields.object({
  name: secretName.describe(`A Secret of this namespace with the label ${USABLE_LABEL}=true.`),
  key: secretKey.describe("The key in it."),
});
export type SecretReference = z.output<typeof secretReference>;

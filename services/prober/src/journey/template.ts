/** `${name}` stands for a value, and `$${` for the two characters `${`. */
const PLACEHOLDER = /\$\$\{|\$\{([^{}]*)\}/g;

export const VALUE_NAME = /^[A-Za-z_][\w-]{0,62}$/;

/** Makes a value safe for the place where it goes, so that it stays one value. */
export type Escape = (value: string) => string;

export const asItIs: Escape = (value) => value;
export const inUrl: Escape = (value) => encodeURIComponent(value.toWellFormed());
const inJson: Escape = (value) => JSON.stringify(value).slice(1, -1);
const inXml: Escape = (value) => value.replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function isTemplate(text: string): boolean {
  return text.includes("${");
}

export function namesIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []);
}

/** Every name in the template must have a value. */
export function fill(template: string, values: ReadonlyMap<string, string>, escapeValue: Escape): string {
  return template.replace(PLACEHOLDER, (_, name?: string) =>
    name === undefined ? "${" : escapeValue(values.get(name) as string),
  );
}

/** Goes by the Content-Type, and without one by how the body begins. */
export function escapeForBody(template: string, contentType = ""): Escape {
  if (/json/i.test(contentType)) return inJson;
  if (/x-www-form-urlencoded/i.test(contentType)) return inUrl;
  if (/xml|html/i.test(contentType)) return inXml;
  return contentType === "" && /^\s*[{[]/.test(template) ? inJson : asItIs;
}

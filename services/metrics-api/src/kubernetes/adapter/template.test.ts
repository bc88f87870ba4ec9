import { expect, test } from "vitest";
import { compileTemplate } from "./template.ts";

const fill = (source) =>
  compileTemplate(source)({
    Series: "up",
    Empty: "",
    List: ["a", "b"],
    Values: new Map(Object.entries({ topic: "t", namespace: "shop", group: "g" })),
  });

test.each([
  ["sum(<<.Series>>{}) > 1 < 2", "sum(up{}) > 1 < 2"],
  ["a \n<<- .Series ->>\n b << .Series >> <</* a >> note */>>", "aupb up "],
  ['<<index .Values "topic">>,<<index .Values `none`>>,<<.Values.group>>,<<index .List 1>>', "t,,g,b"],
  ['<< range $k, $v :=.Values >><< if ne $k "namespace" >><<$k>>="<<$v>>",<<end>><< end >>', 'group="g",topic="t",'],
  ["<<range $i, $v := .List>><<if $i>>,<<end>><<$v>><<end>>", "a,b"],
  ["<<range .List>><<.>><<$.Series>> <<end>><<.List>>", "aup bup [a b]"],
  ['<<$s := "">><<range $v := .List>><<$s = print $s $v>><<end>><<$s>>', "ab"],
  ['<<if .Empty>>1<<else if eq .Series "x" "up">>2<<else>>3<<end>>', "2"],
  ["<<with .Values.none>>x<<else>>y<<end>><<with .Values.topic>><<.>><<end>>", "yt"],
  ["<<if and (gt (len .List) 1) (not .Empty)>>yes<<end>> <<or .Empty .Series>>", "yes up"],
  ['<<.Series | printf "%s=%q >> 100%%" "name">>', 'name="up" >> 100%'],
])("%j fills in as in Go", (source, expected) => {
  expect(fill(source)).toBe(expected);
});

test.each([
  ["<<.series>>", 'no field "series"; did you mean "Series"?'],
  ["<<.constructor>>", 'no field "constructor"'],
  ["<<Series>>", "a field starts with a dot"],
  ["<<.Series>{}", 'is a ">>" missing?'],
  ["<<if .Series>>x", "<<if>> has no <<end>>"],
  ["x<<end>>", "<<end>> has no <<if>>"],
  ["<<$x>>", "no variable $x"],
  ["<<(.Series>>", 'has no ")"'],
  ["<<.Series .List>>", "only a function takes arguments"],
  ["<<range .Series>><<end>>", "not a list or a map"],
  [`<<${"(".repeat(5000)}>>`, "nested more than"],
])("mistake %# is refused with its cause", (source, message) => {
  expect(() => fill(source)).toThrow(message);
});

import { parseIp } from "@picket/addresses/ip";
import { compilePattern } from "@picket/go/patterns";
import { SecretValue } from "@picket/service/secret";
import packet from "dns-packet";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeReply, encodeQuery } from "./dns/message.ts";
import { decodeStatus } from "./grpc/health.ts";
import { ChunkReader } from "./http/chunks.ts";
import { parseHttpDate } from "./http/dates.ts";
import { HeadReader } from "./http/head.ts";
import { chooseProxy } from "./http/proxy-choice.ts";
import { parseTarget, resolveLocation } from "./http/url.ts";
import { decodeEchoReply, encodeEcho } from "./icmp/packet.ts";
import { parseSize } from "./modules/http-schema.ts";
import { parseHosts, parseResolvConf } from "./net/resolver-files.ts";
import { Failure } from "./probe/failure.ts";

const holds = (...args) => fc.assert(fc.property(...args), { seed: 7, numRuns: 400 });
const bytes = fc.uint8Array({ maxLength: 80 }).map((array) => Buffer.from(array));
/** `sample` with a few bytes changed, and perhaps cut short. */
const damaged = (sample) =>
  fc
    .tuple(fc.array(fc.tuple(fc.nat(sample.length - 1), fc.nat(255)), { maxLength: 6 }), fc.nat(sample.length * 3))
    .map(([edits, length]) => {
      const copy = Buffer.from(sample);
      for (const [at, value] of edits) copy[at] = value;
      return copy.subarray(0, length);
    });
const throwsOnlyFailures = (parse) => (input) => {
  let thrown = new Failure("protocol_error", "");
  try {
    parse(input);
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(Failure);
};

describe("DNS messages", () => {
  const name = fc
    .array(fc.stringMatching(/^[a-z\d-]{1,20}$/), { minLength: 1, maxLength: 6 })
    .map((labels) => labels.join("."));

  test("agree with another implementation", () => {
    holds(name, fc.nat(), fc.ipV4(), (host, ttl, address) => {
      const query = packet.decode(encodeQuery({ name: host, type: 1, class: 1, recursionDesired: true }));
      expect(query).toMatchObject({ flag_rd: true, questions: [{ name: host, type: "A", class: "IN" }] });
      const { answer } = decodeReply(
        packet.encode({ ...query, type: "response", answers: [{ name: host, type: "A", ttl, data: address }] }),
      );
      expect(answer[0].text).toBe(`${host}.\t${ttl}\tIN\tA\t${address}`);
    });
  });

  test("follow pointers, and refuse a loop of them", () => {
    const withName = (hex) =>
      Buffer.from(
        `000080000001000100000000 016100 00020001 ${hex} 0002 0001 00000001 0004 0162c00c`.replaceAll(" ", ""),
        "hex",
      );
    expect(decodeReply(withName("c00c")).answer[0].text).toBe("a.\t1\tIN\tNS\tb.a.");
    expect(() => decodeReply(withName("c013"))).toThrow(
      expect.objectContaining({ detail: expect.stringContaining("loop") }),
    );
  });

  test("survive any data in any type of record, and any damage", () => {
    const reply = (type, data) => packet.encode({ answers: [{ name: "a.test", type: `UNKNOWN_${type}`, data }] });
    holds(
      fc.tuple(fc.oneof(fc.integer({ min: 1, max: 66 }), fc.constantFrom(256, 257)), bytes),
      throwsOnlyFailures((args) => decodeReply(reply(...args))),
    );
    holds(damaged(reply(15, Buffer.from("000a016dc00c", "hex"))), throwsOnlyFailures(decodeReply));
    holds(
      fc.string({ unit: "binary" }),
      throwsOnlyFailures((text) => encodeQuery({ name: text, type: 1, class: 1 })),
    );
  });
});

describe("HTTP heads", () => {
  const response = Buffer.from(
    "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.0 404 No\nA: 1 \r\n\tmore\r\nContent-Length: 4\r\n\r\nbody",
  );

  test("read the same however they are split", () => {
    holds(fc.integer({ min: 1, max: response.length }), (size) => {
      const reader = new HeadReader("GET");
      let found;
      let at = 0;
      for (; !found; at += size) found = reader.push(response.subarray(at, at + size));
      expect(found.head).toMatchObject({
        version: "HTTP/1.0",
        status: 404,
        contentLength: 4,
        headers: [
          ["a", "1 more"],
          ["content-length", "4"],
        ],
      });
      expect(`${found.rest}${response.subarray(at)}`).toBe("body");
    });
  });

  test("may have thousands of lines, but not tens of thousands", () => {
    const read = (count) =>
      new HeadReader("GET").push(Buffer.from(`HTTP/1.1 200 OK\r\n${"X: y\r\n".repeat(count)}\r\n`));
    expect(read(4900).head.headers).toHaveLength(4900);
    expect(() => read(5100)).toThrow(expect.objectContaining({ detail: expect.stringContaining("5000 lines") }));
  });

  test("survive any damage", () =>
    holds(
      damaged(response),
      throwsOnlyFailures((input) => new HeadReader("GET").push(input)),
    ));

  test("dates are read back", () => {
    holds(
      fc.nat(2 ** 31),
      (seconds) => void expect(parseHttpDate(new Date(seconds * 1000).toUTCString())).toBe(seconds),
    );
    expect(["1", "Mon, 31 Feb 2020 00:00:00 GMT"].map(parseHttpDate)).toEqual([undefined, undefined]);
  });
});

describe("chunked bodies", () => {
  const sizeEnd = fc.constantFrom("\r\n", " \r\n", "\t \r\n", "; a=b\r\n", ';a="b c"\r\n', "\n");
  const chunks = fc.array(
    fc.tuple(
      bytes.filter(({ length }) => length > 0),
      sizeEnd,
    ),
    { maxLength: 5 },
  );
  const trailers = fc.constantFrom("", "Content-Length: 2\r\n", "A: b\r\n c\r\nD:\r\n");

  test("read the same however they are framed and split, and end with their last byte", () => {
    holds(chunks, trailers, fc.integer({ min: 1, max: 200 }), (parts, trailer, size) => {
      const framed = parts.map(([data, end]) => `${data.length.toString(16)}${end}${data.toString("latin1")}\r\n`);
      const wire = Buffer.from(`${framed.join("")}0\r\n${trailer}\r\n`, "latin1");
      const reader = new ChunkReader();
      const pieces = [];
      for (let at = 0; at < wire.length; at += size) {
        expect(reader.done).toBe(false);
        pieces.push(...reader.push(wire.subarray(at, at + size)));
      }
      expect(reader.done).toBe(true);
      expect(Buffer.concat(pieces).toString("hex")).toBe(parts.map(([data]) => data.toString("hex")).join(""));
    });
  });

  test("survive any damage, and refuse endless framing", () => {
    const read = (input) => [...new ChunkReader().push(Buffer.from(input))];
    holds(damaged(Buffer.from("2;a\r\nok\r\n0\r\nA: b\r\n\r\n")), throwsOnlyFailures(read));
    for (const endless of [`1;${"a".repeat(5000)}`, `0\r\n${"A: b\r\n".repeat(1000)}`])
      expect(() => read(endless)).toThrow(expect.objectContaining({ reason: "protocol_error" }));
  });
});

test("each byte that is not UTF-8 is one character, and can be had back", () => {
  holds(bytes, fc.string({ unit: "binary" }), (noise, text) => {
    const input = Buffer.concat([noise, Buffer.from(text)]);
    expect(compilePattern("(?s).*").exec(input).groups[0]).toBe(input.toString("latin1"));
  });
  const counts = { e4b8: 2, c080: 2, eda080: 3, f4908080: 4, f8888080: 4 };
  for (const [hex, count] of Object.entries(counts))
    expect(compilePattern(`^\\x{FFFD}{${count}}$`).test(Buffer.from(hex, "hex")), hex).toBe(true);
});

describe("URLs", () => {
  const messy = fc
    .array(fc.constantFrom(..."ab1.:/@[]%?#\\ \n\ré", "http://", "::1", "%41", ".."))
    .map((parts) => parts.join(""));

  test("never put a control character on the wire, or throw anything but a failure", () => {
    const check = throwsOnlyFailures(([target, location]) => {
      const first = parseTarget(target);
      for (const url of [first, resolveLocation(first, location).url])
        expect(url.authority + url.path).toMatch(/^[ -~\x80-\xff]*$/);
    });
    holds(fc.tuple(messy, messy), check);
  });

  test("a Location's host may be an address in another form, and must be there", () => {
    const follow = (location) => resolveLocation(parseTarget("a.test"), location).url.host;
    expect(["http://0x7f000002:81", "//127.1", "//[::1]/"].map(follow)).toEqual(["127.0.0.2", "127.0.0.1", "::1"]);
    for (const location of ["http:/a", "http:///a", "//", "a.test:80/a", "/%zz"])
      expect(() => follow(location), location).toThrow(expect.objectContaining({ reason: "redirect" }));
  });

  test.for([
    ["a.test", { host: "a.test", port: "80", authority: "a.test", path: "/" }],
    ["https://[fe80::1%25lo]:8/a/../b?c d#e", { host: "fe80::1%lo", authority: "[fe80::1]:8", path: "/a/../b?c d" }],
    ["http://a@b:c@bücher.test:", { userinfo: "a@b:c", authority: "xn--bcher-kva.test", port: "80" }],
  ])("%s", ([target, url]) => expect(parseTarget(target)).toMatchObject(url));

  test.for([
    ["a.test", "a.test", false],
    ["a.test", "x.a.test", false],
    ["a.test", "xa.test", true],
    [".a.test", "a.test", true],
    ["*.a.test", "x.a.test", false],
    ["b, a.test:81", "a.test", true],
    ["10.0.0.0/8", "a.test", false],
    ["*", "a.test", false],
  ])("with no_proxy %j, %s uses the proxy: %s", ([no_proxy, target, proxied]) => {
    expect(
      Boolean(
        chooseProxy({ proxy_url: new SecretValue("p.test"), no_proxy }, {}, parseTarget(target), parseIp("10.0.0.1")),
      ),
    ).toBe(proxied);
  });
});

test("an echo is known by its payload once its type is turned round, and not before", () => {
  holds(fc.nat(0xffff), fc.nat(0xffff), bytes, (id, sequence, payload) => {
    const request = encodeEcho(4, id, sequence, payload);
    expect(decodeEchoReply(4, request, payload)).toBeUndefined();
    expect(decodeEchoReply(4, request.fill(0, 0, 1), payload)).toEqual({ id, sequence });
    expect(decodeEchoReply(4, request.subarray(0, -1), payload)).toBeUndefined();
  });
});

test("gRPC replies and resolver files survive anything", () => {
  holds(
    damaged(Buffer.from("000000000512017808 01".replace(" ", ""), "hex")),
    (body) => void expect(() => decodeStatus(body)).not.toThrow(),
  );
  holds(
    fc.string({
      unit: fc.constantFrom("\n", " ", "#", "::", "1.2.3.4", "%", "nameserver", "options", "ndots:", "search"),
    }),
    (text) => {
      expect(parseResolvConf(text).servers.length).toBeGreaterThan(0);
      expect([...parseHosts(text).values()]).not.toContainEqual([]);
    },
  );
});

test("sizes need a unit, and a kilobyte is 1024 bytes", () => {
  expect(["0", "5B", "1KB", "1.5KiB", "1MB1B", "-1B"].map(parseSize)).toEqual([0, 5, 1024, 1536, 2 ** 20 + 1, 0]);
  expect(["", "1024", "1kB", "1M", "1 KB"].map(parseSize)).toEqual(new Array(5).fill(undefined));
});

import { type ChainCase, EXPIRED, line, pinned, times, UNREADABLE, UNTRUSTED, WRONG_NAME } from "./chain-scene.ts";
import { constraintCases, hostCases } from "./name-cases.ts";
import {
  ANY_POLICY,
  caOf,
  commonName,
  der,
  ext,
  extension,
  type Issued,
  issue,
  keys,
  leafOf,
  type Oddities,
  oid,
  PURPOSE,
  reissue,
  sequence,
  USAGE,
} from "./odd-certificates.ts";

function pathCases(): ChainCase[] {
  const root = caOf(undefined, [], { until: 80 });
  const issuer = caOf(root, [], { until: 70 });
  const leaf = leafOf(issuer);
  const upper = caOf(root);
  const lower = caOf(upper);
  const namesake = caOf(undefined, [], { name: root.name });
  const oldRoot = caOf(undefined, [], { until: 2 });
  const deadRoot = caOf(undefined, [], { until: -1 });
  const stale = reissue(issuer, root, { until: -1 });
  const cross = reissue(root, oldRoot, { until: 9 });
  const identified = (id: string) => caOf(undefined, [ext.keyId(id)], { name: "Shared" });
  const family = times(120, (index) => identified(`${index}`));
  const rolled = caOf(root, [], { name: root.name });
  const loop = [reissue(issuer, upper), reissue(upper, issuer)];
  const forClients = reissue(issuer, root, { extensions: [ext.ca(), ext.purposes(PURPOSE.client)] });
  const under = (trusted: Issued[], ...sent: Issued[]) => ({ sent, trusted });
  return [
    ["a plain chain", "ok", under([root], leaf, issuer)],
    ["no intermediate", UNTRUSTED, under([root], leaf)],
    ["another root", UNTRUSTED, under([oldRoot], leaf, issuer, root)],
    ["a root of the same name", UNTRUSTED, under([namesake], leaf, issuer, root)],
    ["a leaf with its CA's subject", "ok", under([root], leafOf(root, [], { name: root.name }))],
    ["a self-signed leaf with its CA's subject", UNTRUSTED, under([root], leafOf(undefined, [], { name: root.name }))],
    ["a leaf with its intermediate's subject", "ok", under([root], leafOf(issuer, [], { name: issuer.name }), issuer)],
    [
      "a leaf with its CA's subject and key",
      "ok",
      under([root], leafOf(root, [], { name: root.name, pair: root.pair })),
    ],
    ["the second of two CAs of one name", "ok", under([namesake, root], leafOf(root))],
    [
      "the second of two intermediates of one name",
      "ok",
      under([root], leaf, caOf(root, [], { name: issuer.name }), issuer),
    ],
    ["a CA's new key under its old one", "ok", under([root], leafOf(rolled), rolled)],
    ["the last of 120 CAs of one name, by key id", "ok", under(family, leafOf(family[119], [ext.issuerKeyId("119")]))],
    ["the last of 120 CAs of one name, with no key id", UNTRUSTED, under(family, leafOf(family[119]))],
    ["a key id that is not the CA's", "ok", under([family[0]], leafOf(family[0], [ext.issuerKeyId("other")]))],
    [
      "an issuer's serial number that is not the CA's",
      "ok",
      line([ext.keyId("a")], [ext.issuerKeyId("a", der(0x82, [9]))]),
    ],
    [
      "an issuer's name in another string type",
      UNTRUSTED,
      line({ name: "Root" }, { issuerName: commonName("Root", 0x13) }),
    ],
    ["an issuer's name in another case", UNTRUSTED, line({ name: "Root" }, { issuerName: commonName("ROOT") })],
    ["empty subjects", "ok", line({ name: sequence() }, { name: sequence() })],
    ["a chain out of order", "ok", under([root], leafOf(lower), root, upper, lower)],
    ["repeats", "ok", under([root], leaf, leaf, issuer, issuer)],
    ["30 strangers before the intermediate", "ok", under([root], leaf, ...times(30, () => caOf()), issuer)],
    ["an expired stranger", "ok", under([root], leaf, deadRoot, issuer)],
    ["an expired intermediate", EXPIRED, under([root], leaf, stale)],
    ["an expired intermediate before its renewal", "ok", under([root], leaf, stale, issuer)],
    ["an expired intermediate beside the root", "ok", under([stale, root], leaf, issuer)],
    ["an expired intermediate whose renewal is trusted", "ok", under([issuer], leaf, stale)],
    ["an expired root", EXPIRED, line({ until: -1 }, [])],
    ["an expired root beside its renewal", "ok", under([reissue(root, undefined, { until: -1 }), root], leaf, issuer)],
    ["an intermediate that is not yet valid", "certificate_not_yet_valid", line([], { from: 1 }, [])],
    ["a cross-sign to the only root", "ok", under([oldRoot], leaf, issuer, cross)],
    ["a cross-sign, with both roots", "ok", under([oldRoot, root], leaf, issuer, cross)],
    ["a cross-sign after the self-signed root", "ok", under([oldRoot], leaf, issuer, root, cross)],
    ["a cross-sign to an expired root", "ok", under([deadRoot, root], leaf, issuer, reissue(root, deadRoot))],
    ["a dead end before the way", "ok", under([root], leaf, reissue(issuer, oldRoot), oldRoot, issuer)],
    ["a longer-lived path that is only for clients", "ok", under([root], leaf, forClients, issuer)],
    ["a loop", UNTRUSTED, under([root], leaf, ...loop)],
    ["a loop with a way out", "ok", under([root], leaf, ...loop, upper)],
    ["40 intermediates", "ok", line(...times(42, () => []))],
    ["105 intermediates", UNTRUSTED, line(...times(107, () => []))],
    ["a pinned leaf of an unknown CA", "ok", pinned(leaf)],
    ["a pinned leaf that has expired", EXPIRED, pinned(leafOf(undefined, [], { until: -1 }))],
    ["a pinned leaf signed with SHA-1", "ok", pinned(leafOf(undefined, [], { hash: "sha1" }))],
    ["a pinned leaf for clients", UNTRUSTED, pinned(leafOf(undefined, [ext.purposes(PURPOSE.client)]))],
    [
      "a pinned leaf that only signs certificates",
      "ok",
      pinned(leafOf(undefined, [ext.usage(USAGE.signCertificates | USAGE.signCrls)])),
    ],
    [
      "a reissue of a pinned leaf",
      UNTRUSTED,
      under([leaf], leafOf(undefined, [], { name: leaf.name, pair: leaf.pair })),
    ],
    ["a leaf issued by a leaf", UNTRUSTED, under([root], leafOf(leaf), leaf, issuer)],
  ];
}

function extensionCases(): ChainCase[] {
  const unknown = (critical: boolean) => extension("1.2.3.4", der(5), critical);
  const only = (...extensions: Buffer[]) => ({ extensions });
  const signOnly = ext.usage(USAGE.sign);
  return [
    ["a version 1 root", "ok", line({ version: 1, extensions: [] }, [])],
    ["a version 1 intermediate", UNTRUSTED, line([], { version: 1, extensions: [] }, [])],
    ["a version 1 leaf", WRONG_NAME, line([], { version: 1 })],
    ["a root with no basic constraints", UNTRUSTED, line(only(ext.usage(USAGE.signCertificates)), [])],
    ["a root that is no CA", UNTRUSTED, line(only(ext.notCa()), [])],
    ["an intermediate that is no CA", UNTRUSTED, line([], only(ext.notCa()), [])],
    ["a leaf that is a CA", "ok", line([], [ext.ca(0)])],
    ["a root that may not sign certificates", UNTRUSTED, line([signOnly], [])],
    ["an intermediate that may not sign certificates", UNTRUSTED, line([], [signOnly], [])],
    ["an intermediate with an empty key usage", "ok", line([], [ext.usage(0)], [])],
    ["a leaf that only enciphers data", "ok", line([], [ext.usage(USAGE.encipherData)])],
    ["a path length that is met", "ok", line(only(ext.ca(1)), only(ext.ca(0)), [])],
    ["a root's path length", UNTRUSTED, line(only(ext.ca(0)), [], [])],
    ["an intermediate's path length", UNTRUSTED, line([], only(ext.ca(0)), [], [])],
    ["a path length that counts a new key", UNTRUSTED, line({ name: "A", ...only(ext.ca(0)) }, { name: "A" }, [])],
    ["a negative path length", UNREADABLE, line([], only(ext.ca(255)), [])],
    ["a leaf for any purpose", "ok", line([], [ext.purposes(PURPOSE.any)])],
    ["a leaf with an empty list of purposes", "ok", line([], [ext.purposes()])],
    ["a leaf for clients", UNTRUSTED, line([], [ext.purposes(PURPOSE.client)])],
    ["a leaf for server-gated crypto", UNTRUSTED, line([], [ext.purposes("2.16.840.1.113730.4.1")])],
    ["an intermediate for any purpose", "ok", line([], [ext.purposes(PURPOSE.any)], [ext.purposes(PURPOSE.server)])],
    [
      "an intermediate for clients",
      UNTRUSTED,
      line([], [ext.purposes(PURPOSE.client)], [ext.purposes(PURPOSE.server)]),
    ],
    ["a root for clients", UNTRUSTED, line([ext.purposes(PURPOSE.client)], [])],
    ["Netscape's type for clients", "ok", line([], [extension("2.16.840.1.113730.1.1", der(3, [7, 0x80]))])],
    ["Netscape's type, critical", UNTRUSTED, line([], [extension("2.16.840.1.113730.1.1", der(3, [6, 0x40]), true)])],
    ["an unknown extension", "ok", line([unknown(false)], [unknown(false)])],
    ["an unknown critical extension on the leaf", UNTRUSTED, line([], [unknown(true)])],
    ["an unknown critical extension on the root", UNTRUSTED, line([unknown(true)], [])],
    ["an extension twice", UNREADABLE, line([], [unknown(false), unknown(false)])],
    ["an extension named by a UUID", UNREADABLE, line([], [extension(`2.25.${2n ** 100n}`, der(5))])],
    ["a critical key id", UNREADABLE, line([], [extension("2.5.29.14", der(4, "a"), true)])],
    [
      "critical revocation lists",
      "ok",
      line([], [extension("2.5.29.31", sequence(sequence(der(0xa0, der(0xa0, der(0x86, "http://crl.test"))))), true)]),
    ],
    ["an empty list of revocation lists", "ok", line([], [extension("2.5.29.31", sequence())])],
    [
      "a proxy certificate's extension",
      "ok",
      line([], [extension("1.3.6.1.5.5.7.1.14", sequence(sequence(oid("1.3.6.1.5.5.7.21.1"))))]),
    ],
    ["a damaged extension that Go does not read", "ok", line([], [extension("2.16.840.1.113730.1.1", der(5))])],
    ["a damaged key usage", UNREADABLE, line([], [extension("2.5.29.15", der(5))])],
    ["serial number 0", "ok", line([], { serial: [0] })],
    ["a serial number of 30 bytes", "ok", line([], { serial: [0, ...times(29, () => 0xab)] })],
    ["a negative serial number", "ok", line({ serial: [0x80] }, { serial: [0xfe, 1] })],
    ["the year 9999", "ok", line({ until: der(0x18, "99991231235959Z") }, { until: der(0x18, "99991231235959Z") })],
    ["the year 1950", "ok", line([], { from: der(0x17, "500101000000Z") })],
    ["a time with a zone", "ok", line([], { until: der(0x17, "490101000000+0130") })],
    ["the 30th of February", UNREADABLE, line([], { until: der(0x17, "490230000000Z") })],
    [
      "a name in UTF-16",
      "ok",
      line({ name: commonName([0, 0xfc, 0x20, 0xac], 0x1e) }, { name: commonName([0xfc], 0x14) }),
    ],
    ["a star in a PrintableString", "ok", line([], { name: commonName("*.a&b", 0x13) })],
    ["an underscore in a PrintableString", UNREADABLE, line([], { name: commonName("a_b", 0x13) })],
  ];
}

function keyCases(): ChainCase[] {
  const rsa = { pair: keys.rsa(2048) };
  const small = { pair: keys.rsa(1024) };
  const huge = sequence(
    sequence(oid("1.2.840.113549.1.1.1"), der(5)),
    der(3, [0], sequence(der(2, Buffer.alloc(1100, 0x55)), der(2, [3]))),
  );
  const withStranger = (options: Oddities) => {
    const { sent, trusted } = line([], []);
    return { sent: [...sent, issue(trusted[0], options)], trusted };
  };
  return [
    ["RSA-1024 throughout", "ok", line(small, { pair: keys.rsa(1024) }, small)],
    ["an RSA-512 root", UNTRUSTED, line({ pair: keys.rsa(512) }, [])],
    ["an RSA exponent of 3", "ok", line({ pair: keys.rsa(1024, 3) }, [])],
    ["Ed25519 throughout", "ok", line({ pair: keys.ed25519() }, { pair: keys.ed25519() })],
    [
      "P-224, P-384 and P-521",
      "ok",
      line({ pair: keys.ec("P-224") }, { pair: keys.ec("P-384") }, { pair: keys.ec("P-521") }),
    ],
    ["an Ed448 CA", UNTRUSTED, line({ pair: keys.ed448() }, [])],
    ["an intermediate on secp256k1", UNREADABLE, line([], { pair: keys.ec("secp256k1") }, [])],
    ["a stranger with an Ed448 key", "ok", withStranger({ pair: keys.ed448() })],
    ["a stranger with over 8192 bits", UNREADABLE, withStranger({ keyInfo: huge })],
    ["a root signed with MD5", "ok", line({ ...rsa, hash: "md5" }, [])],
    ["an intermediate signed with SHA-1", UNTRUSTED, line(rsa, { hash: "sha1" }, [])],
    ...["md5", "sha1", "sha224"].map((hash): ChainCase => [`RSA with ${hash}`, UNTRUSTED, line(rsa, { hash })]),
    ...["sha1", "sha224"].map((hash): ChainCase => [`ECDSA with ${hash}`, UNTRUSTED, line([], { hash })]),
    ...["sha384", "sha512"].map(
      (hash): ChainCase => [`RSA and ECDSA with ${hash}`, "ok", line(rsa, { hash }, { hash })],
    ),
    ["RSA-PSS with sha256", "ok", line(rsa, { saltLength: 32 })],
    ["RSA-PSS with sha384", "ok", line(rsa, { hash: "sha384", saltLength: 48 })],
    ["RSA-PSS with sha512", "ok", line(rsa, { hash: "sha512", saltLength: 64 })],
    ["RSA-PSS with another salt", UNTRUSTED, line(rsa, { saltLength: 64 })],
  ];
}

function policyCases(): ChainCase[] {
  const one = ext.policies("1.2.3.1");
  const two = ext.policies("1.2.3.2");
  const any = ext.policies(ANY_POLICY);
  const required = ext.requirePolicy(0);
  const mapped = ext.mapPolicy("1.2.3.1", "1.2.3.2");
  return [
    ["policies that differ", "ok", line([], [one], [two])],
    ["a policy named by a UUID", "ok", line([], [ext.policies(`2.25.${2n ** 100n}`)])],
    ["a policy twice", UNREADABLE, line([], [ext.policies("1.2.3.1", "1.2.3.1")])],
    ["a required policy", "ok", line([], [one, required], [one])],
    ["a required policy that is missing", UNTRUSTED, line([], [one, required], [])],
    ["a required policy that differs", UNTRUSTED, line([], [one, required], [two])],
    ["a policy that only the root requires", "ok", line([one, required], [])],
    ["a policy that the leaf requires", UNTRUSTED, line([], [required])],
    ["a policy required after one certificate", UNTRUSTED, line([], [ext.requirePolicy(1)], [])],
    ["a policy required after two certificates", "ok", line([], [ext.requirePolicy(2)], [])],
    ["any policy", "ok", line([], [any, required], [one], [any])],
    ["any policy, inhibited", UNTRUSTED, line([], [one, required, ext.inhibitAnyPolicy(0)], [any])],
    ["any policy, inhibited later", "ok", line([], [one, required, ext.inhibitAnyPolicy(1)], [any], [one])],
    ["a mapped policy", "ok", line([], [one, required, mapped], [two])],
    ["a policy that was mapped away", UNTRUSTED, line([], [one, required, mapped], [one])],
    [
      "a mapping that is inhibited",
      UNTRUSTED,
      line([], [one, ext.requirePolicy(0, der(0x81, [0]))], [one, mapped], [two]),
    ],
    ["a mapping to any policy", UNTRUSTED, line([], [one, ext.mapPolicy("1.2.3.1", ANY_POLICY)], [one])],
  ];
}

export const chainCases = (): ChainCase[] =>
  [pathCases, extensionCases, keyCases, hostCases, constraintCases, policyCases].flatMap((make) => make());

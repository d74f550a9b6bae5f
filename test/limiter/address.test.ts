import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { expect, it } from 'vitest';
import { networkOf, parseAddress } from '../../packages/core/src/support/address';
import { RangeSet } from '../../packages/core/src/support/ranges';

const RUNS = { seed: 1, numRuns: 5000 };
const CARRY_IPV4 = ['rfc6145', 'rfc6052', 'teredo'];
const group = fc.oneof(fc.constant(0), fc.constant(0xffff), fc.nat(0xffff));
const groups = fc.array(group, { minLength: 8, maxLength: 8 }).map((parts) => new ipaddr.IPv6(parts));
const ipv6 = fc.oneof(
  fc.ipV6(),
  groups.map(String),
  groups.map((address) => address.toFixedLengthString().toUpperCase()),
  fc.ipV4().map((ipv4) => `::ffff:${ipv4}`),
  fc.ipV4().map((ipv4) => ipaddr.parse(ipv4).toIPv4MappedAddress().toString()),
);

const numberOf = (text) => BigInt(`0x${Buffer.from(ipaddr.parse(text).toByteArray()).toString('hex')}`);

it('gives every spelling of an address the same text', () => {
  const ofIpv4 = fc.ipV4().map((text) => [text, `${text}:50001`, `[::FFFF:${text}]:443`]);
  const ofIpv6 = ipv6.map((text) => [text, `[${text}]`, `[${text}]:443`, `${text}%eth0`]);
  fc.assert(
    fc.property(fc.oneof(ofIpv4, ofIpv6), (spellings) => {
      const address = ipaddr.process(spellings[0]);
      fc.pre(!CARRY_IPV4.includes(address.range()));
      // Stored keys have the spelling of the platform's URL parser.
      const expected =
        address.kind() === 'ipv4' ? `${address}` : new URL(`http://[${address}]`).hostname.slice(1, -1);
      for (const text of spellings) expect(parseAddress(text)).toBe(expected);
    }),
    RUNS,
  );
});

it('finds the network at every prefix length', () => {
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), ipv6), fc.nat(128), (text, length) => {
      const address = ipaddr.process(text);
      fc.pre(!CARRY_IPV4.includes(address.range()));
      const width = address.kind() === 'ipv4' ? 32 : 128;
      const bits = length % (width + 1);
      const free = BigInt(width - bits);
      expect(numberOf(networkOf(parseAddress(text), bits))).toBe((numberOf(`${address}`) >> free) << free);
    }),
    RUNS,
  );
});

it.each([
  ...['', 'unknown', '1.2.3', '1.2.3.4.', '1.2.3.4.5', '1.2.3.256', '01.2.3.4', '0x7f.0.0.1', '2130706433'],
  ...[
    '1.2.3.4\n',
    '1.2.3.4%eth0',
    ':',
    ':::',
    '1::2::3',
    '1:2:3:4:5:6:7',
    '::g',
    '::ffff:1.2.3',
    '[]',
    '[::1',
  ],
  ...['::1]@[::2', '::1]/', '::\t1', '::1/64', `${'0'.repeat(100)}::1`],
])('reads no address in %j', (text) => {
  expect(parseAddress(text)).toBeUndefined();
});

it.each([
  ['64:ff9b::192.0.2.1', '192.0.2.1'],
  ['::ffff:0:192.0.2.1', '192.0.2.1'],
  ['2001:0:4136:e378:8000:63bf:3fff:fdd2', '192.0.2.45'],
  ['2001:db8:1:2:3:4:5:6:443', '2001:db8:1:2:3:4:5:6'],
  ['2001:db8::6:46532', '2001:db8::6'],
  ['2001:db8::6:443', '2001:db8::6:443'],
])('reads %s as %s', (text, address) => {
  expect(parseAddress(text)).toBe(address);
});

it('holds in a range set exactly the addresses that some range matches', () => {
  // Few values for each part, so that ranges nest, touch and repeat.
  const part = fc.constantFrom(0, 1, 127, 128, 255);
  const address = fc.oneof(
    fc.tuple(part, part, part, part).map((parts) => parts.join('.')),
    fc.tuple(part, part, part).map(([a, b, c]) => parseAddress(`fd00:${a}:${b}::${c}`)),
  );
  const range = fc
    .tuple(address, fc.nat(128))
    .map(([it, bits]) => `${it}/${it.includes(':') ? bits : bits % 33}`);
  const matches = (one, [first, bits]) => one.kind() === first.kind() && one.match(first, bits);
  fc.assert(
    fc.property(fc.array(range), fc.array(address, { minLength: 5 }), (ranges, addresses) => {
      const set = new RangeSet('allow', ranges);
      expect(addresses.map((it) => set.has(it))).toEqual(
        addresses.map((it) => ranges.some((one) => matches(ipaddr.parse(it), ipaddr.parseCIDR(one)))),
      );
    }),
    { ...RUNS, numRuns: 1000 },
  );
});

it.each([
  ['::ffff:10.0.0.0/104', '10.1.2.3', '11.0.0.0'],
  ['2002::/16', '2002:c000:201::1', '192.0.2.1'],
  ['192.0.2.0/24', '2002:c000:201:ff00::1', '2002:c000:301::1'],
  ['2001::/16', '2001:db8::1', '255.255.255.255'],
])('reads the range %s as holding %s and not %s', (range, inside, outside) => {
  const set = new RangeSet('allow', range);
  expect([set.has(inside), set.has(outside)]).toEqual([true, false]);
});

it('holds 100,000 ranges', () => {
  const network = (i) => `${1 + (i >> 15)}.${(i >> 7) & 255}.${(i & 127) * 2}`;
  const set = new RangeSet(
    'deny',
    Array.from({ length: 100_000 }, (_, i) => `${network(i)}.0/24`),
  );
  const addresses = [`${network(0)}.0`, `${network(99_999)}.255`, '1.0.1.0', `${network(100_000)}.0`];
  expect(addresses.map((it) => set.has(it))).toEqual([true, true, false, false]);
});

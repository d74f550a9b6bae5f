// ipaddr.js is the independent reader, and its spelling is the one in stored keys.
import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { expect, it } from 'vitest';
import { networkOf, parseAddress } from '../../packages/core/src/limiter/address';

const RUNS = { seed: 1, numRuns: 5000 };
const group = fc.oneof(fc.constant(0), fc.constant(0xffff), fc.nat(0xffff));
const groups = fc.array(group, { minLength: 8, maxLength: 8 }).map((parts) => new ipaddr.IPv6(parts));
const ipv6 = fc.oneof(
  fc.ipV6(),
  groups.map(String),
  groups.map((address) => address.toFixedLengthString().toUpperCase()),
  fc.ipV4().map((ipv4) => `::ffff:${ipv4}`),
  fc.ipV4().map((ipv4) => ipaddr.parse(ipv4).toIPv4MappedAddress().toString()),
);

it('gives every spelling of an address the same text', () => {
  const ofIpv4 = fc.ipV4().map((text) => [text, `${text}:50001`, `[::FFFF:${text}]:443`]);
  const ofIpv6 = ipv6.map((text) => [text, `[${text}]`, `[${text}]:443`, `${text}%eth0`]);
  fc.assert(
    fc.property(fc.oneof(ofIpv4, ofIpv6), (spellings) => {
      const expected = ipaddr.process(spellings[0]).toString();
      for (const text of spellings) expect(parseAddress(text)).toBe(expected);
    }),
    RUNS,
  );
});

it('finds the network at every prefix length', () => {
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), ipv6), fc.nat(128), (text, length) => {
      const address = ipaddr.process(text);
      const [Kind, bits] = address.kind() === 'ipv4' ? [ipaddr.IPv4, length % 33] : [ipaddr.IPv6, length];
      const expected = Kind.networkAddressFromCIDR(`${address}/${bits}`).toString();
      expect(networkOf(parseAddress(text), bits)).toBe(expected);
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

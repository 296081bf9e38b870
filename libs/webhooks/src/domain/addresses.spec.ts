import { describe, expect, it } from '@jest/globals';
import { allowedAmong, reachOf, whyRefused } from './addresses.js';

describe('an address', () => {
  it.each([
    ['public', '8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8'],
    ['private', '127.0.0.1 127.255.0.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1'],
    ['private', '::1 fc00::1 fd12::1 ::ffff:127.0.0.1 ::ffff:a01:203'],
    ['special', '169.254.0.7 0.0.0.0 0.1.2.3 224.0.0.1 255.255.255.255 192.0.2.1 198.18.0.1 240.0.0.1'],
    ['special', ':: fe80::1 fe80::1%eth0 fec0::1 ff02::1 ::ffff:169.254.0.7 ::7f00:1 2001:db8::1 4000::1'],
    // Clouds' metadata services, which lie in private or public ranges.
    ['special', 'fd00:ec2::254 FD00:0EC2:0:0:0:0:0:0254 fd00:ec2::0.0.2.84 fd00:ec2::254%eth0'],
    ['special', '100.100.100.200 ::ffff:100.100.100.200 ::ffff:6464:64c8 ::6464:64c8 64:ff9b::6464:64c8'],
    [
      'special',
      '168.63.129.16 ::ffff:168.63.129.16 0:0:0:0:0:FFFF:A83F:8110 ::168.63.129.16 ::ffff:0:a83f:8110',
    ],
    ['special', '2822734096 0xa8.0x3f.0x81.0x10 0250.077.0201.020 2002:a83f:8110::'],
    ['private', 'fd00:ec2::255 100.100.100.201'],
    ['public', '168.63.129.17'],
    // Each of these carries an IPv4 address, to which a gateway would connect.
    ['special', '64:ff9b::7f00:1 64:ff9b:1::a01:203 2002:7f00:1:: 2001::1'],
  ])('is %s: %s', (reach, addresses) => {
    for (const address of addresses.split(' ')) expect([address, reachOf(address)]).toEqual([address, reach]);
  });

  it('is allowed if it is public, or private where that is switched on', () => {
    const refusals = (allowsPrivate) =>
      ['8.8.8.8', '10.0.0.1', '169.254.0.7'].map((address) => whyRefused(address, allowsPrivate));
    const special = '169.254.0.7 is a link-local or reserved address, which no webhook may call';

    expect(refusals(true)).toEqual([undefined, undefined, special]);
    expect(refusals(false)).toEqual([
      undefined,
      '10.0.0.1 is a private or loopback address, which needs FOURFOLD_WEBHOOK_PRIVATE=on',
      special,
    ]);
  });
});

describe('a host with several addresses', () => {
  const found = (...addresses) => addresses.map((address) => ({ address }));

  it('is called on those that are allowed', () => {
    const all = found('fe80::1', '10.0.0.1', '168.63.129.16', '8.8.8.8');

    expect(allowedAmong(all, false)).toEqual(found('8.8.8.8'));
    expect(allowedAmong(all, true)).toEqual(found('10.0.0.1', '8.8.8.8'));
  });

  it('is refused if none is, with each reason', () => {
    expect(() => allowedAmong(found('fe80::1', '10.0.0.1'), false)).toThrow(
      /^fe80::1 is a link-local .*; 10\.0\.0\.1 is a private /,
    );
  });
});

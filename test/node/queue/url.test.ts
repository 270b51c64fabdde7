import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../dist/src/core/text/errors.js';
import { readServerAddress, withoutPassword } from '../../../dist/src/node/queue/url.js';

test('a URL is read into its parts', () => {
  expect(readServerAddress('rediss://ana:a%2Fb@[::1]:7000/2', 'queue')).toEqual({
    host: '::1',
    port: 7000,
    db: 2,
    secure: true,
    username: 'ana',
    password: 'a/b',
  });
  expect(readServerAddress('redis://hub', 'queue')).toMatchObject({ port: 6379, db: 0, secure: false });
});

test.each(['hub:6379', 'http://hub', 'redis://', 'redis://hub/x', 'redis://hub?password=a', 'redis://:%@hub', 6379])(
  '%s is refused',
  (url) => expect(() => readServerAddress(url, 'queue')).toThrow(InputError),
);

test('all but the password is kept', () => {
  expect(withoutPassword('rediss://ana:secret@hub:7000/2')).toBe('rediss://ana@hub:7000/2');
  expect(withoutPassword('redis://:secret@[::1]')).toBe('redis://[::1]');
  expect(withoutPassword('redis://hub')).toBe('redis://hub');
});

test('no password is shown, however malformed the URL', () => {
  const shapes = ['redis://:*@hub', 'redis://ana:*@hub:x', 'redis:/:*@hub', 'ana:*@hub', 'redis://hub?password=*'];
  const noise = fc.string({ unit: fc.constantFrom(...'@:/?#% a1') });
  fc.assert(
    fc.property(fc.constantFrom(...shapes), noise, noise, (shape, before, after) => {
      expect(withoutPassword(shape.replace('*', `${before}secret${after}`))).not.toContain('secret');
    }),
    { seed: 1, numRuns: 1000 },
  );
});
